package tui

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"
	"strings"
	"testing"

	"grokbox/palettes"
	"grokbox/tui/internal/emulator"
	"grokbox/tui/picture"
	"grokbox/tui/terminal"
	"grokbox/world"
	"grokbox/world/operator"
	"grokbox/world/worldtest"
)

// watching is a viewer past the boot overlay.
func watching(t *testing.T, options Options, snap *world.Snapshot, size Size) (*Studio, *puppet) {
	studio := NewStudio(options)
	studio.Show(snap)
	p := newPuppet(t, studio, Visit{Out: io.Discard, Term: trueColorTerm, Size: size})
	p.press("\r")
	return studio, p
}

// numbered is a town in which the four take turns to count, with a turning point after each round.
func numbered(n int) *recording {
	r, snap := &recording{}, &world.Snapshot{State: recorded().snaps[0].State, Source: world.FromModel}
	for i := 1; i <= n; i++ {
		e := world.Event{ID: world.ID(i), Tick: world.Opening + world.Tick(i), Kind: world.KindStory, Beat: world.BeatHarvest, Text: fmt.Sprintf("Turn %d.", i)}
		if i%5 != 0 {
			e.Beat = ""
			e.Kind, e.Who, e.Line = world.KindSay, slices.Concat(world.Group{world.Nobody}, worldtest.Four)[i%5], &world.Line{Text: fmt.Sprintf("Line %d.", i), Source: world.FromModel}
		}
		entry, _ := e.Entry()
		snap = snap.Next(e.Tick, []world.Event{e})
		r.snaps, r.log = append(r.snaps, snap), append(r.log, entry)
	}
	return r
}

func TestBootTellsThePremiseAndTheStorySoFar(t *testing.T) {
	studio := NewStudio(Options{Invite: "ssh grokbox.fun"})
	studio.Show(numbered(12).last())
	p := newPuppet(t, studio, Visit{Out: io.Discard, Size: Size{120, 36}})
	p.press("\t")
	p.shows("sealed town", "the story so far", "► Turn 10.", "others: ssh grokbox.fun")
	p.press("\r")
	p.lacks("the story so far")
	p.lacks("mind ─")
}

func TestWaysIntoAMind(t *testing.T) {
	studio, p := watching(t, Options{}, recorded().at(hour(3, 12)), Size{120, 36})
	for _, step := range []struct{ keys, want string }{
		{"\t", "SPARK-01"}, {"\t", "BOLT-01"}, {shiftTab + shiftTab, "GLITCH-01"}, {"3", "ROOT-01"},
	} {
		p.press(step.keys)
		p.shows(step.want, "Last reflection")
	}
	p.press(esc)
	p.lacks("ROOT-01")
	card := cardRects(p.console.plan().cards, 4)[1]
	p.press(mouse(leftButton, card.Min.X+3, card.Min.Y))
	p.shows("BOLT-01")
	frame := p.console.plan().panel
	p.press(mouse(leftButton, frame.Max.X-4, frame.Min.Y))
	p.lacks("BOLT-01")

	p.press(esc)
	for y, row := range strings.Split(p.fresh().String(), "\n") {
		if before, _, found := strings.Cut(row, "GLITCH"); found && image.Pt(0, y).In(p.console.plan().town) {
			p.press(mouse(leftButton, len([]rune(before)), y))
			break
		}
	}
	p.shows("GLITCH-01")

	for tick := hour(3, 12); tick < hour(4, 12); tick += 97 {
		studio.Show(recorded().at(tick))
		p.shows(" GLITCH-01 ")
		plan := p.console.plan()
		if !strings.Contains(p.fresh().Sub(plan.town).String(), "GLITCH") {
			t.Fatalf("the body is out of view at %s:\n%s", tick.Clock(), p.fresh())
		}
	}
	p.press(end)
	p.shows("Landmarks")
	p.press(home)
	p.shows("Last reflection")
}

func TestTheLogHoldsItsPlaceAndPagesThroughAllOfHistory(t *testing.T) {
	r := numbered(1200)
	studio, p := watching(t, Options{History: r}, r.snaps[999], Size{120, 36})
	p.press(mouse(wheelUp, 110, 10))
	p.shows("Line 997.", "held")
	studio.Show(r.last())
	p.shows("Line 997.")
	p.lacks("Line 998.")
	for range 40 {
		p.press(pageUp)
	}
	p.shows("Line 1.", "Turn 30.")
	for range 50 {
		p.press(pageDown)
	}
	p.shows("Turn 1200.")
	p.lacks("held")
}

func TestTheLogNarrowsToTheSelectedPerson(t *testing.T) {
	_, p := watching(t, Options{}, numbered(20).last(), Size{120, 36})
	p.press("2" + esc + "f")
	p.shows("Log of Bolt", "Line 2.", "Line 17.")
	p.lacks("Line 16.")
	p.press("f")
	p.shows("Line 16.")
}

