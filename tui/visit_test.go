package tui

import (
	"bytes"
	"context"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"grokbox/palettes"
	"grokbox/tui/internal/emulator"
	"grokbox/tui/terminal"
	"grokbox/world"
	"grokbox/world/share"
	"grokbox/world/worldtest"
)

// guest is a whole visit in a synctest bubble, which also fails a test that leaves a goroutine behind.
type guest struct {
	t       *testing.T
	keys    *io.PipeWriter
	resizes chan Size
	stop    context.CancelCauseFunc
	result  chan error

	mu     sync.Mutex
	term   emulator.Terminal
	writes [][]byte
	stall  chan struct{} // if not nil, a Write waits for it to close
}

func arrive(t *testing.T, studio *Studio, term string, size Size, env ...string) *guest {
	in, keys := io.Pipe()
	ctx, stop := context.WithCancelCause(t.Context())
	g := &guest{t: t, keys: keys, resizes: make(chan Size), stop: stop, result: make(chan error, 1), term: emulator.New(80, 24)}
	done := make(chan struct{})
	go func() {
		defer close(done)
		g.result <- studio.Watch(ctx, Visit{In: in, Out: g, Term: term, Env: env, Size: size, Resizes: g.resizes})
	}()
	t.Cleanup(func() {
		_ = keys.Close()
		<-done
		g.term.Close()
	})
	synctest.Wait()
	return g
}

