package tui

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"grokbox/tui/grid"
	"grokbox/world"
	"grokbox/world/pack"
	"grokbox/world/towns"
	"grokbox/world/worldtest"
)

func TestLogLine(t *testing.T) {
	at := hour(2, 14)
	for want, entry := range map[string]world.Entry{
		"Day 2 14:00  Spark to Bolt: Is it?":         {Kind: world.KindSay, Name: "Spark", To: worldtest.Bolt, ToName: "Bolt", Text: "Is\x1b[2J\nit?"},
		"Day 2 14:00  Root reflects: Hm. (fallback)": {Kind: world.KindReflect, Name: "Root", Text: "Hm.", Source: world.FromFallback},
		"Day 2 14:00  Rumor: Bolt hears of a box.":   {Kind: world.KindTell, Text: "Bolt hears of a box."},
		"Day 2 14:00  The corn is in.":               {Kind: world.KindStory, Text: "The corn is in."},
	} {
		if entry.Tick = at; LogLine(entry) != want {
			t.Errorf("got %q, want %q", LogLine(entry), want)
		}
	}
}

func TestRumorTreesShowWhoToldWhomAndHowTheWordsChanged(t *testing.T) {
	state := world.State{Rumors: []world.Rumor{{ID: 9, Place: "well", Tellings: []world.Telling{
		{Parent: -1, To: worldtest.Root, Tick: hour(1, 12), Place: "well", Words: "it is a box"},
		{Parent: 0, From: worldtest.Root, To: worldtest.Bolt, Tick: hour(1, 13), Place: "well", Words: "it is a box"},
		{Parent: 0, From: worldtest.Root, To: worldtest.Spark, Tick: hour(1, 13), Place: "well", Words: "it is a fox", Changed: true, Overheard: true},
		{Parent: 1, From: worldtest.Bolt, To: worldtest.Glitch, Tick: hour(2, 9), Place: "bench", Words: "it is a box"},
	}}}}
	state.Setting = towns.Grokbox().Setting
	state.Stage = world.Mapped(towns.Grokbox().People, func(c *pack.Character) *world.Person { return &world.Person{Profile: c.Profile} })
	state.Person(worldtest.Glitch).Mind.Beliefs = []world.Belief{{Rumor: 9, Telling: 3, Firmness: 90}}
	want := `◆ It is a box.
  Reached 4 of 4. Draws walks to the well.
  Root thought of it at the well, day 1 12:00
  ├─ Root told Bolt at the well, day 1 13:00
  │  ╰─ Bolt told Glitch at the bench, day 2 09:00; believed
  ╰─ Spark overheard Root at the well, day 1 13:00
       “it is a fox”
`
	if diff := cmp.Diff(want, RumorTrees(&world.Snapshot{State: &state}, 0)); diff != "" {
		t.Error(diff)
	}
}

func TestMindTextHasAllOfAMindWithinItsWidth(t *testing.T) {
	snap := recorded().last()
	for _, who := range worldtest.Four {
		mind, unwrapped := snap.Person(who).Mind, MindText(snap, snap.DossierOf(snap.Person(who)), 0)
		want := []string{towns.Grokbox().Character(who).Bio, doing(snap, &snap.Person(who).Body), mind.Reflection.Text}
		for _, memory := range mind.Memories {
			want = append(want, memory.Text)
		}
		for _, line := range mind.Lines {
			want = append(want, line.Text, line.Thought)
		}
		for _, text := range want {
			if !strings.Contains(unwrapped, text) {
				t.Errorf("%s's mind lacks %q", who, text)
			}
		}
		for line := range strings.Lines(MindText(snap, snap.DossierOf(snap.Person(who)), 36) + RumorTrees(snap, 48)) {
			if grid.Width(line) > 48 {
				t.Errorf("too wide: %q", line)
			}
		}
	}
}
