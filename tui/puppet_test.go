package tui

import (
	"context"
	"fmt"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"grokbox/tui/grid"
	"grokbox/tui/terminal"
)

const trueColorTerm = "xterm-kitty"

// tester is what testing and rapid have in common.
type tester interface {
	Helper()
	Cleanup(func())
	Fatalf(format string, args ...any)
}

// puppet is a visit with no goroutines, so that a test decides when it reads,
// when History answers and when it draws.
type puppet struct {
	t        tester
	console  *console
	seat     *seat
	waiting  []tea.Cmd
	outdated bool
	now      time.Time
}

func newPuppet(t tester, studio *Studio, v Visit) *puppet {
	p := &puppet{t: t, seat: newSeat(studio, v.Out)}
	ctx, stop := context.WithCancel(context.Background())
	t.Cleanup(stop)
	p.console = newConsole(ctx, studio, v, p.seat.arrange)
	p.console.now = func() time.Time { return p.now }
	p.seat.outdated = func() { p.outdated = true }
	t.Cleanup(func() { p.seat.screen.Close() })
	return p
}

func (p *puppet) send(msg tea.Msg) {
	if _, cmd := p.console.Update(msg); cmd != nil {
		p.waiting = append(p.waiting, cmd)
	}
}

// feed gives the console input, with a pause after each key, and does no more.
func (p *puppet) feed(input string) {
	for input != "" {
		_, _, n, _ := ansi.DecodeSequence(input, ansi.NormalState, nil)
		p.burst(input[:n], typingPause)
		input = input[n:]
	}
}

// burst gives the console input all at once, and then lets some time pass.
func (p *puppet) burst(input string, pause time.Duration) {
	defer func() { p.now = p.now.Add(pause) }()
	var decoder terminal.Decoder
	events, _ := decoder.Feed([]byte(input))
	for _, event := range append(events, decoder.Expire()...) {
		switch event := event.(type) {
		case uv.KeyPressEvent:
			p.send(tea.KeyPressMsg(event))
		case uv.PasteEvent:
			p.send(tea.PasteMsg(event))
		case uv.MouseClickEvent:
			p.send(tea.MouseClickMsg(event))
		case uv.MouseWheelEvent:
			p.send(tea.MouseWheelMsg(event))
		}
	}
}

// settle runs the waiting commands and those that they lead to.
func (p *puppet) settle() {
	for len(p.waiting) > 0 {
		msg := p.waiting[0]()
		p.waiting = p.waiting[1:]
		if batch, ok := msg.(tea.BatchMsg); ok {
			p.waiting = append(p.waiting, batch...)
		} else {
			p.send(msg)
		}
	}
}

// press gives the console input and sees it through to the terminal.
func (p *puppet) press(input string) {
	p.feed(input)
	p.settle()
	p.draw()
}

// draw brings the terminal up to date, by way of a new arrangement if the seat asks for one.
func (p *puppet) draw() { p.drawOn(context.Background()) }

func (p *puppet) drawOn(ctx context.Context) {
	for again := true; again; again = p.outdated {
		if p.outdated {
			p.outdated = false
			p.send(outdatedMsg{})
		}
		if err := p.seat.draw(ctx); err != nil {
			p.t.Fatalf("drawing: %v", err)
		}
	}
}

// fresh is the puppet's screen painted from nothing, on a studio that has cached nothing.
func (p *puppet) fresh() grid.Grid {
	v := p.console.view
	v.studio = NewStudio(v.studio.options)
	v.studio.showing.Store(p.console.studio.showing.Load())
	v.outline = v.outlineOf(v.studio.Snapshot())
	return v.arrange().Paint(p.console.studio.Snapshot())
}

func (p *puppet) shows(texts ...string) {
	p.t.Helper()
	p.draw()
	screen := p.fresh().String()
	for _, text := range texts {
		if !strings.Contains(screen, text) {
			p.t.Fatalf("%q is not on the screen:\n%s", text, screen)
		}
	}
}

func (p *puppet) lacks(text string) {
	p.t.Helper()
	p.draw()
	if screen := p.fresh().String(); strings.Contains(screen, text) {
		p.t.Fatalf("%q is on the screen:\n%s", text, screen)
	}
}

// Input as terminals send it.
const (
	esc      = "\x1b"
	up       = "\x1b[A"
	down     = "\x1b[B"
	right    = "\x1b[C"
	left     = "\x1b[D"
	pageUp   = "\x1b[5~"
	pageDown = "\x1b[6~"
	home     = "\x1b[H"
	end      = "\x1b[F"
	shiftTab = "\x1b[Z"
)

const leftButton, wheelUp, wheelDown = 0, 64, 65

func mouse(button, x, y int) string { return fmt.Sprintf("\x1b[<%d;%d;%dM", button, x+1, y+1) }
