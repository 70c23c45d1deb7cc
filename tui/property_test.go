package tui

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"grokbox/tui/grid"
	"grokbox/tui/internal/emulator"
	"grokbox/tui/mosaic"
	"grokbox/tui/terminal"
	"grokbox/world"
)

var anyKey = []string{
	"\r", esc, "\t", shiftTab, "1", "2", "3", "4", "w", "/", "r", "h", "a", "?", "f", "m", "p", "c", "+", "+", "-", "0",
	up, up, down, pageUp, pageDown, home, end, "\x0c", "d", left,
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
	studio  *Studio
	town    *recording
	tick    world.Tick
	edition int64
	dress   func(*world.Snapshot) *world.Snapshot
	puppets []*puppet
	terms   []emulator.Terminal
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

func (s *show) advance(by world.Tick) {
	s.tick = min(s.tick+by, s.town.last().Tick)
	snap := *s.dress(s.town.at(s.tick))
	snap.Edition, snap.Viewers = s.edition, int(s.tick/40%3)
	s.studio.Show(&snap)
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
		if p.draw(); n < 80 {
			if diff := term.Differs(p.fresh()); diff != "" {
				t.Fatalf("viewer %d at tick %d: %s", i, s.tick, diff)
			}
		}
	}
}

func TestAfterAnyKeysResizesAndSkippedFramesTheScreenEqualsAFreshPaint(t *testing.T) {
	passing, directory := stored(t, populous(t), 1)
	seeds := uint64(3)
	if os.Getenv("GROKBOX_SOAK") != "" {
		seeds = 400
	}
	for seed := range seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			s := show{random: rand.New(rand.NewPCG(seed, 5)), town: []*recording{recorded(), crowded(), passing}[seed%3]}
			s.studio = NewStudio(Options{History: s.town, Directory: directory, Invite: "ssh grokbox.fun"})
			s.dress = []func(*world.Snapshot) *world.Snapshot{awkward, func(s *world.Snapshot) *world.Snapshot { return s }}[seed%2]
			s.advance(world.Opening + world.Tick(s.random.IntN(len(s.town.snaps)/2)))
			for range 3 {
				size := pick(s.random, anySize)
				term := emulator.New(size.W, size.H)
				defer term.Close()
				_, _ = term.WriteString(terminal.Enter)
				s.terms = append(s.terms, term)
				s.puppets = append(s.puppets, newPuppet(t, s.studio, Visit{Out: term, Term: trueColorTerm, Size: size}))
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
	passing, _ := stored(t, populous(t), 1)
	for _, town := range []*recording{recorded(), crowded(), passing} {
		studio, tick, painted := NewStudio(Options{}), hour(1, 13), &mirror{}
		p := newPuppet(t, studio, Visit{Out: io.Discard, Term: trueColorTerm, Size: Size{130, 44}})
		for _, keys := range []string{"", "\r", "3", esc + esc + "r", "a", "/"} {
			for range 30 {
				tick += 7
				studio.Show(town.at(tick))
				p.press(keys)
				keys = ""
				if stale := painted.stale(p.seat.drawn, studio.Snapshot()); stale != nil {
					t.Fatalf("%s at %s: the stamp of %T missed a change", studio.Snapshot().Setting.Name, tick.Clock(), stale)
				}
			}
		}
	}
}

// mirror remembers what each pane looked like under its last stamp.
type mirror map[mosaic.Pane]struct {
	stamp mosaic.Stamp
	words string
}

func (m *mirror) stale(a *arrangement, snap *world.Snapshot) mosaic.Pane {
	a.of.studio.pages.forget()
	for _, tile := range a.Tiles {
		if _, animated := tile.Pane.(townPane); tile.Pane == nil || animated {
			continue
		}
		g := grid.New(tile.At.Dx(), tile.At.Dy())
		tile.Pane.Paint(g, a.Look, snap)
		seen, known := (*m)[tile.Pane]
		stamp, words := tile.Pane.Stamp(snap), fmt.Sprint(tile.At.Size(), "\n", g)
		if size, _, _ := strings.Cut(words, "\n"); known && strings.HasPrefix(seen.words, size) && seen.stamp == stamp && seen.words != words {
			return tile.Pane
		}
		seen.stamp, seen.words = stamp, words
		(*m)[tile.Pane] = seen
	}
	return nil
}
