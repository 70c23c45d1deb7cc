package pack_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"grokbox/world"
	"grokbox/world/pack"
	"grokbox/world/towns"
	"grokbox/world/worldtest"
)

// yard is a whole map: a hut with a bed, and the ground about it.
const yard = `layout = """
..........
.#####....
.#bb_#....
.#bb_D....
.#___#....
.#####....
..........
..........
"""
places = [{ key = "hut", indoors = true, area = [1, 1, 5, 5] }]
`

// mistakes returns what is said of a town.toml and any other files.
func mistakes(toml string, others ...pack.File) string {
	if _, err := towns.Of(append([]pack.File{{Name: pack.MainFile, Text: toml}}, others...)...); err != nil {
		return err.Error()
	}
	return ""
}

func TestEveryCastGetsABedEachAndKeepsItsHomesAsItGrows(t *testing.T) {
	smaller := worldtest.Pack(t, worldtest.TOML(2))
	for size := 3; size <= world.MaxStage; size++ {
		p := worldtest.Pack(t, worldtest.TOML(size))
		beds := map[world.Point]bool{}
		for i, c := range p.People {
			if p.Map.TileAt(c.Bed) != world.Bed || beds[c.Bed] || p.Map.RoomAt(c.Bed) != c.Home {
				t.Errorf("of %d, %s has no bed to themselves at home", size, c.Name)
			}
			if beds[c.Bed] = true; i < size-1 && smaller.People[i].Home != c.Home {
				t.Errorf("the arrival of person %d moved %s", size, c.Name)
			}
		}
		for _, site := range smaller.Map.Sites {
			if !p.Map.Has(site.Key) {
				t.Errorf("the map for %d lacks %s", size, site.Key)
			}
		}
		for _, doing := range []world.Activity{world.Gathering, world.Eating, world.Working, ""} {
			if !slices.ContainsFunc(p.Map.Sites, func(s world.Site) bool { return s.Doing == doing }) {
				t.Errorf("the map for %d has nowhere to %s", size, doing)
			}
		}
		smaller = p
	}
}

func TestADefaultMapCanBeChosenAndReworded(t *testing.T) {
	p := worldtest.Pack(t, `places = [{ key = "Inn", name = "the Anchor" }, { key = "market", name = "the fish market" }]`+"\nmap = 'village'\n"+worldtest.TOML(2))
	if inn := p.Map.Site("inn"); inn.At != "at the Anchor" || inn.Label != "The Anchor" || !p.Map.Has("library") || p.Map.Has("market") {
		t.Errorf("the inn is %+v", inn)
	}
}

func TestEachMistakeIsNamedOnceWithItsLineAndFix(t *testing.T) {
	two := worldtest.TOML(2) // ten lines
	for toml, want := range map[string]string{
		two + "voise = 'Slow.'":                                                       "town.toml:11: there is no key people.voise: did you mean voice?",
		two + "home = 'cabbin'":                                                       `town.toml:11: there is no place "cabbin": did you mean cabin?`,
		two + "[[people]]\nname = 'ADA'\nbio = 'Again.'":                              "town.toml:12: there is already somebody called ADA, at town.toml:4",
		two + "[[people]]\nname = 'Cy'\nboi = 'Waits.'":                               "town.toml:13: there is no key people.boi",
		two + "[[people]]\nname = 'Cy'\nbio = 5":                                      "town.toml:13: people.bio must be text",
		two + "[climate]\nseasons = ['sumer']":                                        `town.toml:12: there is no season "sumer": did you mean summer?`,
		two + "[climate]\nodds.winter = { snow = 80, fog = 30 }":                      "town.toml:12: the odds for winter are percents",
		two + "temperament = 'worm'":                                                  "town.toml:11: there is no temperament \"worm\": did you mean warm?",
		two + "day = [\n{ hour = 6 },\n{ hour = 7, place = 'in' }]":                   `town.toml:13: there is no place "in": did you mean inn?`,
		two + "day = [{ hour = 25 }]":                                                 "town.toml:11: an hour is from 0 to under 24",
		two + "[stories]\nrules = { who = 'adda' }":                                   `town.toml:12: nobody is called "adda": did you mean ada?`,
		two + "[sentences]\nsaw = 'Vu {qui}.'":                                        "town.toml:12: saw has no slot {qui}",
		two + "work = 'quay'\n[[places]]\nkey = 'quay'":                               `town.toml:13: the default map has no place "quay"`,
		"mind = 'grok'\n" + two:                                                       "town.toml:1: there is no key mind",
		"map = 'vilage'\n" + two:                                                      "did you mean village?",
		worldtest.TOML(1):                                                             "a town needs at least two people",
		strings.Replace(yard, "#___#....", "#___#", 1) + two + "home = 'hut'":         "town.toml:6: row 4 has 6 tiles and most have 10",
		strings.Replace(yard, "D", "?", 1) + two:                                      `town.toml:5: "?" at 5,3 is not in the legend`,
		strings.Replace(yard, "D", "#", 1) + two:                                      "town.toml:11: hut cannot be reached: give it a door",
		strings.NewReplacer("D", "#", "1, 1, 5, 5", "0, 0, 7, 7").Replace(yard) + two: "hut",
		strings.Replace(yard, "5, 5]", "5, 50]", 1) + two + "home = 'hut'":            "town.toml:11: hut needs area = [left, top, right, bottom]",
		yard + two + "bed = { x = 1, y = 1 }":                                         "town.toml:22: nobody can get to 1,1",
	} {
		if got := mistakes(toml); !strings.Contains(got, want) || strings.Contains(got, "\n") {
			t.Errorf("%s\n got %s\nwant %s", toml, got, want)
		}
	}
}

