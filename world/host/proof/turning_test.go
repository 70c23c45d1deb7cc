package proof_test

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"grokbox/tui/picture"
	"grokbox/world"
	"grokbox/world/host/proof"
	"grokbox/world/pack"
	"grokbox/world/towns"
	"grokbox/world/worldtest"
)

// anyHistory turns points at random until none is open.
func anyHistory(p *pack.Pack, random *rand.Rand) (turned []world.Turned) {
	for {
		history := p.History(turned)
		open := world.Only(p.Outcomes(), func(o *pack.Outcome) bool { return history.Opens(o.Point) })
		if len(open) == 0 {
			return turned
		}
		turned = append(turned, world.Turned{Key: open[random.IntN(len(open))].Key})
	}
}

// flood returns the tiles that can be walked to from one.
func flood(m *world.Map, from world.Point) map[world.Point]bool {
	reached := map[world.Point]bool{from: true}
	for queue := []world.Point{from}; len(queue) > 0; queue = queue[1:] {
		for _, way := range world.Compass {
			if next := queue[0].Add(way.Offset()); m.Walkable(next) && !reached[next] {
				reached[next], queue = true, append(queue, next)
			}
		}
	}
	return reached
}

func TestEveryHistoryLeavesAMapThatCanBeWalkedAndDrawn(t *testing.T) {
	histories := 12
	if os.Getenv("GROKBOX_SOAK") != "" {
		histories = 1000
	}
	for _, name := range towns.Builtins() {
		files, err := towns.Read("../../towns/" + name)
		if err != nil {
			t.Fatal(err)
		}
		p, err := proof.Of(files...)
		if err != nil {
			t.Fatal(err)
		}
		for seed := range uint64(histories) {
			random := rand.New(rand.NewPCG(seed, 0))
			turned := anyHistory(p, random)
			if name == towns.Original && len(turned) < 70 {
				t.Errorf("seed %d: there are only %d to live through", seed, len(turned))
			}
			after := p.After(turned[:len(turned)-int(seed%2)*random.IntN(len(turned))])
			if err := picture.Check(after.Setting, nil, nil); err != nil {
				t.Errorf("%s, seed %d: %v", name, seed, err)
			}
			var needed []world.Point
			for _, site := range after.Map.Sites {
				needed = append(append(append(needed, site.Stands...), site.Stops...), after.Floors[site.Key]...)
				if !site.Round() && len(after.Floors[site.Key]) == 0 {
					t.Errorf("%s, seed %d: %s has no floor", name, seed, site.Key)
				}
			}
			reached := flood(after.Map, after.People[0].Bed)
			for _, tile := range append(needed, world.Mapped(after.People, func(c *pack.Character) world.Point { return c.Bed })...) {
				if !reached[tile] {
					t.Fatalf("%s, seed %d: nobody can get to %v after %v", name, seed, tile, turned)
				}
			}
		}
	}
}

func TestAMistakeInATurningPointIsNamedWithItsLine(t *testing.T) {
	const sound = "[[turning]]\nkey = 'oak'\nwhen = ['beat=vigil']\ntext = 'It falls.'\n"
	land := field("........", "####....", "#b_D....", "####....") + "places = [{ key = 'hut', indoors = true, area = [0, 1, 3, 3] }]\n"
	for text, want := range map[string]string{
		"[[turning]]\nkey = 'oak'\ntext = 'It falls.'": "turning.toml:1: say what sets it off",
		strings.Replace(sound, "vigil", "vigl", 1):     `turning.toml:3: beat cannot be "vigl": did you mean vigil?`,
		strings.Replace(sound, "beat", "date", 1):      `turning.toml:3: "date" is not a condition`,
		strings.Replace(sound, "It", "{other}", 1):     "turning.toml:4: there is no slot {other}",
		sound + sound:                                                              "turning.toml:6: the key oak is taken",
		sound + "after = ['oak']":                                                  `turning.toml:5: no turning point or choice above this is called "oak"`,
		sound + "grows = ['oak', 'forest']":                                        `turning.toml:5: the first of these, "oak", must be in the memory exactly once`,
		sound + "who = ['Zed']":                                                    `turning.toml:5: nobody is called "zed"`,
		sound + "place = 'moon'":                                                   `turning.toml:5: there is no place "moon"`,
		sound + "[[turning.choices]]\nkey = 'a'":                                   "turning.toml:1: a turning point has from 2 to 4 choices",
		sound + "map = [{ tile = 'rock', area = [6, 6, 8, 6] }]":                   "turning.toml:5: the rock needs area",
		sound + "map = [{ tile = 'rock', area = [6, 6] }]":                         "turning.toml:5:",
		sound + "map = [{ tile = 'folly', area = [6, 6, 6, 6] }]":                  `turning.toml:5: the tile "folly" has no drawing`,
		sound + "map = [{ tile = 'well', area = [5, 5, 6, 6] }]":                   "turning.toml:5: the well is 2 by 2 tiles: make it 3 by 2",
		sound + "people = [{ who = 'ada', home = 'hut' }]":                         "turning.toml:5: a new home needs somewhere to sleep",
		sound + "people = [{ who = 'ada', bed = { x = 1, y = 1 } }]":               "turning.toml:5: nobody can get to 1,1",
		sound + "people = [{ who = 'ada', look = { hat = 'fez' } }]":               `turning.toml:5: Ada has no hat called "fez"`,
		sound + "people = [{ who = 'ada', day = [{ hour = 30, place = 'hut' }] }]": "turning.toml:5: an hour is from 0 to under 24",

		// Each leaves a way round, and only both together do not.
		sound + "map = [{ tile = 'rock', area = [4, 3, 5, 3] }]\n" + strings.Replace(sound, "oak", "ash", 1) +
			"map = [\n{ tile = 'rock', area = [4, 1, 5, 1] },\n{ tile = 'rock', area = [5, 2, 5, 2] },\n]": "turning.toml:12: with the solid patches above it, this rock cuts off the hut",
	} {
		_, err := proof.Of(pack.File{Name: pack.MainFile, Text: land + worldtest.TOML(2)}, pack.File{Name: "turning.toml", Text: text})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
