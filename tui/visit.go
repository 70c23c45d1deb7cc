package tui

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"grokbox/palettes"
	"grokbox/tui/terminal"
	"grokbox/world"
	"grokbox/world/operator"
	"grokbox/world/share"
)

// Size is a terminal's size in cells.
type Size struct{ W, H int }

// Visit is one viewer's terminal, which must be in raw mode.
type Visit struct {
	In      io.Reader   // a Read may still be waiting on it after the visit
	Out     io.Writer   // gets each frame in one Write
	Term    string      // the viewer's TERM
	Env     []string    // the viewer's environment, never the server's
	Size    Size        // as claimed; 0 is taken for 80 by 24
	Resizes <-chan Size // may be nil

	// Controls adds the operator's keys and pane. It is nil for a spectator.
	Controls operator.Controls
	// AdmitReplay gives the viewer one of the places for replays, or a refusal that they are told. Nil admits all.
	AdmitReplay func() (leave func(), err error)
	// Moment is a tick to begin with a replay of. If it cannot be played, Watch draws nothing and returns a [Refusal].
	Moment *world.Tick
	// Entered, if set, is called once the viewer has left the title screen for the live town.
	Entered func()
}

// errLeft ends a visit that the viewer chose to end.
var errLeft = errors.New("the viewer left")

// Watch shows the town to one viewer until they leave or ctx ends, and then
// restores the terminal. If ctx was cancelled with a cause, its text is the
// goodbye. The error is that of a failed write or of a panic, which ends only
// this visit. A Write that blocks holds up nobody else, but Watch returns only
// once the caller has made it fail.
func (s *Studio) Watch(ctx context.Context, v Visit) error {
	visit, end := context.WithCancelCause(ctx)
	defer end(nil)
	seat := newSeat(s, v.Out)
	console := newConsole(visit, s, v, seat.arrange)
	if v.Moment != nil {
		r, err := s.rerun(visit, *v.Moment, v.AdmitReplay)
		if err != nil {
			return err
		}
		console.play(r)
		console.outline = console.outlineOf(r.Studio.Snapshot())
		seat.arrange(console.arrange())
	}
	program := tea.NewProgram(guarded{console, end}, tea.WithContext(visit), tea.WithInput(nil), tea.WithOutput(io.Discard),
		tea.WithoutRenderer(), tea.WithoutSignalHandler(), tea.WithEnvironment([]string{}),
		tea.WithColorProfile(colorprofile.NoTTY),
		tea.WithFPS(1)) // with no renderer the frame timer fires once after a key, and then stops
	seat.outdated = func() { go program.Send(outdatedMsg{}) }

	keyboard := listen(v, program, end)
	defer keyboard.close()
	seat.opening = terminal.Enter
	if depth := console.look.Depth; depth == palettes.Colors16 || depth == palettes.Colors256 {
		seat.opening += keyboard.ask(terminal.AskTrueColor)
	}
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		end(guard(func() error { return run(program) }))
	}()

	end(guard(func() error { return seat.play(visit) }))
	<-stopped
	s.tidy()
	goodbye, err := outcome(ctx, context.Cause(visit))
	keyboard.leave(v.Out, goodbye)
	return err
}

// tidy lets go of what was kept for the audience, once there is none.
func (s *Studio) tidy() {
	if s.wall.Len() == 0 {
		s.painter.Forget()
		s.pages.forget()
		s.days.forget()
	}
}

func run(program *tea.Program) error {
	if _, err := program.Run(); err != nil {
		return err
	}
	return errLeft
}

// outcome turns what ended a visit into the viewer's last line and Watch's result.
func outcome(ctx context.Context, cause error) (goodbye string, err error) {
	switch {
	case errors.Is(cause, errLeft):
		return "", nil
	case !errors.Is(cause, context.Cause(ctx)):
		return "Something went wrong with this visit. The town is unharmed: please come again.\r\n", cause
	case errors.Is(cause, ctx.Err()):
		return "", nil
	}
	return world.Clean(cause.Error()) + "\r\n", nil
}

// guarded charges a viewer for their own doings, and hands a panic in the console to fail, where Bubble Tea would print it.
type guarded struct {
	*console
	fail func(error)
}

func (g guarded) Update(msg tea.Msg) (_ tea.Model, cmd tea.Cmd) {
	update := func() {
		if err := guard(func() error { _, cmd = g.console.Update(msg); return nil }); err != nil {
			g.fail(err)
		}
	}
	if _, unasked := msg.(outdatedMsg); unasked {
		update()
	} else {
		_ = share.Do(g.ctx, update) // it fails only when the visit is over
	}
	return g, cmd
}

// guard runs f and returns a panic in it as an error.
func guard(f func() error) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("panic: %v\n%s", r, debug.Stack())
		}
	}()
	return f()
}
