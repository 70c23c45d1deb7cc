package load

import (
	"context"
	"errors"
	"io"
	"runtime/debug"
	"sync/atomic"
	"time"

	tea "charm.land/bubbletea/v2"
	"charm.land/ssh"
	"charm.land/wish/v2"
	"charm.land/wish/v2/bubbletea"

	"grokbox/sshd/sshdtest"
)

// Tape is a stretch of one viewer's stream.
type Tape struct {
	Opening []byte // everything before the stretch
	Frames  []Frame
	Began   time.Time
	Length  time.Duration
}

// Baseline is a server that shows a tape's screens over and over, to be measured beside the real one.
// Neither kind paints anything, so the comparison flatters them.
type Baseline struct {
	// Stock gives each screen, as a finished string, to Wish's Bubble Tea middleware.
	// Otherwise it is the floor: a default Wish session that only writes the tape's bytes.
	Stock         bool
	Tape          Tape
	Columns, Rows int
}

// beat is the moment of one frame.
type beat struct {
	frame int
	over  chan struct{}
}

// reel tells any number of viewers which frame is due, and lets the slow ones skip.
type reel struct{ current atomic.Pointer[beat] }

func (r *reel) turn(tape Tape) {
	for lap := time.Now(); ; lap = lap.Add(tape.Length) {
		for i, frame := range tape.Frames {
			time.Sleep(time.Until(lap.Add(frame.At.Sub(tape.Began))))
			close(r.current.Swap(&beat{i, make(chan struct{})}).over)
		}
	}
}

// follow shows frames until ctx ends. It waits on one channel, the cheapest way to be woken.
func (r *reel) follow(ctx context.Context, show func(frame int)) {
	for now := r.current.Load(); ctx.Err() == nil; show(now.frame) {
		<-now.over
		now = r.current.Load()
	}
}

// Serve runs the baseline on an address for as long as the process lives.
func (b Baseline) Serve(address string) error {
	if len(b.Tape.Frames) == 0 {
		return errors.New("nothing moved on the tape")
	}
	var r reel
	r.current.Store(&beat{over: make(chan struct{})})
	views := b.views()
	middleware := stock(views, &r)
	if !b.Stock {
		middleware = floor([]byte(views[0]), b.Tape.Frames, &r)
	}
	debug.FreeOSMemory() // or viewers would seem to cost none, moving into what the emulator left
	go r.turn(b.Tape)
	return ssh.ListenAndServe(address, middleware(func(ssh.Session) {}))
}

// views returns the whole screen after each frame.
func (b Baseline) views() []string {
	screen := sshdtest.NewScreen(b.Columns, b.Rows, io.Discard)
	defer screen.Close()                //nolint:errcheck // closes a pipe
	_, _ = screen.Write(b.Tape.Opening) // an emulator takes anything
	views := make([]string, len(b.Tape.Frames))
	for i, frame := range b.Tape.Frames {
		_, _ = screen.Write(frame.Bytes)
		views[i] = screen.Styled()
	}
	return views
}

func floor(opening []byte, frames []Frame, r *reel) wish.Middleware {
	return func(ssh.Handler) ssh.Handler {
		return func(session ssh.Session) {
			_, _ = session.Write(opening) // a failure ends the session's context
			r.follow(session.Context(), func(frame int) { _, _ = session.Write(frames[frame].Bytes) })
		}
	}
}

func stock(views []string, r *reel) wish.Middleware {
	return bubbletea.MiddlewareWithProgramHandler(func(session ssh.Session) *tea.Program {
		program := tea.NewProgram(slides{views: views}, bubbletea.MakeOptions(session)...)
		go r.follow(session.Context(), func(frame int) { program.Send(slide(frame)) })
		return program
	})
}

// slides is a Bubble Tea model that shows whichever finished view it is told to.
type slides struct {
	views   []string
	showing slide
}

type slide int

func (s slides) Init() tea.Cmd { return nil }

func (s slides) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if due, ok := msg.(slide); ok {
		s.showing = due
	}
	return s, nil
}

func (s slides) View() tea.View { return tea.View{Content: s.views[s.showing], AltScreen: true} }