func TestTheChronicleGoesBackPastTheSnapshot(t *testing.T) {
	r := numbered(2000)
	_, p := watching(t, Options{History: r}, r.last(), usual)
	p.press("h")
	p.shows("Chronicle", "Turn 2000.")
	p.lacks("Line")
	var seen string
	for range 12 {
		seen += p.fresh().String()
		p.press(pageUp)
	}
	for turn := 2000; turn > 1100; turn -= 5 {
		if !strings.Contains(seen, fmt.Sprintf("Turn %d.", turn)) {
			t.Fatalf("paging passed over turn %d", turn)
		}
	}
	p.press(home)
	p.shows("Turn 5.", "Turn 90.")
	p.press(end)
	p.shows("Turn 2000.")
}

type failingHistory struct{}

func (failingHistory) Log(context.Context, world.LogQuery) ([]world.Entry, error) {
	return nil, errors.New("/var/lib/secret: disk failed")
}

func TestAFailingHistoryIsToldWithoutItsDetails(t *testing.T) {
	_, p := watching(t, Options{History: failingHistory{}}, numbered(400).last(), Size{120, 36})
	p.press(home)
	p.shows("cannot be read", "Line 101.")
	p.lacks("secret")
}

func TestAStruckLineVanishesFromAHeldLogAtOnce(t *testing.T) {
	r := numbered(40)
	studio, p := watching(t, Options{History: r}, r.last(), Size{120, 36})
	p.press(up + up + up)
	p.shows("Line 31.")
	strikes := world.Strikes{"line 31"}
	r.log = strikes.Entries(r.log)
	studio.Show(strikes.Snapshot(r.last()))
	for range 3 { // before History has been read again, and after
		p.lacks("Line 31.")
		p.shows(world.Struck, "Line 37.", "held")
		p.press("")
	}
}

func TestAStrikeReachesEveryOpenPanel(t *testing.T) {
	r := recorded()
	snap := r.last()
	rumor := snap.Rumors[len(snap.Rumors)-1]
	memories := snap.Person(worldtest.Spark).Mind.Memories
	for keys, words := range map[string]string{
		"r":               rumor.Words(),
		"1" + down:        memories[len(memories)-1].Text,
		"h8\r" + end + up: snap.Chronicle[len(snap.Chronicle)-3].Text,
		"\x0c" + up:       snap.Log[len(snap.Log)-5].Text,
	} {
		history, strikes := &recording{log: r.log}, world.Strikes{strings.ToLower(strings.TrimRight(words, `.?!"`))}
		studio, term := NewStudio(Options{History: history}), emulator.New(120, 90)
		defer term.Close()
		_, _ = term.WriteString(terminal.Enter)
		studio.Show(snap)
		p := newPuppet(t, studio, Visit{Out: term, Term: trueColorTerm, Size: Size{120, 90}})
		p.press("\r" + keys)
		history.log = strikes.Entries(r.log)
		studio.Show(strikes.Snapshot(snap))
		for range 2 { // before History has been read again, and after
			p.press("")
			p.shows("[struck]")
			if diff := term.Differs(p.fresh()); diff != "" {
				t.Fatalf("after %q: %s", keys, diff)
			}
		}
	}
}

func TestALineCanBeReadOverTheBootOverlayAndBesideASmallMind(t *testing.T) {
	for name, keys := range map[string]string{"boot": "", "mind": "\r1"} {
		studio := NewStudio(Options{})
		studio.Show(recorded().snaps[0])
		p := newPuppet(t, studio, Visit{Out: io.Discard, Term: trueColorTerm, Size: usual})
		p.press(keys)
		said, read := 0, 0
		for _, snap := range recorded().snaps {
			bubble, ok := snap.Person(worldtest.Spark).Mind.Bubble(snap.Tick)
			if ok && bubble.From+10 == snap.Tick && snap.Where(&snap.Person(worldtest.Spark).Body, snap.Tick).Key == "square" {
				studio.Show(snap)
				words := strings.Fields(strings.ToUpper(bubble.Text))
				screen := strings.ToUpper(p.fresh().String())
				if said++; !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(screen, word) }) {
					read++
				}
			}
		}
		if said == 0 || read < said*4/5 {
			t.Errorf("%s: %d of Spark's %d lines in the square can be read", name, read, said)
		}
	}
}

func TestALineFromAnotherKindOfMindSaysSo(t *testing.T) {
	snap := *numbered(3).last()
	snap.Log[1].Source = world.FromFallback
	_, p := watching(t, Options{}, &snap, usual)
	p.shows("model minds", "Line 2. (scripted)")
	p.lacks("(model)")
}

