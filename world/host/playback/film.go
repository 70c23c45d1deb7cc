package playback

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"grokbox/palettes"
	"grokbox/tui"
	"grokbox/tui/film"
	"grokbox/tui/grid"
	"grokbox/tui/picture"
	"grokbox/world"
	"grokbox/world/files"
	"grokbox/world/tomlfile"
)

// The sizes that a recording may have: from a phone's to a large monitor's.
var smallestFilm, largestFilm = tui.Size{W: 50, H: 20}, tui.Size{W: 300, H: 100}

// Film is how a replay is written to files.
type Film struct {
	Cast, GIF, Size, Palette, Panel string
	Zoom                            int
}

// reel takes screens one after another.
type reel interface {
	Add(screen grid.Grid, shownFor time.Duration) error
	Close() error
}

// Wanted reports whether any file is.
func (f *Film) Wanted() bool { return f.Cast != "" || f.GIF != "" }

func (f *Film) scene(opening *world.Snapshot) (scene tui.Scene, err error) {
	scene.Look.Depth = palettes.TrueColor
	size := &scene.Size
	if _, err := fmt.Sscanf(strings.ToLower(f.Size)+"\n", "%dx%d\n", &size.W, &size.H); err != nil ||
		size.W < smallestFilm.W || size.H < smallestFilm.H || size.W > largestFilm.W || size.H > largestFilm.H {
		return scene, wrong("size", fmt.Sprintf("write it as 120x36, from %dx%d to %dx%d",
			smallestFilm.W, smallestFilm.H, largestFilm.W, largestFilm.H))
	}
	if scene.Zoom = picture.Scale(f.Zoom); f.Zoom != 0 && !slices.Contains(palettes.Scales[:], f.Zoom) {
		return scene, wrong("zoom", "the scales are 1, 2, 3, 4 and 8")
	}
	if f.Palette != "" {
		all := palettes.All()
		i := slices.IndexFunc(all, func(p palettes.Palette) bool { return strings.EqualFold(p.String(), f.Palette) })
		if i < 0 {
			return scene, wrong("palette", fmt.Sprintf("the palettes are %v", all))
		}
		scene.Look.Palette = all[i]
	}
	if f.Panel != "" {
		who, err := opening.Called(f.Panel)
		if err != nil {
			return scene, wrong("panel", err.Error())
		}
		scene.Mind = who.Key
	}
	return scene, nil
}

// Write shoots a recording from a tick, and says so in notes.
func (f *Film) Write(ctx context.Context, notes io.Writer, recording *world.Recording, from world.Tick, speed int) error {
	scene, err := f.scene(recording.At(from))
	if err = cmp.Or(err, files.Vacant(f.GIF)); err != nil { // before any cast is shot
		return err
	}
	studio := tui.NewStudio(tui.Options{})
	shoot := func(onto reel) error {
		for shown := recording.At(from); ; shown = recording.Advance(shown, shown.Tick+world.Tick(speed)) {
			if err := cmp.Or(context.Cause(ctx), onto.Add(studio.Compose(shown, scene), world.TickLength)); err != nil {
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
		if err := files.CreateWhole(path, write); err != nil {
			return err
		}
		fmt.Fprintf(notes, "Wrote day %d, %s to %s, to %s.\n", from.Day(), max(from, recording.First).Clock(), recording.Last.Clock(), path)
		return nil
	}
	if err := save(f.Cast, func(w io.Writer) error { return shoot(film.NewCast(w)) }); err != nil {
		return err
	}
	return save(f.GIF, func(w io.Writer) error { return shoot(film.NewGIF(w)) })
}

func wrong(flag, advice string) error { return tomlfile.Problem{Where: "--" + flag, Advice: advice} }
