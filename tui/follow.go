package tui

import (
	"context"
	"iter"

	"grokbox/world"
)

// Follow yields each log entry after the one with the given ID, as it comes,
// until ctx ends. A slow reader queues nothing and misses nothing: what has left
// the snapshot is read from History. It stops after yielding an error.
func (s *Stage) Follow(ctx context.Context, last world.ID) iter.Seq2[world.Entry, error] {
	return func(yield func(world.Entry, error) bool) {
		for ctx.Err() == nil {
			now := s.showing.Load()
			fresh := after(now.Snap.Log, last)
			if len(fresh) >= world.LogTail && last > 0 {
				var err error
				if fresh, err = s.Log(ctx, world.LogQuery{After: last, Limit: world.LogTail}); err != nil {
					yield(world.Entry{}, err)
					return
				}
			}
			for _, entry := range fresh {
				if last = entry.ID; !yield(entry, nil) {
					return
				}
			}
			if len(fresh) == 0 {
				select {
				case <-now.logged:
				case <-ctx.Done():
				}
			}
		}
	}
}

// Log answers from History, or with none from the current snapshot.
func (s *Stage) Log(ctx context.Context, query world.LogQuery) ([]world.Entry, error) {
	if s.options.History != nil {
		return s.options.History.Log(ctx, query)
	}
	return limited(matching(s.Snapshot(), query), query), nil
}
