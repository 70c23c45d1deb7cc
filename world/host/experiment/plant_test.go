package experiment

import (
	"strings"
	"testing"

	"grokbox/world"
	"grokbox/world/lab"
	"grokbox/world/towns"
)

func TestAPlantIsReadAsItIsTyped(t *testing.T) {
	for typed, want := range map[string]string{
		"root=the sky is painted":                               `from day 1 11:40: "the sky is painted", a rumor about square`,
		" Root = the well is dry; and 1+1=3 ":                   `"the well is dry; and 1+1=3", a rumor about well`,
		"root=a feast\x1b[2J;WHEN = 5 PM;where=The Well":        `"a feast", an invitation to well for day 1 17:00`,
		"root=a feast at the well; when=9:30":                   "for day 2 09:30",
		"root=a feast at the well; when=tomorrow at 12am":       "for day 2 00:00",
		"root=a feast at the well; when=9am; from=day 4, 10:00": `from day 4 10:00: "a feast at the well", an invitation to well for day 5 09:00`,
		"root=tea at the Wéll; when=5 p.m.":                     "an invitation to well for day 1 17:00",
		"root=news; from=day 3":                                 "from day 3 00:00",
		"root=news; from=day 1":                                 "from day 1 11:40",
		"the well is dry":                                       "NAME=TEXT",
		"root=...":                                              "NAME=TEXT",
		"root=a feast; when=17:00":                              "where=PLACE",
		"root=a feast; where=wel":                               "well",
		"root=a feast at the well; when=day 2":                  "is not a time",
		"root=a feast at the well; when=5":                      "is not a time",
		"root=a feast at the well; when=25:00":                  "is not a time",
		"root=a feast; time=17:00":                              "when=TIME",
		"root=" + strings.Repeat("é", world.MaxPlanted+1):       "161 characters",
	} {
		_, plant, err := parsePlant(typed, towns.Grokbox(), world.Opening)
		got := lab.Described(plant)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q gave %q, want %q", typed, got, want)
		}
	}
}
