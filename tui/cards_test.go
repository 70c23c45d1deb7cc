package tui

import (
	"image"
	"strings"
	"testing"

	"grokbox/tui/text"
	"grokbox/world"
)

func (p *puppet) cards() string { return p.fresh().Sub(p.console.plan().cards).String() }

// click presses on some words, wherever in an area they first are.
func (p *puppet) click(area image.Rectangle, words string) {
	p.t.Helper()
	for y, row := range strings.Split(p.fresh().Sub(area).String(), "\n") {
		if before, _, found := strings.Cut(row, words); found {
			p.press(mouse(leftButton, area.Min.X+text.Line{text.Plain(before)}.Width(), area.Min.Y+y))
			return
		}
	}
	p.t.Fatalf("%q is not there to click:\n%s", words, p.fresh())
}

func TestNoIntentIsCutOff(t *testing.T) {
	for _, size := range []Size{usual, {120, 30}, {120, 36}, {160, 48}} {
		studio, p := watching(t, Options{}, recorded().snaps[0], size)
		for tick := hour(2, 0); tick < hour(3, 0); tick += 240 {
			snap := recorded().at(tick)
			studio.Show(snap)
			screen := p.fresh()
			for i, card := range cardRects(p.console.plan().cards, len(snap.Stage)) {
				words := strings.ToLower(strings.Join(strings.Fields(screen.Sub(card).String()), " "))
				if want := doing(snap, &snap.Stage[i].Body); !strings.Contains(words, strings.ToLower(want)) {
					t.Fatalf("%v: %q is not on its card:\n%s", size, want, screen.Sub(card))
				}
			}
		}
	}
}

func TestACardNamesNoPlaceThatItsPersonHasYetToReach(t *testing.T) {
	for _, snap := range recorded().snaps[:2*world.TicksPerDay] {
		for _, p := range snap.Stage {
			site, tile := snap.Site(p.Body.Place), p.Body.Walk.Tile(snap.Tick)
			near := site.Holds(tile) || snap.Where(&p.Body, snap.Tick) == site || !p.Body.Walk.Moving(snap.Tick)
			if words := doing(snap, &p.Body); strings.HasSuffix(words, site.At) && !near && !site.Round() {
				t.Fatalf("%s is %s, and the card says %q", p.Name, snap.Where(&p.Body, snap.Tick).At, words)
			}
		}
	}
}

func TestWithTwentyFiveTheCardsFollowThePictureAndNameTheRest(t *testing.T) {
	for _, size := range []Size{usual, {120, 30}} {
		snap := crowded().at(hour(2, 12))
		studio, p := watching(t, Options{}, snap, size)
		pictured := studio.lineupOf(snap).talks[0].members
		for _, who := range pictured {
			if name := text.ShortName(snap.State, who, 6).Text; !strings.Contains(p.cards(), strings.TrimSuffix(name, "…")) {
				t.Errorf("%s is in the picture and has no card:\n%s", who, p.cards())
			}
		}
		p.shows("22 more:", "/ all")
		rest := studio.lineupOf(snap).people[3]
		if p.click(p.console.plan().cards, rest.Name+","); p.console.selected != rest.Key || p.console.panel != mindPanel {
			t.Errorf("a click on %s chose %q", rest.Name, p.console.selected)
		}
		if p.press(esc); !strings.Contains(strings.Split(p.cards(), "\n")[0], rest.Name) {
			t.Errorf("the selected person has not got the first card:\n%s", p.cards())
		}
	}
}

func TestTabAndNumbersReachAllTwentyFive(t *testing.T) {
	snap := crowded().at(hour(2, 12))
	_, p := watching(t, Options{}, snap, usual)
	var met world.Group
	for range world.MaxStage {
		p.press("\t")
		p.shows("Memories (")
		met = met.With(p.console.selected)
	}
	if len(met) != world.MaxStage {
		t.Errorf("Tab reached only %v", met)
	}
	for keys, want := range map[string]int{"7": 7, "20": 20, "25": 25, "26": 6, "123": 3} {
		p.typeOut(keys)
		if p.now = p.now.Add(typingPause); p.console.selected != snap.Stage[want-1].Key {
			t.Errorf("%s chose %s", keys, p.console.selected)
		}
	}
	if p.press("15"); p.console.selected != snap.Stage[4].Key {
		t.Errorf("two digits with a pause between chose %s", p.console.selected)
	}
}

func TestAMindOpensOnItsMemories(t *testing.T) {
	for _, snap := range []*world.Snapshot{recorded().last(), crowded().last()} {
		_, p := watching(t, Options{}, snap, Size{120, 36})
		for range snap.Stage {
			p.press("\t")
			latest, _ := notable(snap.Person(p.console.selected).Mind.Memories)
			p.shows(latest[len(latest)-1].Tick.Clock() + " " + strings.Fields(latest[len(latest)-1].Text)[0])
		}
	}
}
