package tomlfile_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/pelletier/go-toml/v2"

	"grokbox/world/tomlfile"
)

type tile struct {
	Name string
	Cost int
}

type document struct {
	Name   string
	Open   bool
	Rows   string
	Legend map[string]tile
	People []struct {
		Name  string
		Wakes float64 `toml:"wakes_at"`
		Roles []string
		Bed   *[2]int
	}
}

const sample = `name = "Harbor" # [not] = "a key"
rows = """
a = "b"
[c] \""" ""
d"""""
legend.'.' = { name = 'C:\', cost = 3 }
legend."\u0054" = { name = "tree" }

[[people]]
name = "Ada"
roles = [
  "a, ]", # b
  '''c''',
]

[[ people ]]
"name" = "李"
wakes_at = 6
bed = [3, 4]
`

func decode(t *testing.T, text string) (*tomlfile.File, document) {
	t.Helper()
	var doc document
	f, err := tomlfile.Decode("t.toml", text, &doc)
	if err != nil {
		t.Fatal(err)
	}
	return f, doc
}

func TestEverySpotKnowsItsLine(t *testing.T) {
	f, doc := decode(t, sample)
	if p := doc.People; p[0].Roles[0] != "a, ]" || p[1].Wakes != 6 || *p[1].Bed != [2]int{3, 4} || doc.Legend["T"].Name != "tree" {
		t.Errorf("decoded %+v", doc)
	}
	people := f.At("people")
	for want, spot := range map[string]tomlfile.Spot{
		"t.toml":    f.At("open"),
		"t.toml:4":  f.At("rows").Row(1),
		"t.toml:7":  f.At("legend").In("T").In("name"),
		"t.toml:9":  people.Nth(0).In("bed").Nth(1),
		"t.toml:13": people.Nth(0).In("roles").Nth(1),
		"t.toml:17": people.Nth(1).In("name"),
	} {
		if spot.String() != want {
			t.Errorf("got %s, want %s", spot, want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	_, want := decode(t, sample)
	for _, change := range []*strings.Replacer{
		strings.NewReplacer("\n", "\r\n"), strings.NewReplacer("\n", "\r"),
		strings.NewReplacer("name = ", "name\u00a0=\u00a0"), strings.NewReplacer("name", "NAME", "people", "People"),
	} {
		if _, got := decode(t, change.Replace(sample)); !cmp.Equal(got, want) {
			t.Error(cmp.Diff(want, got))
		}
	}
}

func TestAHeadingChangesAnEntryAndBracesReplaceIt(t *testing.T) {
	doc := document{Legend: map[string]tile{"a": {"grass", 3}, "b": {"grass", 3}}}
	_, err := tomlfile.Decode("t.toml", "legend.a = { name = 'rock' }\n[legend.b]\nname = 'sand'", &doc)
	if err != nil || doc.Legend["a"] != (tile{"rock", 0}) || doc.Legend["b"] != (tile{"sand", 3}) {
		t.Errorf("got %v, %v", doc.Legend, err)
	}
}

func TestEveryMistakeIsNamedAtOnce(t *testing.T) {
	var doc document
	_, err := tomlfile.Decode("t.toml", `name = 5
Name = "Harbor"
[[people]]
naem = "Ada"
roles = "friend"
open = true
wakes_at = nan
bed = [1]`, &doc)
	want := `t.toml:1: name must be text in quotes
t.toml:2: name is already given at line 1: spell both alike, or keep one of the two
t.toml:4: there is no key people.naem: did you mean name?
t.toml:5: people.roles must be a list in [square brackets], each item text in quotes
t.toml:6: there is no open here: move it to the top of the file, above every [table]
t.toml:7: people.wakes_at must be a number, such as 6.5, without quotes
t.toml:8: people.bed must be pairs, such as [[3, 4], [5, 6]]`
	if err == nil || err.Error() != want || doc.People[0].Name != "Ada" {
		t.Errorf("got %+v and\n%v", doc, err)
	}
}

func TestWhatIsNotTOMLGetsAFix(t *testing.T) {
	var crowded strings.Builder
	for i := range 6000 {
		fmt.Fprintf(&crowded, "k%d = 1\n", i)
	}
	for text, want := range map[string]string{
		"\nname = SECRET":                   ":2: this is not TOML",
		"name = “Ada”":                      "use straight quotes",
		`name = "Ada "SECRET" Lee"`:         "between ''' and '''",
		"李 = 'grok'":                        "put quotes round a key",
		"a = 1\na = 2":                      ":2: this is not TOML (key a is already defined): keep one",
		"a = [\n'b'\n'c']":                  "put a comma after each item",
		"n\x00a\x00":                        "save the file as UTF-8",
		"name = 'Ren\ufffd'":                ":1: some letters here are not UTF-8",
		crowded.String():                    ":5001: a table may have 5000 keys",
		"a = " + strings.Repeat("[", 1e4):   "nested 12 deep",
		strings.Repeat("a.", 1e4) + "a = 1": "nested 12 deep",
	} {
		_, err := tomlfile.Decode("t.toml", text, &document{})
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "SECRET") {
			t.Errorf("%.40q\n got %v\nwant %s", text, err, want)
		}
	}
}

// FuzzParse holds the outline to go-toml: whatever that reads, this reads too.
func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Add("[[a.b]]\n[[a.b.c]]\nd = 1979-05-27 07:32:00\n[a.b.e]\n[[a.b]]\nf = [{g.h = [[]]}, {}]\n'' = ''")
	f.Fuzz(func(t *testing.T, text string) {
		_, err := tomlfile.Decode("t.toml", text, &document{})
		if _, ok := errors.AsType[tomlfile.Problem](err); err != nil && (!ok || strings.ContainsAny(err.Error(), "\x1b\r\a")) {
			t.Fatalf("the error has no place, or is not safe to print: %q", err)
		}
		var data map[string]any
		if _, err := tomlfile.Parse("t.toml", text); err != nil && toml.Unmarshal([]byte(text), &data) == nil && !strings.Contains(err.Error(), "nested") {
			t.Fatal(err)
		}
	})
}
