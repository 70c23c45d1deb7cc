// Package playback shows a recorded day, in this terminal or as a file.
package playback

import (
	"context"
	"errors"
	"os"

	"grokbox/tui"
	"grokbox/world"
	"grokbox/world/store"
)

// Play shows a recording from a tick, until the viewer leaves.
func Play(ctx context.Context, history tui.History, recording *world.Recording, from world.Tick, speed int) error {
	player := tui.NewPlayer(tui.Options{History: history}, recording, from, speed)
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go player.Run(ctx)
	return player.Studio.WatchHere(ctx, os.Stdin, os.Stdout)
}

// LastWholeDay returns the newest finished day, or the first if none has finished.
func LastWholeDay(ctx context.Context, view *store.View) (int, error) {
	about, err := view.About(ctx)
	day := (about.Tick + 1).Day() - 1
	if _, missing := view.Day(ctx, day); errors.Is(missing, store.ErrNoDay) {
		day = about.Tick.Day()
	}
	return day, err
}
