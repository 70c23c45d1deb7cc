package study

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"grokbox/cmd/grokbox/flags"
	"grokbox/tui"
	"grokbox/world"
	"grokbox/world/lab"
	"grokbox/world/store"
)

type replay struct {
	day, speed int
	export     export
}

func replayCommand() *cobra.Command {
	var r replay
	cmd := &cobra.Command{
		Use:   "replay",
		Short: "Play a past day again, or save part of one to post",
		Long: `Play a recorded day in the console, mind panels included. Space pauses, the arrows
and [ ] seek, and < > change the speed. No mind is asked and nothing is changed.

With --cast or --gif it writes the stretch from --at to --until to a file instead.`,
		Example: `  grokbox replay --day 12 --at 11:30
  grokbox replay --day 12 --at 12:00 --until 14:00 --gif noon.gif`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			dir, err := flags.Folder(cmd)
			if err != nil {
				return err
			}
			return dir.View(cmd.Context(), func(view *store.View) error { return r.run(cmd, view) })
		},
	}
	cmd.Flags().IntVar(&r.day, "day", 0, "the day to play (default the last whole one)")
	cmd.Flags().String("at", "", "begin at `HH:MM` (default the start of the day)")
	cmd.Flags().String("until", "", "end at `HH:MM` (default the end of the day)")
	cmd.Flags().IntVar(&r.speed, "speed", 1, fmt.Sprintf("how many times faster than life, up to %d", tui.MaxSpeed))
	r.export.addFlags(cmd)
	return cmd
}

func (r *replay) run(cmd *cobra.Command, view *store.View) (err error) {
	if r.speed < 1 || r.speed > tui.MaxSpeed {
		return flags.Wrong("speed", fmt.Sprintf("it is %d: ask for 1 to %d", r.speed, tui.MaxSpeed))
	}
	if !cmd.Flag("day").Changed {
		if r.day, err = lastWholeDay(cmd.Context(), view); err != nil {
			return err
		}
	}
	recording, err := lab.Rewind(cmd.Context(), view, r.day)
	if err != nil {
		return err
	}
	from, err := tickAt(cmd, "at", r.day, recording.First)
	if err != nil {
		return err
	}
	until, err := tickAt(cmd, "until", r.day, recording.Last)
	if err != nil {
		return err
	}
	switch {
	case from > recording.Last || until < recording.First:
		return recording.Bounds()
	case until < from:
		return flags.Wrong("until", "it comes before --at: a replay stays within one day")
	}
	recording.Last = min(recording.Last, until)
	if r.export.wanted() {
		return r.export.write(cmd, recording, from, r.speed)
	}
	return r.play(cmd.Context(), view, recording, from)
}

func (r *replay) play(ctx context.Context, history tui.History, recording *lab.Recording, from world.Tick) error {
	var stage *tui.Stage
	player := lab.NewPlayer(recording, from, r.speed, func(snapshot *world.Snapshot) { stage.Show(snapshot) })
	stage = tui.NewStage(tui.Options{History: history, Transport: transport{player}})
	stage.Show(recording.At(from))
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go player.Run(ctx)
	return stage.WatchHere(ctx, os.Stdin, os.Stdout)
}

// transport is a player as the console works it.
type transport struct{ *lab.Player }

func (t transport) Playback() tui.Playback {
	speed, paused := t.Pace()
	return tui.Playback{From: t.First, To: t.Last, Speed: speed, Paused: paused}
}

// lastWholeDay returns the newest finished day, or the first if none has finished.
func lastWholeDay(ctx context.Context, view *store.View) (int, error) {
	about, err := view.About(ctx)
	day := (about.Tick + 1).Day() - 1
	if _, missing := view.Day(ctx, day); errors.Is(missing, store.ErrNoDay) {
		day = about.Tick.Day()
	}
	return day, err
}
