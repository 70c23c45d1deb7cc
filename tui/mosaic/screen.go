package mosaic

import (
	"image"

	"grokbox/tui/grid"
)

// Screen knows what one terminal shows. It holds no cells of its own, only the
// version that it has seen of each pane. It is for one goroutine.
type Screen struct {
	wall   *Wall
	layout *Layout
	slots  []slot // one for each tile that has a pane
}

type slot struct {
	canvas *canvas
	origin image.Point
	seen   uint64
}

// NewScreen returns the screen of a terminal that has been sent nothing. It must be closed.
func (w *Wall) NewScreen() *Screen { return &Screen{wall: w} }

// Close lets go of the screen's panes.
func (s *Screen) Close() {
	s.wall.release(s.slots)
	s.layout, s.slots = nil, nil
}

// Append adds to out what makes the terminal show l at frame f, which may be
// nothing. The caller must send all of it. While l stays the same pointer,
// this only copies shared bytes.
func (s *Screen) Append(out []byte, l *Layout, f Frame) []byte {
	if l != s.layout {
		return s.rearrange(out, l, f)
	}
	for i := range s.slots {
		if slot := &s.slots[i]; !slot.canvas.settled(f, slot.seen) {
			out = slot.catchUp(out, f)
		}
	}
	return out
}

func (s *slot) catchUp(out []byte, f Frame) []byte {
	c := s.canvas
	c.mu.Lock()
	defer c.mu.Unlock()
	c.advance(f)
	out = c.appendSince(out, s.seen, s.origin)
	s.seen = c.version.Load()
	return out
}

// copyTo draws the slot's pane into whole. If the terminal shows an older
// version of it, the patches in between are added to out.
func (s *slot) copyTo(whole grid.Grid, out []byte, f Frame) []byte {
	c := s.canvas
	c.mu.Lock()
	defer c.mu.Unlock()
	if s.seen == 0 {
		c.advance(f)
	} else {
		out = c.appendSince(out, s.seen, s.origin)
	}
	s.seen = c.version.Load()
	whole.Draw(s.origin.X, s.origin.Y, c.cells)
	return out
}

// rearrange goes from the old layout to l by the difference between the two
// whole screens, so that a key press sends only what it changed.
func (s *Screen) rearrange(out []byte, l *Layout, f Frame) []byte {
	work := scratches.Get().(*scratch)
	defer scratches.Put(work)
	var before grid.Grid
	if s.layout != nil && s.layout.Wipes == l.Wipes && s.layout.Size == l.Size {
		work.a = work.a.Recycle(l.Size.X, l.Size.Y)
		before = work.a
		out = s.compose(before, out, f)
	} else {
		out = append(out, "\x1b[m\x1b[2J"...)
	}

	old := s.slots
	s.layout, s.slots = l, nil
	for i, t := range l.Tiles {
		if t.Pane != nil {
			s.slots = append(s.slots, slot{canvas: s.wall.hang(l.variant(i)), origin: t.At.Min})
		}
	}
	s.wall.release(old)

	work.b = work.b.Recycle(l.Size.X, l.Size.Y)
	out = s.compose(work.b, out, f)
	work.patch.Diff(before, work.b)
	return work.patch.Append(out, image.Point{})
}

func (s *Screen) compose(whole grid.Grid, out []byte, f Frame) []byte {
	work := scratches.Get().(*scratch)
	defer scratches.Put(work)
	slots := s.slots
	for _, t := range s.layout.Tiles {
		if t.Pane != nil {
			out, slots = slots[0].copyTo(whole, out, f), slots[1:]
			continue
		}
		work.a = work.a.Recycle(t.At.Dx(), t.At.Dy())
		t.Still(work.a)
		if s.layout.Upright {
			straighten(work.a)
		}
		whole.Draw(t.At.Min.X, t.At.Min.Y, work.a)
	}
	return out
}
