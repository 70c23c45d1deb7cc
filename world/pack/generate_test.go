package pack_test

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"grokbox/world"
	"grokbox/world/pack"
	"grokbox/world/towns"
	"grokbox/world/worldtest"
)

func made(t *testing.T, p *pack.Pack, seed uint64, count int) (people []*pack.Resident) {
	t.Helper()
	for r, err := range p.Made(seed, count) {
		if err != nil {
			t.Fatal(err)
		}
		people = append(people, r)
	}
	return people
}

func TestJunctionsPeopleAreWholeAndHangTogether(t *testing.T) {
	t.Parallel()
	people, named := made(t, towns.Junction(), 1, 2000), map[world.Key]*pack.Resident{}
	for _, p := range people {
		named[p.Key] = p
	}
	slip, sentences := regexp.MustCompile(`[{}]|  | [.,]|[.?!] \p{Ll}|^\p{Ll}|\b[Aa] [aeio]`), map[string]bool{}
	for _, p := range people {
		if !p.Adult() || p.Trade == "" || len(p.Interests) == 0 || len(p.Roles) == 0 || len(p.Circles) == 0 || strings.Count(p.Bio, ".") < 2 || slip.MatchString(p.Bio) {
			t.Errorf("%+v", *p.Profile)
		}
		for _, tie := range p.Ties {
			back, tied := named[tie.With].Tie(p.Key)
			if !tied || back.Kind != tie.Kind || tie.Called() != named[tie.With].Name || tie.Kind != world.Befriended && tie.As == "" ||
				slices.Contains([]string{"mother", "father"}, tie.As) && named[tie.With].Age < p.Age+world.AdultAge {
				t.Errorf("%s, %d, has %+v, and that one %+v", p.Key, p.Age, tie, back)
			}
		}
		for sentence := range strings.SplitSeq(p.Bio, ". ") {
			sentences[sentence] = true
		}
	}
	if len(named) != len(people) || len(sentences) < len(people) {
		t.Errorf("%d people have %d keys and %d sentences", len(people), len(named), len(sentences))
	}
	first, _ := json.Marshal(people[:200])
	for seed, alike := range map[uint64]bool{1: true, 2: false} {
		if again, _ := json.Marshal(made(t, towns.Junction(), seed, 2000)[:200]); slices.Equal(first, again) != alike {
			t.Errorf("seed %d makes the people of seed 1: %v", seed, !alike)
		}
	}
}

func TestTheSmallestAndMostCircularWordListsMakeAnyNumberOfPeople(t *testing.T) {
	t.Parallel()
	p := worldtest.Pack(t, worldtest.Unpeopled+"[population]\nsize = 500\n[population.words]\ngiven = ['李']\nbio = ['{bio}{bio}{bio}', 'Knows {spouse}.']")
	keys := map[world.Key]bool{}
	for _, r := range made(t, p, 1, 500) {
		if keys[r.Key] = true; r.Bio == "" || len(r.Bio) > 2*pack.MaxPassage {
			t.Errorf("%s has the bio %q", r.Key, r.Bio)
		}
	}
	if len(keys) != 500 {
		t.Errorf("there are %d keys", len(keys))
	}
}

func TestAMistakeInASocietyIsNamedWithItsLine(t *testing.T) {
	t.Parallel()
	for toml, want := range map[string]string{
		"[population]\nsize = 50": "give at least given",
		"[population]\nsize = 50\n[population.words]\ngiven = ['Al']\nbio = ['{trad}']\ntrade = ['x']": "town.toml:15: there is no list {trad}: did you mean trade?",
		"[population]\nstage = 40":                          "town.toml:12: stage must be from 2 to 25",
		"spouse = 'Ada'":                                    "town.toml:11: a spouse needs romance = true",
		"friends = ['Zed']":                                 "town.toml:11: Zed must be",
		"[circles.choir]\nplace = 'loft'":                   `town.toml:12: there is no place "loft"`,
		"[train]\nhours = [25]\ndoors = [{ x = 0, y = 0 }]": "town.toml:12: an hour is from 0",
	} {
		if _, err := towns.Of(pack.File{Name: pack.MainFile, Text: worldtest.TOML(2) + toml}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngives %v, want %s", toml, err, want)
		}
	}
}