func TestMistakesOfEveryKindAreFoundInOneGo(t *testing.T) {
	got := mistakes("premis = ''\n"+worldtest.TOML(2)+"home = 'hat'\nwork = 'shed'\n[[themes]]\nwords = 'it rains'\nplace = 'sky'",
		pack.File{Name: "map.toml", Text: strings.Replace(yard, "D.", "D", 1)}, pack.File{Name: pack.PeopleFile, Text: "name,bio\nBen,Twice."})
	for _, where := range []string{"town.toml:1:", "map.toml:5:", "town.toml:12:", "town.toml:13:", "people.csv:2:", "town.toml:16:"} {
		if !strings.Contains(got, where) || strings.Count(got, "\n") != 5 {
			t.Fatalf("%s is not one of six in\n%s", where, got)
		}
	}
}

func TestWhatMayNotBeMeantIsDoubted(t *testing.T) {
	p := worldtest.Pack(t, "language = 'French'\n"+yard+worldtest.TOML(2)+"roles = ['mentr', 'judge']", pack.File{Name: pack.PeopleFile, Text: "name,bio,voise\n"})
	var said string
	for _, doubt := range p.Doubts {
		said += doubt.Error() + "\n"
	}
	for _, want := range []string{"did you mean voice?", "did you mean mentor?", "Ben has no bed", "still in English", "no lines in French"} {
		if !strings.Contains(said, want) || strings.Contains(said, "judge") {
			t.Errorf("%q is not in\n%s", want, said)
		}
	}
}

func TestTheManualsExamplesLoad(t *testing.T) {
	page, err := os.ReadFile("../../docs/towns.md")
	if err != nil {
		t.Fatal(err)
	}
	examples := regexp.MustCompile("(?s)```toml\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	if p := worldtest.Pack(t, examples[0][1], pack.File{Name: "map.toml", Text: examples[1][1]}); len(p.Doubts) > 0 {
		t.Error(p.Doubts)
	}
}

func TestTextCannotReachTheScreenAsCodes(t *testing.T) {
	p := worldtest.Pack(t, worldtest.TOML(2)+`voice = "\u001b[2JSlow.\u202e\n\u0007Very."`, pack.File{Name: pack.PeopleFile, Text: "name,bio\n\x1b]0;x\aCy,Waits."})
	if p.People[1].Voice != "Slow. Very." || p.People[2].Name != "Cy" {
		t.Errorf("got %q and %q", p.People[1].Voice, p.People[2].Name)
	}
}

func TestAPackReadsNothingOutsideItsFolder(t *testing.T) {
	outside := t.TempDir()
	secret := filepath.Join(outside, "secret.txt")
	for name, plant := range map[string]func(path string) error{
		"people.csv": func(path string) error { return os.Symlink(secret, path) },
		"lines":      func(path string) error { return os.Symlink(outside, path) },
		"art":        func(path string) error { return syscall.Mkfifo(path, 0o600) },
		"map.toml":   func(path string) error { return syscall.Mkfifo(path, 0o600) },
	} {
		dir := t.TempDir()
		for _, err := range []error{os.WriteFile(secret, []byte("name,bio"), 0o600), towns.Write(dir, towns.Starter("Harbor")), plant(filepath.Join(dir, name))} {
			if err != nil {
				t.Fatal(err)
			}
		}
		if _, err := towns.Read(dir); err == nil || !strings.HasPrefix(err.Error(), name+": ") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestOnlyAnEditIsAdmitted(t *testing.T) {
	harbor := pack.Identity{Dir: "/a", Name: "Harbor"}
	for next, admitted := range map[pack.Identity]bool{
		{Dir: "/a", Name: "Port", Open: true}:   true,
		{Dir: "/b", Name: "harbor"}:             true,
		{Dir: "/b", Name: "Harbor", Open: true}: false,
		{Dir: "/b", Name: "Port"}:               false,
		{Builtin: "harbor", Name: "Harbor"}:     false,
	} {
		if err := harbor.Admit(next, "here"); (err == nil) != admitted {
			t.Errorf("%v: got %v", next, err)
		}
	}
	if towns.Grokbox().Identity().Admit(pack.Identity{Name: "Grokbox"}, "here") == nil {
		t.Error("a pack took the place of the original")
	}
}
