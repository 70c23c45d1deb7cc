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

// stageRecord shows the end of a town's record, and keeps up with it until ctx ends, in case the town starts.
func stageRecord(ctx context.Context, dir folder.Folder) (*tui.Stage, error) {
	stage := tui.NewStage(tui.Options{History: storedLog{dir}})
	showLatest := func(view *store.View) error {
		latest, err := view.Latest(ctx)
		if err == nil {
			stage.Show(latest)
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
	return stage, nil
}

// storedLog opens the town for each query, since a restore may have put another file in its place.
type storedLog struct{ dir folder.Folder }

func (l storedLog) Log(ctx context.Context, query world.LogQuery) (entries []world.Entry, err error) {
	err = l.dir.View(ctx, func(view *store.View) (err error) {
		entries, err = view.Log(ctx, query)
		return err
	})
	return entries, err
}
