package tui

import (
	"context"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/x/ansi"

	"grokbox/tui/mosaic"
	"grokbox/world"
	"grokbox/world/share"
)

// bellRest is the least time between two bells for one viewer.
const bellRest = 8 * time.Second

// freeCells is a large monitor's worth. The frames of a screen with more are charged for.
const freeCells = 320 * 90

// arrangement is a viewer's screen, and the view that it was made of.
type arrangement struct {
	mosaic.Layout
	of view
}

// seat is the output side of a visit. It draws whatever is current each time it
// is woken, so a viewer who falls behind skips frames and nothing queues.
type seat struct {
	studio   *Studio
	out      io.Writer
	opening  string // goes out with the first frame
	woken    chan struct{}
	arranged atomic.Pointer[arrangement]
	outdated func() // asks for a new arrangement

	leave  func() // its place in the studio's seating, while it plays
	screen *mosaic.Screen
	last   *showing
	drawn  *arrangement
	spent  *arrangement // the last that was found out of date
	rang   time.Time
}

// frames lends the memory for a frame only for as long as it takes to write it.
var frames = sync.Pool{New: func() any { return new([]byte) }}

func newSeat(studio *Studio, out io.Writer) *seat {
	return &seat{
		studio: studio, out: out, woken: make(chan struct{}, 1), leave: func() {},
		screen: studio.wall.NewScreen(), last: studio.showing.Load(),
	}
}

func (s *seat) wake() {
	select {
	case s.woken <- struct{}{}:
	default:
	}
}

// arrange has the screen redrawn at once, without waiting for a tick.
func (s *seat) arrange(a *arrangement) {
	s.arranged.Store(a)
	s.wake()
}

// play draws until ctx ends.
func (s *seat) play(ctx context.Context) error {
	s.leave = s.studio.seating.admit(s)
	defer func() {
		s.leave()
		s.screen.Close()
	}()
	defer context.AfterFunc(ctx, s.wake)()
	for ctx.Err() == nil {
		if err := s.draw(ctx); err != nil {
			return err
		}
		<-s.woken
	}
	return nil
}

// draw sends one frame. What the viewer has asked for, a new layout or a vast one, is charged to their share.
func (s *seat) draw(ctx context.Context) error {
	var frame *[]byte
	a := s.arranged.Load()
	unasked, charge := a == s.drawn || s.spent != nil && s.spent == s.drawn, share.Do
	if unasked && a.of.rerun != nil { // whose panes are painted for this viewer alone
		charge = share.Spare
	}
	if unasked && a.of.rerun == nil && a.Size.X*a.Size.Y <= freeCells {
		frame = s.compose(a)
	} else if charge(ctx, func() { frame = s.compose(s.arranged.Load()) }) != nil {
		return nil // the visit is over
	}
	defer frames.Put(frame)
	if len(*frame) == 0 {
		return nil
	}
	_, err := s.out.Write(*frame)
	return err
}

func (s *seat) compose(a *arrangement) *[]byte {
	if a.of.studio != s.studio {
		s.moveTo(a.of.studio)
	}
	now, frame := s.studio.showing.Load(), frames.Get().(*[]byte)
	if *frame, s.opening = append((*frame)[:0], s.opening...), ""; !s.holds(a, now.Snap) {
		return frame
	}
	*frame = s.screen.Append(*frame, &a.Layout, now.Frame)
	if now.chimes != s.last.chimes && !a.of.muted && a.of.overlay != bootOverlay && time.Since(s.rang) >= bellRest {
		*frame, s.rang = append(*frame, ansi.BEL), time.Now()
	}
	s.last, s.drawn = now, a
	return frame
}

// moveTo takes the seat to another studio, as a rerun begins or ends.
func (s *seat) moveTo(studio *Studio) {
	s.leave()
	s.screen.Close()
	s.studio, s.screen, s.last = studio, studio.wall.NewScreen(), studio.showing.Load()
	s.leave = studio.seating.admit(s)
}

// holds reports whether an arrangement is right for a snapshot. If not, another is on its way.
func (s *seat) holds(a *arrangement, snap *world.Snapshot) bool {
	unchanged := a == s.drawn && snap.State == s.last.Snap.State && snap.Edition == s.last.Snap.Edition && a.of.outline.grown == (snap.Tick >= young)
	if !a.of.rerun.over() && (unchanged || a.of.outlineOf(snap) == a.of.outline) {
		return true
	}
	if a != s.spent {
		s.spent = a
		s.outdated()
	}
	return false
}
