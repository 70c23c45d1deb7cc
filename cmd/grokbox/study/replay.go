package study

import (
	"fmt"

	"github.com/spf13/cobra"

	"grokbox/cmd/grokbox/flags"
	"grokbox/tui"
	"grokbox/world/host/playback"
	"grokbox/world/store"
)

type replay struct {
	day, speed int
	film       playback.Film
}

func replayCommand() *cobra.Command {
	var r replay
	cmd := &cobra.Command{
		Use:   "replay [DAY [HH:MM]]",
		Short: "Play a past day again, or save part of one to post",
		Long: `Play a recorded day in the console, mind panels included. Space pauses, the arrows
and [ ] seek, and < > change the speed. No mind is asked and nothing is changed.

With --cast or --gif it writes the stretch from --at to --until to a file instead.`,
		Example: `  grokbox replay 12 11:30
  grokbox replay --day 12 --at 12:00 --until 14:00 --gif noon.gif`,
		Args: cobra.MaximumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			for i, flag := range []string{"day", "at"}[:len(args)] { // as over SSH
				if cmd.Flag(flag).Changed {
					return flags.Wrong(flag, "it is given twice")
				}
				if cmd.Flags().Set(flag, args[i]) != nil {
					return flags.Wrong(flag, fmt.Sprintf("%q is not a day: write its number", args[i]))
				}
			}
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
	addFilmFlags(cmd, &r.film)
	return cmd
}

func (r *replay) run(cmd *cobra.Command, view *store.View) (err error) {
	if r.speed < 1 || r.speed > tui.MaxSpeed {
		return flags.Wrong("speed", fmt.Sprintf("it is %d: ask for 1 to %d", r.speed, tui.MaxSpeed))
	}
	if !cmd.Flag("day").Changed {
		if r.day, err = playback.LastWholeDay(cmd.Context(), view); err != nil {
			return err
		}
	}
	recording, err := view.Recording(cmd.Context(), r.day)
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
	if r.film.Wanted() {
		return r.film.Write(cmd.Context(), cmd.ErrOrStderr(), recording, from, r.speed)
	}
	return playback.Play(cmd.Context(), view, recording, from, r.speed)
}

func addFilmFlags(cmd *cobra.Command, f *playback.Film) {
	cmd.Flags().StringVar(&f.Cast, "cast", "", "write an asciicast to `FILE`, for asciinema")
	cmd.Flags().StringVar(&f.GIF, "gif", "", "write an animated GIF to `FILE`")
	cmd.Flags().StringVar(&f.Size, "size", "120x36", "the file's screen, in `COLSxROWS`")
	cmd.Flags().StringVar(&f.Palette, "palette", "", "the file's colours, by the `NAME` that p shows")
	cmd.Flags().StringVar(&f.Panel, "panel", "", "keep the mind panel of `NAME` open in the file")
	cmd.Flags().IntVar(&f.Zoom, "zoom", 0, "the file's pixels to a tile: 1, 2, 3, 4 or 8 (default the whole town)")
}
