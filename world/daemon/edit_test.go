package daemon_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"grokbox/world"
	"grokbox/world/daemon"
	"grokbox/world/store"
	"grokbox/world/worldtest"
)

func TestAnEditedPackKeepsEveryMemoryAndBond(t *testing.T) {
	town, err := store.Open(t.Context(), t.TempDir(), 1)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = town.Close() })
	live := func(toml string) *world.Snapshot {
		t.Helper()
		err := daemon.Simulate(t.Context(), daemon.Simulation{Store: town, Pack: worldtest.Pack(t, toml), Minds: humming{}, Days: 1})
		if err != nil {
			t.Fatal(err)
		}
		snap, err := town.Latest(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		return snap
	}
	holds := func(p *world.Person, text string) bool {
		return slices.ContainsFunc(p.Mind.Memories, func(m world.Memory) bool { return m.Text == text })
	}

	three := worldtest.TOML(3) + `memories = ["Ada found my dog."]`
	first := live(three)
	cleo := first.Person("cleo")
	if !holds(cleo, "Ada found my dog.") || len(cleo.Mind.Bonds) != 2 {
		t.Fatalf("after a day Cleo is %+v", cleo.Mind)
	}

	const room = "layout = \"\"\"\n" + "............\n............\n............\n............\n" +
		"............\n............\n............\n............\n\"\"\"\n"
	second := live(room + strings.Replace(worldtest.TOML(2), `name = "Ada"`, "name = \"Adelaide\"\nkey = \"ada\"", 1))
	if ada := second.Person("ada"); second.Person("cleo") != nil || ada.Name != "Adelaide" || ada.Mind.Bond("cleo").Familiarity == 0 ||
		!holds(ada, first.Person("ada").Mind.Memories[0].Text) || second.Setting.Map.Width != 12 {
		t.Fatalf("after the edit the map is %d wide and Ada is %+v", second.Setting.Map.Width, ada)
	}

	third := live(strings.Replace(three, `dog."`, `dog.", "The tide stopped on a Sunday."`, 1))
	past := world.Only(third.Person("cleo").Mind.Memories, func(m world.Memory) bool { return m.Tag == world.TagPast })
	if !holds(third.Person("cleo"), cleo.Mind.Memories[len(cleo.Mind.Memories)-1].Text) || len(past) != 2 {
		t.Errorf("back in the pack, Cleo has %+v", third.Person("cleo").Mind.Memories)
	}
	for day, width := range map[int]int{1: first.Setting.Map.Width, 2: 12} {
		old, err := town.Snapshot(t.Context(), world.DayStart(day)+world.Opening+10)
		if err != nil || old.Setting.Map.Width != width || (old.Person("cleo") == nil) != (day == 2) {
			t.Errorf("day %d does not replay as it was: %v", day, err)
		}
	}
	if kept, err := town.Pack(t.Context()); err != nil || len(kept.Character("cleo").Memories) != 2 {
		t.Errorf("the town has not kept its pack: %v", err)
	}
}

// humming minds say the same to everything.
type humming struct{}

func (h humming) Think(_ context.Context, cue world.Cue) world.Turn { return h.ThinkFree(cue) }
func (humming) ThinkFree(world.Cue) world.Turn                      { return world.Turn{Say: "Hm."} }
func (humming) Source() world.Source                                { return world.FromOffline }
