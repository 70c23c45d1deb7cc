package worldtest

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"grokbox/world/pack"
	"grokbox/world/towns"
)

// CSV returns a people.csv of any length. Person 1 is "Ada 1", every tenth sings in the choir, and
// each has a bio of their own.
func CSV(people int) string {
	var text strings.Builder
	WriteCSV(&text, people)
	return text.String()
}

// WriteCSV is [CSV] without holding it all.
func WriteCSV(text io.Writer, people int) {
	fmt.Fprintln(text, "name,bio,age,circles")
	trades := strings.Fields("nets boats clocks bicycles fences umbrellas accordions")
	for n := 1; n <= people; n++ {
		circles := ""
		if n%10 == 0 {
			circles = "choir"
		}
		fmt.Fprintf(text, "%s %d,\"Mends %s, and has lived by the water since the year of the great flood.\",%d,%s\n",
			names[(n-1)%len(names)], n, trades[n%len(trades)], 20+n%60, circles)
	}
}

// Unpeopled is the town.toml of a pack whose people are all in its CSV.
var Unpeopled = TOML(0)

// Junction returns the built-in town of thousands, with so many people.
func Junction(t testing.TB, people int) *pack.Pack {
	t.Helper()
	p, err := towns.Junction().Sized(people)
	if err != nil {
		t.Fatal(err)
	}
	return p
}