func (g *guest) Write(p []byte) (int, error) {
	g.mu.Lock()
	stall := g.stall
	g.mu.Unlock()
	if stall != nil {
		<-stall
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.writes = append(g.writes, slices.Clone(p))
	return g.term.Write(p)
}

func (g *guest) press(input string) {
	_, _ = io.WriteString(g.keys, input)
	synctest.Wait()
}

// received is the writes since it was last called.
func (g *guest) received() (writes [][]byte) {
	synctest.Wait()
	g.mu.Lock()
	defer g.mu.Unlock()
	writes, g.writes = g.writes, nil
	return writes
}

func (g *guest) output() string { return string(bytes.Join(g.received(), nil)) }

func (g *guest) shows(text string) {
	g.t.Helper()
	synctest.Wait()
	g.mu.Lock()
	defer g.mu.Unlock()
	if screen := g.term.String(); !strings.Contains(screen, text) {
		g.t.Fatalf("%q is not on the screen:\n%s", text, screen)
	}
}

func (g *guest) gone() bool { synctest.Wait(); return len(g.result) > 0 }

func inBubble(t *testing.T, test func(*testing.T, *Studio)) {
	noon := recorded().at(hour(2, 12))
	synctest.Test(t, func(t *testing.T) {
		studio := NewStudio(Options{})
		studio.Show(noon)
		test(t, studio)
	})
}

var usual = Size{80, 24}

func TestHoweverAVisitEndsTheTerminalIsRestored(t *testing.T) {
	for name, c := range map[string]struct {
		end     func(*guest)
		goodbye string
	}{
		"q":             {func(g *guest) { g.press("q") }, ""},
		"Caps Lock":     {func(g *guest) { g.press("Q"); time.Sleep(time.Second) }, ""},
		"ctrl+c":        {func(g *guest) { g.press("\r?\x03") }, ""},
		"hang-up":       {func(g *guest) { g.stop(nil) }, ""},
		"a server stop": {func(g *guest) { g.stop(errors.New("back\x1b[2J soon")) }, "back soon\r\n"},
	} {
		t.Run(name, func(t *testing.T) {
			inBubble(t, func(t *testing.T, studio *Studio) {
				g := arrive(t, studio, trueColorTerm, usual)
				g.shows("WATCH")
				if c.end(g); !g.gone() || <-g.result != nil {
					t.Fatal("the visit did not end cleanly")
				}
				if out := g.output(); !strings.HasPrefix(out, terminal.Enter) || !strings.HasSuffix(out, terminal.Leave+c.goodbye) {
					t.Errorf("the output ends %q", out[len(out)-80:])
				}
				if g.term.IsAltScreen() || studio.wall.Len() != 0 || len(studio.seating.rows[0].seats) != 0 {
					t.Errorf("left behind: alternate screen %v, %d panes", g.term.IsAltScreen(), studio.wall.Len())
				}
			})
		})
	}
}

func TestTheLastToLeaveFreesWhatWasKeptForTheAudience(t *testing.T) {
	inBubble(t, func(t *testing.T, studio *Studio) {
		first, last := arrive(t, studio, trueColorTerm, usual), arrive(t, studio, trueColorTerm, usual)
		last.press("\rr")
		if first.press("q"); len(studio.pages.pages) == 0 {
			t.Error("a page was dropped while it was being read")
		}
		if last.press("q"); len(studio.pages.pages) != 0 {
			t.Error("a page was kept for nobody")
		}
	})
}

func TestAFrameIsOneWriteAndAStillTownIsNone(t *testing.T) {
	inBubble(t, func(t *testing.T, studio *Studio) {
		g := arrive(t, studio, trueColorTerm, usual)
		if first := g.received(); len(first) != 1 {
			t.Errorf("the first frame took %d writes", len(first))
		}
		studio.Show(recorded().at(hour(2, 13)))
		if n := len(g.received()); n != 1 {
			t.Errorf("a frame took %d writes", n)
		}
		studio.Show(recorded().at(hour(2, 13)))
		g.press("z")
		time.Sleep(time.Minute)
		if out := g.output(); out != "" {
			t.Errorf("with nothing changed, %q was sent", out)
		}
	})
}

func TestAStalledViewerDelaysNobodyAndSkipsToThePresent(t *testing.T) {
	inBubble(t, func(t *testing.T, studio *Studio) {
		slow, quick := arrive(t, studio, trueColorTerm, usual), arrive(t, studio, trueColorTerm, usual)
		slow.press("\r")
		quick.press("\r")
		slow.received()
		slow.stall = make(chan struct{})
		for tick := hour(2, 12); tick <= hour(2, 13); tick++ {
			studio.Show(live(recorded().at(tick)))
			synctest.Wait()
		}
		quick.shows("13:00")
		close(slow.stall)
		if n := len(slow.received()); n != 2 {
			t.Errorf("the stalled viewer got %d writes, want the one that stalled and the present", n)
		}
		if diff := slow.term.Differs(studio.Compose(studio.Snapshot(), Scene{Look: palettes.Look{Depth: palettes.TrueColor}})); diff != "" {
			t.Error(diff)
		}
	})
}

func TestTrueColorIsAskedForWithoutDelayingThePicture(t *testing.T) {
	const rgb = "\x1b[38;2;"
	for name, c := range map[string]struct {
		answer string
		want   bool
	}{
		"the colour read back":    {"\x1bP1$r0;48:2::1:2:3m\x1b\\", true},
		"a rounded colour":        {"\x1bP1$r0;48;5;16m\x1b\\", false},
		"the RGB capability":      {"\x1bP1+r524742=38\x1b\\", true},
		"no such capability":      {"\x1bP0+r524742\x1b\\", false},
		"a name":                  {"\x1bP>|tmux 3.3a\x1b\\", true},
		"after the viewer's word": {"cc\x1bP>|tmux 3.3a\x1b\\", false},
	} {
		t.Run(name, func(t *testing.T) {
			inBubble(t, func(t *testing.T, studio *Studio) {
				g := arrive(t, studio, "xterm-256color", usual)
				g.shows("WATCH")
				if first := g.output(); !strings.Contains(first, terminal.AskTrueColor) || strings.Contains(first, rgb) {
					t.Error("the first frame should ask, and use 256 colours")
				}
				g.press(c.answer + "\x1b[?62c")
				if got := strings.Contains(g.output(), rgb); got != c.want {
					t.Errorf("truecolor is %v", got)
				}
			})
		})
	}
}

func TestAQuickExitWaitsForTheAnswerSoThatItMissesThePrompt(t *testing.T) {
	inBubble(t, func(t *testing.T, studio *Studio) {
		answering, silent := arrive(t, studio, "xterm", usual), arrive(t, studio, "xterm", usual)
		answering.press("q")
		silent.press("q")
		if answering.gone() || silent.gone() {
			t.Fatal("a visit ended with a question open")
		}
		if answering.press("\x1b[?1;2c"); !answering.gone() {
			t.Error("the visit went on after the answer")
		}
		if time.Sleep(answerWait); !silent.gone() {
			t.Error("the visit waits for ever on a terminal that does not answer")
		}
	})
}

func TestAWheelStillTurningAtExitMissesThePrompt(t *testing.T) {
	inBubble(t, func(t *testing.T, studio *Studio) {
		g := arrive(t, studio, trueColorTerm, usual)
		g.press(mouse(wheelUp, 5, 5) + "q")
		if g.press(mouse(wheelUp, 5, 5)); g.gone() || !strings.HasSuffix(g.output(), terminal.Leave+terminal.AskAnything) {
			t.Fatal("the visit did not wait for the reports on their way")
		}
		if g.press("\x1b[?1;2c"); !g.gone() {
			t.Error("the visit went on after the answer")
		}
	})
}

func TestAnEarlyViewerIsToldToWaitAndThenSeesTheTown(t *testing.T) {
	noon := recorded().at(hour(2, 12))
	synctest.Test(t, func(t *testing.T) {
		studio := NewStudio(Options{})
		g := arrive(t, studio, trueColorTerm, usual)
		g.shows("Waiting for the town")
		studio.Show(noon)
		g.shows("Day 2, the story so far")
	})
}

func TestNoColorSendsNone(t *testing.T) {
	inBubble(t, func(t *testing.T, studio *Studio) {
		g := arrive(t, studio, "xterm-256color", usual, "NO_COLOR=yes please", "COLORTERM=truecolor")
		g.press("\r")
		g.shows("Spark")
		if out := g.output(); strings.Contains(out, "8;5;") || strings.Contains(out, "8;2;") {
			t.Error("colours were sent")
		}
	})
}

func TestGNUScreenGetsNoItalics(t *testing.T) {
	inBubble(t, func(t *testing.T, studio *Studio) {
		italics := regexp.MustCompile(`\x1b\[(1;|22;)?3(;[0-9;]*)?m`)
		for term, want := range map[string]bool{"screen.xterm-256color": false, "screen": false, "xterm-256color": true} {
			g := arrive(t, studio, term, usual)
			g.press("\r/")
			studio.Show(recorded().at(studio.Snapshot().Tick + world.TicksPerDay/3))
			if got := italics.MatchString(g.output()); got != want {
				t.Errorf("italics on %s: %v", term, got)
			}
		}
	})
}

func TestTheBell(t *testing.T) {
	inBubble(t, func(t *testing.T, studio *Studio) {
		booting, muted, hearing := arrive(t, studio, "xterm", usual), arrive(t, studio, "xterm", usual), arrive(t, studio, "xterm", usual)
		muted.press("\rm")
		hearing.press("\r")
		snap := studio.Snapshot()
		for range 20 {
			time.Sleep(time.Second)
			line := world.Event{ID: snap.Last + 1, Kind: world.KindSay, Who: worldtest.Bolt, Line: &world.Line{Text: "Report.\a", Opens: true}}
			snap = snap.Next(snap.Tick+1, []world.Event{line})
			studio.Show(snap)
			synctest.Wait()
		}
		for g, want := range map[*guest]int{booting: 0, muted: 0, hearing: 3} {
			if got := strings.Count(g.output(), "\a"); got != want {
				t.Errorf("%d bells in 20 seconds of talks opening, want %d", got, want)
			}
		}
	})
}

func TestLiveIsDroppedWhileThePictureIsNotCurrent(t *testing.T) {
	inBubble(t, func(t *testing.T, studio *Studio) {
		g := arrive(t, studio, trueColorTerm, usual)
		g.shows("NO SIGNAL")
		studio.Show(live(studio.Snapshot()))
		g.shows("Day 2 12:00 ● LIVE")
		time.Sleep(staleAfter)
		g.shows("Day 2 12:00  NO SIGNAL")
		studio.Show(live(studio.Snapshot()))
		g.shows("LIVE")
	})
}

func TestAnyClaimedSizeGetsSomethingSensible(t *testing.T) {
	inBubble(t, func(t *testing.T, studio *Studio) {
		g := arrive(t, studio, trueColorTerm, Size{})
		g.shows("WATCH")
		for _, c := range []struct {
			size Size
			want string
		}{{Size{1, 1}, "…"}, {Size{20, 8}, "Needs 40x14."}, {Size{-5, -5}, "WATCH"}, {Size{65535, 65535}, "GROKBOX"}} {
			g.received()
			g.resizes <- c.size
			g.shows(c.want)
			if n := len(g.output()); n > 1<<20 {
				t.Errorf("%v took %d bytes", c.size, n)
			}
		}
	})
}

type brokenTransport struct{ player }

func (*brokenTransport) Pause(bool) { panic("broken key") }

func TestAPanicEndsOnlyItsOwnVisit(t *testing.T) {
	inBubble(t, func(t *testing.T, studio *Studio) {
		studio.options.Transport = &brokenTransport{}
		painting, typing := arrive(t, studio, trueColorTerm, usual), arrive(t, studio, trueColorTerm, usual)
		typing.press(" ")
		broken := *studio.Snapshot()
		state := *broken.State
		state.Setting = &world.Setting{Map: &world.Map{Width: 48, Height: 30}} // with no tiles
		broken.State, broken.Tick = &state, broken.Tick+1
		studio.Show(&broken)
		painting.press("+")
		for _, g := range []*guest{painting, typing} {
			if !g.gone() || <-g.result == nil || !strings.Contains(g.output(), terminal.Leave) {
				t.Error("a visit that panicked did not end with an error and a restored terminal")
			}
		}
		studio.Show(recorded().at(hour(2, 13)))
		arrive(t, studio, trueColorTerm, usual).shows("13:00")
	})
}

func TestFollowMissesNothingHoweverSlowTheReader(t *testing.T) {
	r := recorded()
	synctest.Test(t, func(t *testing.T) {
		studio := NewStudio(Options{History: r})
		studio.Show(r.at(hour(1, 13)))
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		var got []world.Entry
		for entry, err := range studio.Follow(ctx, 0) {
			if err != nil {
				t.Fatal(err)
			}
			if got = append(got, entry); len(got) == len(r.at(hour(1, 13)).Log) {
				time.AfterFunc(time.Second, func() { studio.Show(r.last()) })
				time.AfterFunc(time.Minute, stop)
			}
		}
		if len(r.log) <= world.LogTail || !slices.Equal(got, r.log) {
			t.Errorf("followed %d entries of %d", len(got), len(r.log))
		}
	})
}

// overdraw runs up a debt, and does not wait for it to be paid off.
func overdraw(ctx context.Context) {
	gone, leave := context.WithCancel(ctx)
	leave()
	_ = share.Pay(gone, time.Second)
}

func TestOnlyWhatAViewerAsksForWaitsOnTheirShare(t *testing.T) {
	inBubble(t, func(t *testing.T, studio *Studio) {
		ctx := share.NewPool(0.05).Address().Console(t.Context())
		p := newPuppet(t, studio, Visit{Out: io.Discard, Size: usual})
		waits := func() bool {
			overdraw(ctx)
			began := time.Now()
			studio.Show(studio.Snapshot().Next(studio.Snapshot().Tick+1, nil))
			p.drawOn(ctx)
			return time.Since(began) > 0
		}
		p.press("\r")
		if waits() {
			t.Error("an ordinary frame waited")
		}
		studio.Show(world.Strikes{"anything"}.Snapshot(studio.Snapshot()))
		overdraw(ctx)
		began := time.Now()
		if p.drawOn(ctx); time.Since(began) > 0 {
			t.Error("a layout that the town called for waited")
		}
		if p.feed("p"); !waits() {
			t.Error("a new palette did not wait")
		}
		p.send(Size{512, 200})
		if p.press(""); !waits() {
			t.Error("a vast frame did not wait")
		}
	})
}
