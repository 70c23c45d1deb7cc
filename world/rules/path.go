package rules

import (
	"cmp"
	"math"

	"grokbox/world"
	"grokbox/world/pack"
)

// ways finds the easiest way between two tiles, which keeps to paths where it can. What it keeps
// saves time and alters no result.
type ways struct {
	*world.Map
	pace   world.Tick // 0 for the usual
	setOut world.Tick // how long before a meeting to leave for it

	costs   []int32 // of each tile, with a solid border all round
	stride  int
	efforts map[world.Point]effort // toward goals that were far off
	scratch effort
	touched []int32
}

// effort holds, for every tile, one more than the cost of the easiest way from it to a goal, or 0.
type effort []int32

const (
	// sprawl is the width and height together above which bodies hurry, or they would spend the day walking.
	sprawl = 130
	// nearby is how close a goal is searched for afresh. Most are, and each is soon found.
	nearby = 8
	// effortsKept bounds the tiles of all the efforts together.
	effortsKept = 4 << 20
)

func newWays(m *world.Map) *ways {
	w := &ways{Map: m, stride: m.Width + 2, efforts: map[world.Point]effort{}}
	if m.Width+m.Height > sprawl {
		w.pace = world.UsualPace / 2
	}
	w.setOut = max(world.TicksPerHour, world.Tick(m.Width+m.Height)*cmp.Or(w.pace, world.UsualPace)*3/7)
	w.costs, w.scratch = make([]int32, w.stride*(m.Height+2)), make(effort, w.stride*(m.Height+2))
	for i := range w.costs {
		w.costs[i] = int32(m.Cost(world.Point{X: i%w.stride - 1, Y: i/w.stride - 1}))
	}
	return w
}

func (w *ways) index(tile world.Point) int32 { return int32((tile.Y+1)*w.stride + tile.X + 1) }

// through returns a walk carried on to a tile.
func (w *ways) through(walk world.Walk, to world.Point) world.Walk {
	walk.Steps += w.between(walk.End(), to)
	return walk
}

// between returns the steps from one tile to another. It is empty if there is no way.
func (w *ways) between(from, to world.Point) string {
	if !w.Holds(from) || !w.Walkable(to) {
		return ""
	}
	table := w.effortFor(from, to)
	var steps []byte
	for here := from; here != to; {
		best, lowest := world.Direction(0), int32(math.MaxInt32)
		for _, direction := range world.Compass {
			if next := w.index(here.Add(direction.Offset())); table[next] > 0 && table[next]+w.costs[next] < lowest {
				best, lowest = direction, table[next]+w.costs[next]
			}
		}
		if best == 0 {
			return ""
		}
		steps, here = append(steps, byte(best)), here.Add(best.Offset())
	}
	return string(steps)
}

func (w *ways) effortFor(from, to world.Point) effort {
	if table, known := w.efforts[to]; known {
		return table
	}
	if from.Within(nearby, to) {
		for _, i := range w.touched {
			w.scratch[i] = 0
		}
		w.touched = w.spread(w.scratch, w.index(to), w.index(from), w.touched[:0])
		return w.scratch
	}
	if len(w.efforts)*len(w.costs) > effortsKept {
		clear(w.efforts)
	}
	w.efforts[to] = make(effort, len(w.costs))
	w.spread(w.efforts[to], w.index(to), -1, nil)
	return w.efforts[to]
}

// spread fills a table outward from a goal, cheapest first, until it gets to a tile. It appends the
// tiles that it fills to touched. A cost is that of the tile stepped onto, so the first way to reach
// a tile is not always the best, and one is finished only when its turn comes.
func (w *ways) spread(table effort, goal, until int32, touched []int32) []int32 {
	var due [pack.MaxCost + 1][]int32 // by effort, in a ring
	table[goal], due[1], touched = 1, []int32{goal}, append(touched, goal)
	for level, waiting := int32(1), 1; waiting > 0; level++ {
		ring := &due[int(level)%len(due)]
		for _, here := range *ring {
			if waiting--; table[here] != level {
				continue
			}
			if here == until {
				return touched
			}
			onward := level + w.costs[here]
			for _, next := range [...]int32{here + 1, here - 1, here - int32(w.stride), here + int32(w.stride)} {
				if w.costs[next] > 0 && (table[next] == 0 || onward < table[next]) {
					later := &due[int(onward)%len(due)]
					table[next], *later, touched, waiting = onward, append(*later, next), append(touched, next), waiting+1
				}
			}
		}
		*ring = (*ring)[:0]
	}
	return touched
}
