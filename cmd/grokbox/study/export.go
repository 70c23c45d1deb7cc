package study

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"grokbox/cmd/grokbox/flags"
	"grokbox/palettes"
	"grokbox/tui"
	"grokbox/tui/film"
	"grokbox/tui/grid"
	"grokbox/tui/picture"
	"grokbox/world"
	"grokbox/world/lab"
)

// The sizes that a recording may have: from a phone's to a large monitor's.
var smallestFilm, largestFilm = tui.Size{W: 50, H: 20}, tui.Size{W: 300, H: 100}

// export is how a replay is written to files.
type export struct {
	cast, gif, size, palette, panel string
	zoom                            int
}

// reel takes screens one after another.
type reel interface {
	Add(screen grid.Grid, shownFor time.Duration) error
	Close() error
}

func (e *export) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&e.cast, "cast", "", "write an asciicast to `FILE`, for asciinema")
	cmd.Flags().StringVar(&e.gif, "gif", "", "write an animated GIF to `FILE`")
	cmd.Flags().StringVar(&e.size, "size", "120x36", "the file's screen, in `COLSxROWS`")
	cmd.Flags().StringVar(&e.palette, "palette", "", "the file's colours, by the `NAME` that p shows")
	cmd.Flags().StringVar(&e.panel, "panel", "", "keep the mind panel of `NAME` open in the file")
	cmd.Flags().IntVar(&e.zoom, "zoom", 0, "the file's pixels to a tile: 1, 2, 3, 4 or 8 (default the whole town)")
}

func (e *export) wanted() bool { return e.cast != "" || e.gif != "" }

func (e *export) scene(opening *world.Snapshot) (scene tui.Scene, err error) {
	scene.Look.Depth = palettes.TrueColor
	size := &scene.Size
	if _, err := fmt.Sscanf(strings.ToLower(e.size)+"\n", "%dx%d\n", &size.W, &size.H); err != nil ||
		size.W < smallestFilm.W || size.H < smallestFilm.H || size.W > largestFilm.W || size.H > largestFilm.H {
		return scene, flags.Wrong("size", fmt.Sprintf("write it as 120x36, from %dx%d to %dx%d",
			smallestFilm.W, smallestFilm.H, largestFilm.W, largestFilm.H))
	}
	if scene.Zoom = picture.Scale(e.zoom); e.zoom != 0 && !slices.Contains(palettes.Scales[:], e.zoom) {
		return scene, flags.Wrong("zoom", "the scales are 1, 2, 3, 4 and 8")
	}
	if e.palette != "" {
		all := palettes.All()
		i := slices.IndexFunc(all, func(p palettes.Palette) bool { return strings.EqualFold(p.String(), e.palette) })
		if i < 0 {
			return scene, flags.Wrong("palette", fmt.Sprintf("the palettes are %v", all))
		}
		scene.Look.Palette = all[i]
	}
	if e.panel != "" {
		who, err := opening.Called(e.panel)
		if err != nil {
			return scene, flags.Wrong("panel", err.Error())
		}
		scene.Mind = who.Key
	}
	return scene, nil
}

func (e *export) write(cmd *cobra.Command, recording *lab.Recording, from world.Tick, speed int) error {
	scene, err := e.scene(recording.At(from))
	if err != nil {
		return err
	}
	stage := tui.NewStage(tui.Options{})
	shoot := func(onto reel) error {
		for shown := recording.At(from); ; shown = recording.Advance(shown, shown.Tick+world.Tick(speed)) {
			if err := cmp.Or(context.Cause(cmd.Context()), onto.Add(stage.Compose(shown, scene), world.TickLength)); err != nil {
				return err
			}
			if shown.Tick == recording.Last {
				return onto.Close()
			}
		}
	}
	save := func(path string, write func(io.Writer) error) error {
		if path == "" {
			return nil
		}
		if err := createFile(path, write); err != nil {
			return err
		}
		cmd.PrintErrf("Wrote day %d, %s to %s, to %s.\n", from.Day(), max(from, recording.First).Clock(), recording.Last.Clock(), path)
		return nil
	}
	if err := save(e.cast, func(w io.Writer) error { return shoot(film.NewCast(w)) }); err != nil {
		return err
	}
	return save(e.gif, func(w io.Writer) error { return shoot(film.NewGIF(w)) })
}

// createFile writes a new file, and leaves none if that fails.
func createFile(path string, write func(io.Writer) error) error {
	file, err := newFile(path, 0o666)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(file)
	if err = errors.Join(write(buffered), buffered.Flush(), file.Close()); err != nil {
		_ = os.Remove(path)
	}
	return err
}
