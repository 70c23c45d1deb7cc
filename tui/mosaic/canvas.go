package mosaic

import (
	"image"
	"sync"
	"sync/atomic"

	"grokbox/tui/grid"
	"grokbox/tui/wire"
)

// patchesKept is how many changes a viewer can miss and still catch up by
// patches. One who misses more is sent the pane whole.
const patchesKept = 4

// canvas is one variant's current cells and its last few changes.
type canvas struct {
	frame   atomic.Uint64 // the newest frame that it has been checked against
	version atomic.Uint64 // how many times its cells have changed

	mu      sync.Mutex // never held while a viewer is written to
	stamp   Stamp
	edition int64
	patches [patchesKept]wire.Patch // the one that leads to version v is at v%patchesKept
	cells   grid.Grid

	variant
	screens int // guarded by the wall
}

// scratch is working memory that no canvas or screen needs to keep.
type scratch struct {
	a, b  grid.Grid
	patch wire.Patch
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// settled reports, without the lock, that a viewer who has seen a version needs nothing for f.
func (c *canvas) settled(f Frame, seen uint64) bool {
	return c.frame.Load() >= f.Number && c.version.Load() == seen
}

// advance brings the cells up to f. It never goes back: a viewer who comes
// with an older frame gets the newer picture.
func (c *canvas) advance(f Frame) {
	if c.frame.Load() >= f.Number {
		return
	}
	stamp := c.pane.Stamp(f.Snap)
	if c.version.Load() == 0 || stamp != c.stamp || f.Snap.Edition != c.edition {
		c.repaint(f)
		c.stamp, c.edition = stamp, f.Snap.Edition
	}
	c.frame.Store(f.Number)
}

func (c *canvas) repaint(f Frame) {
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	s.a = s.a.Recycle(c.size.X, c.size.Y)
	c.pane.Paint(s.a, c.look, f.Snap)
	if c.upright {
		straighten(s.a)
	}
	s.a.Fill(c.hole, grid.Cell{Rune: wire.Keep})

	next := c.version.Load() + 1
	if next == 1 {
		c.cells = grid.New(c.size.X, c.size.Y)
		c.cells.Draw(0, 0, s.a)
	} else {
		if s.patch.Diff(c.cells, s.a); s.patch.Len() == 0 {
			return
		}
		c.patches[next%patchesKept].Set(&s.patch)
	}
	c.version.Store(next)
}

// appendSince adds what takes a terminal from a version to the current one.
func (c *canvas) appendSince(out []byte, seen uint64, origin image.Point) []byte {
	now := c.version.Load()
	if now-seen > patchesKept {
		s := scratches.Get().(*scratch)
		defer scratches.Put(s)
		s.patch.Diff(grid.Grid{}, c.cells)
		return s.patch.Append(out, origin)
	}
	for v := seen + 1; v <= now; v++ {
		out = c.patches[v%patchesKept].Append(out, origin)
	}
	return out
}
