package tui

import (
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"testing"

	"grokbox/tui/internal/glass"
	"grokbox/tui/picture"
	"grokbox/tui/terminal"
	"grokbox/world"
	"grokbox/world/worldtest"
)

var anyKey = []string{
	"\r", esc, "\t", shiftTab, "1", "2", "3", "4", "r", "h", "a", "?", "f", "m", "p", "c", "+", "+", "-", "0",
	up, up, down, pageUp, pageDown, home, end, "\x0c",
}

// Few enough that viewers often share panes, and awkward enough to find the edges.
var anySize = []Size{{80, 24}, {80, 24}, {50, 30}, {120, 36}, {121, 37}, {96, 31}, {41, 14}, {141, 25}, {160, 48}, {20, 6}}

// awkward puts wide characters, combining marks and control codes into every line that is said.
func awkward(snap *world.Snapshot) *world.Snapshot {
	const prefix = "井戸端 cafe\u0301 \x1b[31m\a 👩‍🌾 "
	next := *snap
	next.Log = append([]world.Entry(nil), snap.Log...)
	for i := range next.Log {
		next.Log[i].Text = prefix + next.Log[i].Text
	}
	return &next
}

// show is a town that jumps about, and the viewers of it.
type show struct {
	random  *rand.Rand
	stage   *Stage
	tick    world.Tick
	edition int64
	dress   func(*world.Snapshot) *world.Snapshot
	puppets []*puppet
	terms   []glass.Terminal
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

func (s *show) advance(by world.Tick) {
	s.tick = min(s.tick+by, recorded().last().Tick)
	snap := *s.dress(recorded().at(s.tick))
	snap.Edition, snap.Viewers = s.edition, int(s.tick/40%3)
	s.stage.Show(&snap)
}

// step does one random thing, and checks the screen if that thing is a frame.
func (s *show) step(t *testing.T) {
	i := s.random.IntN(len(s.puppets))
	p, term := s.puppets[i], s.terms[i]
	switch n := s.random.IntN(100); {
	case n < 25:
		s.advance(1)
	case n < 32:
		s.advance(world.Tick(s.random.IntN(200)))
	case n < 33:
		s.edition++
		s.advance(-min(s.tick-world.Opening, 100))
	case n < 53:
		p.feed(pick(s.random, anyKey))
	case n < 58:
		p.feed(mouse(pick(s.random, []int{leftButton, wheelUp, wheelDown}), s.random.IntN(term.Width()), s.random.IntN(term.Height())))
	case n < 61:
		size := pick(s.random, anySize)
		term.Resize(size.W, size.H)
		p.send(size)
	case n < 68:
		p.settle()
	default:
		if err := p.seat.draw(t.Context(), ""); err != nil {
			t.Fatal(err)
		}
		if n < 80 {
			if diff := term.Differs(p.fresh()); diff != "" {
				t.Fatalf("viewer %d at tick %d: %s", i, s.tick, diff)
			}
		}
	}
}

func TestAfterAnyKeysResizesAndSkippedFramesTheScreenEqualsAFreshPaint(t *testing.T) {
	seeds := uint64(4)
	if os.Getenv("GROKBOX_SOAK") != "" {
		seeds = 400
	}
	for seed := range seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			s := show{random: rand.New(rand.NewPCG(seed, 5)), stage: NewStage(Options{History: recorded(), Invite: "ssh grokbox.fun"})}
			s.dress = []func(*world.Snapshot) *world.Snapshot{awkward, func(s *world.Snapshot) *world.Snapshot { return s }}[seed%2]
			s.advance(world.Opening + world.Tick(s.random.IntN(int(3*world.TicksPerDay))))
			for range 3 {
				size := pick(s.random, anySize)
				term := glass.New(size.W, size.H)
				defer term.Close()
				_, _ = term.WriteString(terminal.Enter)
				s.terms = append(s.terms, term)
				s.puppets = append(s.puppets, newPuppet(t, s.stage, Visit{Out: term, Term: trueColorTerm, Size: size}))
			}
			s.puppets[0].feed("\r")
			for range 300 {
				s.step(t)
			}
		})
	}
}

// A stamp that misses a change would leave a pane stale until its next one.
func TestEveryPaneKeepsUpTickByTick(t *testing.T) {
	stage, term := NewStage(Options{}), glass.New(130, 60)
	defer term.Close()
	p := newPuppet(t, stage, Visit{Out: term, Term: trueColorTerm, Size: Size{130, 60}})
	_, _ = term.WriteString(terminal.Enter)
	tick := hour(3, 11)
	for _, keys := range []string{"", "\r-", "3", "r"} {
		for range 20 {
			tick += 7
			stage.Show(recorded().at(tick))
			p.press(keys)
			keys = ""
			if diff := term.Differs(p.console.arrange().Paint(stage.Snapshot())); diff != "" {
				t.Fatalf("at tick %d: %s", tick, diff)
			}
		}
	}
}

func TestAtEverySizeTilesStayOnTheScreenAndOffEachOthersPanes(t *testing.T) {
	stage := NewStage(Options{})
	for w := 1; w <= 260; w += 3 {
		for h := 1; h <= 80; h++ {
			v := newView(stage, Size{w, h})
			v.sheet, v.selected = sheet((w+h)%7%5), worldtest.Root
			if h%3 == 0 {
				v.sheet = noSheet
			}
			v.zoom = pick(rand.New(rand.NewPCG(uint64(w), uint64(h))), zooms)
			tiles := v.arrange().Tiles
			for i, tile := range tiles {
				if !tile.At.In(image.Rect(0, 0, w, h)) {
					t.Fatalf("%dx%d: tile %v is off the screen", w, h, tile.At)
				}
				for _, later := range tiles[i+1:] {
					if tile.Pane != nil && tile.At.Overlaps(later.At) {
						t.Fatalf("%dx%d: %T at %v lies under %v", w, h, tile.Pane, tile.At, later.At)
					}
				}
			}
		}
	}
}

var zooms = []picture.Scale{0, 0, 0, 1, 2, 3, 4, 8}

func TestTheDefaultViewHasTheWholeTownTheCardsAndTheLog(t *testing.T) {
	stage := NewStage(Options{})
	stage.Show(&world.Snapshot{State: recorded().snaps[0].State})
	for w := 44; w <= 260; w++ {
		for h := 19; h <= 80; h++ {
			v := newView(stage, Size{w, h})
			p := v.plan()
			if p.follows || p.shot.Scale != p.wholeScale(p.body.Size()) || p.town.Size() != image.Pt(p.shot.Cols, p.shot.Rows) ||
				p.cards.Empty() || p.log.Dy() < 3 {
				t.Fatalf("%dx%d: %+v", w, h, p)
			}
		}
	}
}
