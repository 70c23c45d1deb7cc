package daemon_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"grokbox/world"
	"grokbox/world/daemon"
	"grokbox/world/worldtest"
)

func TestAModelRecallsFromTheFileHoweverTheRunIsCutUp(t *testing.T) {
	const old = "I once dropped a thimble off the pier."
	toml := "[[people]]\nname = 'Old Tom'\nbio = 'Kept the light.'\nmemories = ['" + old + "'"
	for i := range 40 {
		toml += fmt.Sprintf(", 'Counted %d boats.'", i)
	}
	p := worldtest.Pack(t, worldtest.TOML(3)+toml+"]")
	run := func(stopEvery int) (requests [][]string, rested bool) {
		s := open(t, t.TempDir())
		for done := false; !done; {
			ctx, stop := context.WithCancel(t.Context())
			model := &minds{think: func(_ context.Context, cue world.Cue) world.Turn {
				if requests = append(requests, world.Mapped(cue.Memories, func(m world.Memory) string { return m.Text })); len(requests)%stopEvery == 0 {
					stop()
				}
				turn := world.Turn{Source: world.FromModel, Say: fmt.Sprintf("Any thimble, or word%d?", cue.ID%9), Remember: fmt.Sprintf("Said word%d.", cue.ID%9)}
				turn.Sources = world.Mapped(cue.Memories, func(m world.Memory) world.ID { return m.ID })
				return turn
			}}
			done = daemon.Simulate(ctx, daemon.Simulation{
				Pack: p, Store: s, Minds: model, Days: 1, Modelled: func(world.Key, world.CueKind) bool { return true },
				Recorded: func(_ world.Tick, events []world.Event) error {
					for _, e := range events {
						rested = rested || e.Line != nil && slices.Contains(e.Line.RestsOn, old)
					}
					return nil
				},
			}) == nil
			stop()
		}
		return requests, rested
	}
	whole, rested := run(1 << 30)
	if !rested {
		t.Errorf("no line rests on %q", old)
	}
	if cut, _ := run(7); !cmp.Equal(whole, cut) {
		t.Errorf("stopping changed the requests:\n%s", cmp.Diff(whole, cut))
	}
}
