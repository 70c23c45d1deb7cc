package main

import (
	"context"
	"time"

	"grokbox/tui"
	"grokbox/world"
	"grokbox/world/host/folder"
	"grokbox/world/store"
)

// followPoll is how soon `log --follow` sees a line from a town that it cannot hear directly.
const followPoll = time.Second

// studioOnRecord shows the end of a town's record, and keeps up with it until ctx ends, in case the town starts.
func studioOnRecord(ctx context.Context, dir folder.Folder) (*tui.Studio, error) {
	studio := tui.NewStudio(tui.Options{History: stored{dir}, Directory: stored{dir}})
	showLatest := func(view *store.View) error {
		latest, err := view.Latest(ctx)
		if err == nil {
			studio.Show(latest)
		}
		return err
	}
	if err := dir.View(ctx, showLatest); err != nil {
		return nil, err
	}
	go func() {
		for poll := time.Tick(followPoll); ; {
			select {
			case <-ctx.Done():
				return
			case <-poll:
				_ = dir.View(ctx, showLatest) // the next poll tries again
			}
		}
	}()
	return studio, nil
}

// stored opens the town for each query, since a restore may have put another file in its place.
type stored struct{ dir folder.Folder }

func (s stored) Log(ctx context.Context, query world.LogQuery) ([]world.Entry, error) {
	return readStored(ctx, s.dir, (*store.View).Log, query)
}

func (s stored) People(ctx context.Context, query world.PeopleQuery) (world.Found, error) {
	return readStored(ctx, s.dir, (*store.View).People, query)
}

func (s stored) Dossier(ctx context.Context, who world.Key) (*world.Dossier, error) {
	return readStored(ctx, s.dir, (*store.View).Dossier, who)
}

func (s stored) Filed(ctx context.Context, query world.FileQuery) (world.Filed, error) {
	return readStored(ctx, s.dir, (*store.View).Filed, query)
}

func readStored[Q, A any](ctx context.Context, dir folder.Folder, read func(*store.View, context.Context, Q) (A, error), query Q) (answer A, err error) {
	err = dir.View(ctx, func(view *store.View) (err error) {
		answer, err = read(view, ctx, query)
		return err
	})
	return answer, err
}
