package rules_test

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"testing"

	"grokbox/world"
	"grokbox/world/pack"
	"grokbox/world/rules"
	"grokbox/world/worldtest"
)

// harbor has a green, on which a wall goes up through the very place where everybody stands.
func harbor(t *testing.T, turning string) *pack.Pack {
	const land = `layout = '''
..............
.#####........
.#bb_#........
.#bb_D........
.#####........
..............
..............
..............
'''
places = [{ key = "hut", indoors = true, area = [1, 1, 5, 4] }, { key = "green", doing = "gather", area = [7, 1, 13, 7] }]
`
	return worldtest.Pack(t, land+worldtest.TOML(3), pack.File{Name: "turning.toml", Text: turning})
}

const wallStory = `
[[turning]]
key = "wall"
who = ["ada"]
place = "green"
when = ["beat=rumor-everyone|rung|promised"]
omen = "The ground hums."
text = "{who} finds a wall on the green."
era = "the Wall"
map = [{ tile = "wall", area = [8, 3, 12, 5] }]

[[turning]]
key = "answer"
who = ["ben"]
after = ["wall"]
when = ["beat=rumor-everyone|rung|promised"]
question = "What now?"
[[turning.choices]]
key = "climb"
option = "Climb it"
text = "{who} climbs."
[[turning.choices]]
key = "camp"
option = "Camp by it"
text = "{who} camps."
era = "the Camping"
people = [{ who = "ben", bio = "Camps.", look = { hat = "straw" }, home = "green", bed = { x = 13, y = 7 } }]

[[turning]]
key = "fall"
after = ["climb"]
when = ["mood=calm"]
text = "Somebody falls."

[[turning]]
key = "peace"
after = ["answer"]
unless = ["camp"]
when = ["mood=calm"]
text = "All is well."

[[turning]]
key = "never"
when = ["beat=harvest"]
text = "There is no corn here."
`

// padding makes the pack's turning points many, so that its first few come quickly.
func padding() (text string) {
	for i := range 95 {
		text += fmt.Sprintf("[[turning]]\nkey = 'pad-%d'\nafter = ['never']\nwhen = ['mood=calm']\ntext = 'No.'\n", i)
	}
	return text
}

func picking(choice int) func(world.Cue) world.Turn {
	return func(cue world.Cue) world.Turn {
		turn := agreeable(cue)
		turn.Choice = choice
		return turn
	}
}

func turnedKeys(state world.State) []world.Tag {
	return world.Mapped(state.Turned, func(t world.Turned) world.Tag { return t.Key })
}

func TestATurningPointMarksTheTownForGood(t *testing.T) {
	r := &run{Town: rules.New(harbor(t, wallStory+padding()), 1, rules.Settings{}), mind: picking(2)}
	sleptOut := false
	for r.Now() < world.DayStart(70) {
		r.step()
		state := r.State()
		for _, p := range state.Stage {
			if tile := p.Body.Walk.Tile(r.Now()); !state.Setting.Map.Walkable(tile) {
				t.Fatalf("on day %d %s is in a wall, at %v", r.Now().Day(), p.Name, tile)
			} else if p.Key == "ben" && p.Body.Asleep(r.Now()) && tile == (world.Point{X: 13, Y: 7}) {
				sleptOut = true
			}
		}
	}
	state, ben := r.State(), new(r.State()).Person("ben")
	if got := turnedKeys(state); !slices.Equal(got, []world.Tag{"wall", "camp"}) || state.Era != "the Camping" {
		t.Fatalf("%v turned, in the era %q", got, state.Era)
	}
	if state.Setting.Map.TileAt(world.Point{X: 10, Y: 4}) != world.Wall || !sleptOut || ben.Look.Hat != "straw" || ben.Bio != "Has lived by the water for years. Camps." {
		t.Errorf("the map is %q, and Ben is %+v and slept out: %v", state.Setting.Map.Rows, ben.Profile, sleptOut)
	}
	var saw, warned world.Group
	for _, e := range r.events {
		if m := e.Memory; m != nil && m.Tag == "wall" && m.Text == "Ada finds a wall on the green." && m.Importance == 10 {
			saw = append(saw, e.Who)
		} else if m != nil && m.Text == "The ground hums." {
			warned = append(warned, e.Who)
		}
	}
	if len(saw) != 3 || !saw.Same("ada", "ben", "cleo") || !warned.Same("ada") {
		t.Errorf("%v remember it, and %v had the omen", saw, warned)
	}
}

func TestAnotherChoiceOpensOtherTurningPointsAndNoChoiceNone(t *testing.T) {
	for choice, want := range map[int][]world.Tag{0: {"wall"}, 7: {"wall"}, 1: {"climb", "fall", "peace", "wall"}} {
		r := &run{Town: rules.New(harbor(t, wallStory+padding()), 2, rules.Settings{}), mind: picking(choice)}
		if got := slices.Sorted(slices.Values(turnedKeys(r.throughDay(110).State()))); !slices.Equal(got, want) {
			t.Errorf("always choosing %d, %v turned", choice, got)
		}
	}
}

func TestTurningPointsComeTheSameAcrossRestartsAndFollowAnEdit(t *testing.T) {
	p := harbor(t, wallStory+padding())
	start := func() *run { return &run{Town: rules.New(p, 3, rules.Settings{}), mind: picking(2)} }
	straight, broken, checkpoint := start().throughDay(30), start(), world.Checkpoint{}
	resume := func(p *pack.Pack) {
		maps.Copy(checkpoint, broken.Checkpoint())
		state := throughJSON(t, broken.State())
		state.Setting = throughJSON(t, broken.State().Setting)
		var err error
		if broken.Town, err = rules.Resume(p, state, checkpoint, nil, rules.Settings{}); err != nil {
			t.Fatal(err)
		}
	}
	choosing := func() bool {
		return slices.ContainsFunc(world.Newest(broken.cues, 1), func(cue world.Cue) bool { return cue.Tick == broken.Now() && cue.Choice != nil })
	}
	for broken.Now() < straight.Now() {
		if broken.step(); broken.Now()%2999 == 0 || choosing() {
			resume(p)
		}
	}
	if len(straight.State().Turned) != 2 || !bytes.Equal(mustJSON(t, straight.events), mustJSON(t, broken.events)) {
		t.Fatalf("the two towns differ, or too little turned: %v", straight.State().Turned)
	}

	resume(harbor(t, ""))
	state := broken.throughDay(32).State()
	if state.Setting.Map.TileAt(world.Point{X: 10, Y: 4}) == world.Wall || state.Person("ben").Look.Hat != "" {
		t.Errorf("an edit took the turning points out, and left %q", state.Setting.Map.Rows)
	}
}

func TestMissedDaysBringNoTurningPoints(t *testing.T) {
	r := &run{Town: rules.New(harbor(t, wallStory+padding()), 4, rules.Settings{}), mind: picking(1)}
	r.throughDay(1).SkipTo(2400)
	if early, later := len(r.throughDay(2402).State().Turned), len(r.throughDay(2415).State().Turned); early != 0 || later < 1 || later > 2 {
		t.Errorf("%d had turned after three days, and %d after sixteen", early, later)
	}
}
