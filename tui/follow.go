package tui

import (
	"context"
	"iter"
	"slices"

	"grokbox/world"
)

// Follow yields each log entry after the one with the given ID, as it comes,
// until ctx ends. A slow reader queues nothing and misses nothing: what has left
// the snapshot is read from History. It stops after yielding an error. If the town
// is restored, and so uses IDs again, it goes on from the same time of the town.
func (s *Studio) Follow(ctx context.Context, last world.ID) iter.Seq2[world.Entry, error] {
	return func(yield func(world.Entry, error) bool) {
		for before := s.Snapshot().Log; ctx.Err() == nil; {
			now := s.showing.Load()
			if resume, restored := rewound(before, now.Snap.Log); restored {
				last = resume
			}
			before = now.Snap.Log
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

// rewound reports whether a log has lost the newest entry that it had before, other than by growing
// past it, and if so returns the ID after which it is news.
func rewound(before, now []world.Entry) (world.ID, bool) {
	if len(before) == 0 || len(now) == 0 {
		return 0, false
	}
	lost := before[len(before)-1]
	if at := upTo(now, lost.ID); at == 0 || now[at-1].ID == lost.ID && now[at-1].Tick == lost.Tick {
		return 0, false
	}
	if news := slices.IndexFunc(now, func(e world.Entry) bool { return e.Tick > lost.Tick }); news >= 0 {
		return now[news].ID - 1, true
	}
	return newestID(now), true
}

// Log answers from History, or with none from the current snapshot.
func (s *Studio) Log(ctx context.Context, query world.LogQuery) ([]world.Entry, error) {
	if s.options.History != nil {
		return s.options.History.Log(ctx, query)
	}
	entries, _ := s.Snapshot().Answer(query)
	return entries, nil
}

// Rationed charges each reading of a history on this machine to the reader's share of work.
func Rationed(history History) History { return rationed{history} }

type rationed struct{ History }

func (r rationed) Log(ctx context.Context, query world.LogQuery) ([]world.Entry, error) {
	return charged(ctx, r.History.Log, query)
}
