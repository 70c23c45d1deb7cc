package minds

import (
	"context"

	"grokbox/world"
)

// ThinkInCircles is the fault that the recursion breaker is for: a pipeline that has its
// reviews reviewed. No input can make the real one do so.
func (m *Minds) ThinkInCircles(ctx context.Context, cue world.Cue) world.Turn {
	turn, _, _ := m.think(ctx, &cue, func(ctx context.Context, q *question) error {
		for ; ; q = q.asReview() {
			if err := m.call(ctx, q); err != nil {
				return err
			}
			q.asked.Key += "+"
		}
	})
	return turn
}
