package world_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"grokbox/world"
)

func TestShapesKnowHowLongAgoEachWasHeardAndNeverChange(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	script := make([]uint32, 12_000)
	for i := range script {
		script[i] = random.Uint32()
	}
	var said []uint32
	var now world.Shapes
	after := map[int]world.Shapes{0: now}
	for len(said) < 2*world.ShapesKept {
		said = append(said, script[random.IntN(len(script))])
		if now = now.With(said[len(said)-1]); len(said)%6000 == 0 {
			after[len(said)] = now
		}
	}
	after[len(said)] = world.Shapes{}.With(world.Newest(said, world.ShapesKept)...)
	for n, shapes := range after {
		newestFirst := slices.Clone(world.Newest(said[:n], world.ShapesKept))
		slices.Reverse(newestFirst)
		for _, shape := range script[:200] {
			want := slices.Index(newestFirst, shape) + 1
			if want == 0 {
				want = world.ShapesKept
			}
			if got := shapes.Ago(shape); got != want {
				t.Fatalf("after %d lines a shape was heard %d ago, want %d", n, got, want)
			}
		}
	}
}
