package rules_test

import (
	"testing"

	"grokbox/world"
	"grokbox/world/rules"
	"grokbox/world/worldtest"
)

func TestDinersTakeTheStoolsAndNobodySharesAStand(t *testing.T) {
	p := worldtest.Pack(t, worldtest.TOML(9))
	town, seated := rules.New(p, 1, rules.Settings{}), 0
	for town.Now() < 20*world.TicksPerHour {
		_, cues := town.Step()
		for _, cue := range cues {
			town.Answer(cue.ID, world.Turn{})
		}
	}
	stands := map[world.Point]world.Key{}
	for _, who := range town.State().Stage {
		tile := who.Body.Walk.End()
		if other, taken := stands[tile]; taken {
			t.Errorf("%s and %s are both at %v", who.Key, other, tile)
		}
		if stands[tile] = who.Key; who.Body.Doing == world.Eating && p.Map.TileAt(tile) == world.Stool {
			seated++
		}
	}
	if seated < 3 {
		t.Errorf("only %d of nine sit down to supper", seated)
	}
}
