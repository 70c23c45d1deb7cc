package world

import "sync"

// effort holds, for every tile, the cost of the easiest way from it to one goal.
type effort [MapHeight][MapWidth]int16

const unreachable = 1<<15 - 1

var compass = [...]Direction{East, West, North, South}

// efforts keeps each goal's table once it has been worked out. The map never changes, so this
// saves time and alters no result.
var efforts [MapHeight][MapWidth]struct {
	once  sync.Once
	table *effort
}

func effortTo(goal Point) *effort {
	entry := &efforts[goal.Y][goal.X]
	entry.once.Do(func() { entry.table = spreadFrom(goal) })
	return entry.table
}

// spreadFrom relaxes costs outward from the goal until none can be lowered.
func spreadFrom(goal Point) *effort {
	var table effort
	for y := range table {
		for x := range table[y] {
			table[y][x] = unreachable
		}
	}
	table[goal.Y][goal.X] = 0
	for queue := []Point{goal}; len(queue) > 0; queue = queue[1:] {
		here := queue[0]
		cost := table[here.Y][here.X] + int16(groundAt(here).Cost)
		for _, direction := range compass {
			if next := here.add(direction.offset()); Walkable(next) && cost < table[next.Y][next.X] {
				table[next.Y][next.X] = cost
				queue = append(queue, next)
			}
		}
	}
	return &table
}

// wayBetween returns the steps of the easiest way, which keeps to paths where it can.
// It is empty if there is none.
func wayBetween(from, to Point) string {
	table := effortTo(to)
	var steps []byte
	for here := from; here != to; {
		best, lowest := Direction(0), unreachable
		for _, direction := range compass {
			next := here.add(direction.offset())
			if !Walkable(next) {
				continue
			}
			if cost := int(table[next.Y][next.X]) + groundAt(next).Cost; cost < lowest {
				best, lowest = direction, cost
			}
		}
		if best == 0 {
			return ""
		}
		steps = append(steps, byte(best))
		here = here.add(best.offset())
	}
	return string(steps)
}
