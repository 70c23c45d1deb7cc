package tui

import (
	"image"

	"github.com/charmbracelet/x/ansi"

	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/tui/picture"
	"grokbox/tui/wire"
	"grokbox/world"
)

// Scene says how to compose a screen that no viewer is at.
type Scene struct {
	Size Size
	Look palettes.Look
	Mind world.Bot     // whose mind panel is open, if anyone's
	Zoom picture.Scale // 0 for the whole town
}

// Compose paints the whole console for snap, as a picture or a recording needs
// it. A snapshot that is not live is marked as a replay.
func (s *Stage) Compose(snap *world.Snapshot, scene Scene) grid.Grid {
	v := newView(s, scene.Size)
	v.look, v.zoom, v.replay = scene.Look, scene.Zoom, !snap.Live
	if scene.Mind != world.Nobody {
		v.readMind(scene.Mind)
	}
	return v.arrange().Paint(snap)
}

// Reel turns a run of composed screens into terminal output. The zero value is ready.
type Reel struct {
	last  grid.Grid
	patch wire.Patch
}

// Next is the output that takes a terminal from the last screen to g, which
// must not be changed afterwards. It is empty if they look the same.
func (r *Reel) Next(g grid.Grid) (out []byte) {
	if r.last.W == 0 {
		out = []byte(ansi.HideCursor + ansi.ResetModeAutoWrap + ansi.ResetStyle + ansi.EraseEntireScreen)
	}
	r.patch.Diff(r.last, g)
	r.last = g
	return r.patch.Append(out, image.Point{})
}

// End is the output that leaves the terminal fit for a prompt, below the last screen.
func (r *Reel) End() []byte {
	return []byte(ansi.ResetStyle + ansi.SetModeAutoWrap + ansi.ShowCursor + ansi.CursorPosition(1, r.last.H) + "\r\n")
}
