package tui

import (
	"cmp"
	"context"
	"iter"
	"slices"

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

func limited(found []world.Entry, query world.LogQuery) []world.Entry {
	if query.After > 0 {
		return found[:min(len(found), query.Limit)]
	}
	return found[max(len(found)-query.Limit, 0):]
}

// tail is the list in snap that holds the newest answers to a query.
func tail(snap *world.Snapshot, query world.LogQuery) []world.Entry {
	if query.Chronicle {
		return snap.Chronicle
	}
	return snap.Log
}

func matching(snap *world.Snapshot, query world.LogQuery) []world.Entry {
	return slices.DeleteFunc(slices.Clone(tail(snap, query)), func(e world.Entry) bool { return !query.Matches(&e) })
}

// upTo counts the entries, which are oldest first, whose ID is id or less.
func upTo(entries []world.Entry, id world.ID) int {
	n, _ := slices.BinarySearchFunc(entries, id+1, func(e world.Entry, id world.ID) int { return cmp.Compare(e.ID, id) })
	return n
}

func after(entries []world.Entry, id world.ID) []world.Entry { return entries[upTo(entries, id):] }

func newestID(entries []world.Entry) world.ID {
	if len(entries) == 0 {
		return 0
	}
	return entries[len(entries)-1].ID
}

func chimes(entries []world.Entry) bool {
	return slices.ContainsFunc(entries, func(e world.Entry) bool { return e.Chimes() })
}