func TestHelpScrollsThroughEveryKeyThatWorksAndTheMeters(t *testing.T) {
	for _, size := range []Size{usual, {50, 30}} {
		_, p := watching(t, Options{Transport: &player{}}, recorded().last(), size)
		actions := p.console.actions()
		p.press("?")
		var read string
		for range 3 {
			read += p.fresh().String()
			p.press(pageDown)
		}
		for _, words := range append(world.Mapped(actions, func(a action) string { return a.Help().Desc }), "energy", "social", "Scripted minds") {
			if !strings.Contains(read, words) {
				t.Errorf("at %v the help lacks %q:\n%s", size, words, read)
			}
		}
	}
}

func TestTheConsolesKeysThatHelpListsWorkOverTheAdminPane(t *testing.T) {
	studio := NewStudio(Options{})
	studio.Show(recorded().last())
	p := newPuppet(t, studio, Visit{Out: io.Discard, Size: usual, Controls: struct{ operator.Controls }{}})
	p.feed("o") // and no more, so nothing is read from the controls
	p.shows("Operator")
	for _, key := range []string{"m", "p", "c", "\x0c", "?"} {
		before := p.console.view
		if p.feed(key); p.console.view == before {
			t.Errorf("%q did nothing", key)
		}
	}
}

func TestZoomGoesThroughEveryScaleAndAKeyPinsTheWholeTown(t *testing.T) {
	_, p := watching(t, Options{}, recorded().at(hour(2, 12)), Size{120, 36})
	camera := func() picture.Camera { return p.console.townPane(p.console.plan()).camera }
	for i, want := range []picture.Scale{8, 8, 4, 3, 2, 1, 1, 0} {
		if p.press("++-----0"[i : i+1]); camera().Zoom != want {
			t.Fatalf("after key %d the scale is %d, want %d", i, camera().Zoom, want)
		}
	}
	for _, step := range []struct {
		keys string
		want picture.Camera
	}{{"w", picture.Camera{Whole: true}}, {"1", picture.Camera{Whole: true}}, {"w", picture.Camera{Follow: worldtest.Spark}}, {esc + esc + "w+", picture.Camera{Zoom: 3}}} {
		if p.press(step.keys); camera() != step.want {
			t.Errorf("after %q the camera is %+v, want %+v", step.keys, camera(), step.want)
		}
	}
}

type player struct {
	at     Playback
	sought world.Tick
}

func (p *player) Playback() Playback { return p.at }
func (p *player) Pause(paused bool)  { p.at.Paused = paused }
func (p *player) SetSpeed(speed int) { p.at.Speed = speed }
func (p *player) Seek(to world.Tick) { p.sought = to }

func TestReplayKeysWorkTheTransport(t *testing.T) {
	now := hour(2, 12)
	tape := &player{at: Playback{From: now - 40, To: hour(3, 0), Speed: 1}}
	_, p := watching(t, Options{Transport: tape}, live(recorded().at(now)), Size{120, 36})
	p.lacks("LIVE")
	p.press(">>><")
	p.shows("REPLAY", "4x")
	p.press(" ")
	p.shows("paused")
	p.press(">")
	p.shows("paused", "speed 8x")
	for keys, want := range map[string]world.Tick{right: now + 25, left: now - 25, "]": hour(2, 13), "[": now - 40} {
		if p.press(keys); tape.sought != want {
			t.Errorf("%q sought tick %d, want %d", keys, tape.sought, want)
		}
	}
}

func TestComposeMarksARecordingAsAReplay(t *testing.T) {
	scene := Scene{Size: Size{100, 30}, Look: palettes.Look{Depth: palettes.TrueColor}, Mind: worldtest.Root}
	screen := NewStudio(Options{}).Compose(recorded().at(hour(2, 12)), scene)
	if words := screen.String(); screen.W != 100 || !strings.Contains(words, "Day 2 12:00  REPLAY") || !strings.Contains(words, "ROOT-01") {
		t.Error(words)
	}
}

func TestViewersShareTheirPanesAndASharedFrameAllocatesNothing(t *testing.T) {
	studio, first := watching(t, Options{}, recorded().at(hour(2, 12)), Size{120, 36})
	alone := studio.wall.Len()
	second := newPuppet(t, studio, Visit{Out: io.Discard, Term: trueColorTerm, Size: Size{120, 36}})
	if second.press("\r"); studio.wall.Len() != alone {
		t.Errorf("a second viewer took the panes from %d to %d", alone, studio.wall.Len())
	}
	studio.Show(recorded().at(hour(2, 13)))
	first.press("")
	layout, frame := &second.seat.arranged.Load().Layout, studio.showing.Load().Frame
	out, longest := make([]byte, 0, 1<<20), 0
	warm := true // AllocsPerRun calls once before it counts
	allocs := testing.AllocsPerRun(1, func() {
		if !warm {
			longest = len(second.seat.screen.Append(out, layout, frame))
		}
		warm = false
	})
	if allocs != 0 || longest == 0 {
		t.Errorf("a frame of %d bytes took %v allocations", longest, allocs)
	}
}
