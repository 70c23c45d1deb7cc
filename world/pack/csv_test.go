package pack_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"grokbox/world"
	"grokbox/world/pack"
	"grokbox/world/towns"
)

func peopleOf(csv string) ([]world.Profile, error) {
	p, err := towns.Load(fstest.MapFS{pack.MainFile: {Data: []byte("name = 'Harbor'")}, "People.CSV": {Data: []byte(csv)}})
	if err != nil {
		return nil, err
	}
	return world.Mapped(p.People, func(c *pack.Character) world.Profile { return *c.Profile }), nil
}

func TestPeopleAsSpreadsheetsSaveThem(t *testing.T) {
	const clean = "name,bio,age,roles\nRenée Roy,\"Mends nets, and waits.\",17,mentor|friend\n李,\"Known as \"\"the Net\"\".\",,\n"
	want, err := peopleOf(clean)
	if err != nil || want[0].Age != 17 || len(want[0].Roles) != 2 || want[1].Bio != `Known as "the Net".` {
		t.Fatalf("got %+v, %v", want, err)
	}
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"windows":    "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"mac":        strings.ReplaceAll(clean, "\n", "\r"),
		"unicode":    wide,
		"titled":     "Our \"town\",,,\nNames\n,,,\n" + strings.ReplaceAll(clean, "\n", "\n,,,\n\n"),
		"semicolons": "sep=;\nName;BIO;Age;Roles;\nRenée Roy;Mends nets, and waits.;17,0;mentor, friend;\n李;Known as \"the Net\".;N/A;;\n",
		"tabs":       "Role\tID\tFull Name\tAge (years)\tDescription\n\"mentor\nfriend\"\t1\tRenée Roy\t17.5\tMends nets, and waits.\n\t2\t李\t\tKnown as \"the Net\".",
		"typed":      "first name, last name, bio, age, roles\nRenée, Roy, \"Mends nets, and waits.\" , 17 years, mentor; friend\n# more later\n李, , Known as \"the Net\".",
	} {
		if got, err := peopleOf(text); err != nil || !cmp.Equal(got, want) {
			t.Errorf("%s: %v\n%s", name, err, cmp.Diff(want, got))
		}
	}
}

func TestACSVThatCouldBeMisreadIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"Ada,Mends nets.\nBen,Waits.":                 "people.csv:1: no row names the columns",
		"name,boi\nAda,Mends nets.":                   "people.csv:1: there is no column called bio",
		"name,bio,Bio\n":                              "people.csv:1: there are two columns called Bio",
		"Title\nname,bio\nAda,Mends nets, and waits.": "people.csv:3: this row has 3 cells and the header has 2",
		"name,bio\nAda,\"Mends nets.\nBen,Waits.":     "people.csv:2: a quote is not closed",
		"name,bio\nAda,\"Mends nets.\nBen,\"Waits.\"": "people.csv:2: a quote is not closed",
		"name,bio\nRen\xe9e,Waits.":                   `people.csv:2: some letters here are not UTF-8: save the file as "CSV UTF-8"`,
		"name,bio,age\nAda,Cries.,18 months":          `people.csv:2: the age "18 months" is not a number of years`,
		"PK\x03\x04":                                  "this is a workbook",
	} {
		if _, err := peopleOf(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q\n got %v\nwant %s", text, err, want)
		}
	}
}
