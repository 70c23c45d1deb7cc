package tui

import (
	"context"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/x/ansi"

	"grokbox/tui/mosaic"
	"grokbox/world/share"
)

// bellRest is the least time between two bells for one viewer.
const bellRest = 8 * time.Second

// freeCells is a large monitor's worth. The frames of a screen with more are charged for.
const freeCells = 320 * 90

// arrangement is all that the drawing of a viewer's frames needs of their state.
type arrangement struct {
	mosaic.Layout
	audible bool
}

// seat is the output side of a visit. It draws whatever is current each time it
// is woken, so a viewer who falls behind skips frames and nothing queues.
type seat struct {
	stage    *Stage
	out      io.Writer
	woken    chan struct{}
	arranged atomic.Pointer[arrangement]
	revised  func() // called when the town's past has changed

	screen *mosaic.Screen
	last   *showing
	drawn  *arrangement
	rang   time.Time
}

// frames lends the memory for a frame only for as long as it takes to write it.
var frames = sync.Pool{New: func() any { return new([]byte) }}

func newSeat(stage *Stage, out io.Writer) *seat {
	return &seat{
		stage: stage, out: out, woken: make(chan struct{}, 1),
		screen: stage.wall.NewScreen(), last: stage.showing.Load(),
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

// play draws until ctx ends. The opening goes out with the first frame.
func (s *seat) play(ctx context.Context, opening string) error {
	defer s.screen.Close()
	defer s.stage.audience.admit(s)()
	defer context.AfterFunc(ctx, s.wake)()
	for ; ctx.Err() == nil; opening = "" {
		if err := s.draw(ctx, opening); err != nil {
			return err
		}
		<-s.woken
	}
	return nil
}

// draw sends one frame. What the viewer has asked for, a new layout or a vast one, is charged to their share.
func (s *seat) draw(ctx context.Context, prefix string) error {
	var frame *[]byte
	if a := s.arranged.Load(); a == s.drawn && a.Size.X*a.Size.Y <= freeCells {
		frame = s.compose(a, prefix)
	} else if share.Do(ctx, func() { frame = s.compose(s.arranged.Load(), prefix) }) != nil {
		return nil // the visit is over
	}
	defer frames.Put(frame)
	if len(*frame) == 0 {
		return nil
	}
	_, err := s.out.Write(*frame)
	return err
}

func (s *seat) compose(a *arrangement, prefix string) *[]byte {
	now, frame := s.stage.showing.Load(), frames.Get().(*[]byte)
	*frame = s.screen.Append(append((*frame)[:0], prefix...), &a.Layout, now.Frame)
	if now.chimes != s.last.chimes && a.audible && time.Since(s.rang) >= bellRest {
		*frame, s.rang = append(*frame, ansi.BEL), time.Now()
	}
	if now.Snap.Edition != s.last.Snap.Edition {
		s.revised()
	}
	s.last, s.drawn = now, a
	return frame
}
