package tui

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"grokbox/world"
	"grokbox/world/share"
)

// leaving finds the first to leave the stage with some memories, and the tick at which they are gone.
func leaving(t *testing.T, r *recording) (*world.Person, world.Tick) {
	for i, snap := range r.snaps[1:] {
		for _, p := range r.snaps[i].Stage {
			if snap.Person(p.Key) == nil && len(p.Mind.Memories) > 0 {
				return p, snap.Tick
			}
		}
	}
	t.Fatal("nobody left")
	return nil, 0
}

func TestPeopleWhoComeAndGo(t *testing.T) {
	r, directory := stored(t, populous(t), 2)
	who, gone := leaving(t, r)
	latest, _ := notable(who.Mind.Memories)
	memory := latest[0].Text[:min(len(latest[0].Text), 15)]

	t.Run("a mind stays open as its body leaves, with no directory", func(t *testing.T) {
		studio, p := watching(t, Options{}, r.at(gone-1), Size{120, 36})
		p.console.readMind(who.Key)
		p.press("\x0c")
		p.lacks("off stage")
		for _, tick := range []world.Tick{gone, gone + 1} {
			studio.Show(r.at(tick))
			p.shows(who.Name+" mind", "off stage", "left on", memory)
		}
		studio.Show(world.Strikes{"anything"}.Snapshot(r.at(gone + 1))) // after which what was kept may not be shown
		p.lacks(memory)
		p.press("")
		p.shows("not in town")
		p.press("\t")
		p.lacks("off stage")
	})

	t.Run("the layout outlasts the cast", func(t *testing.T) {
		studio, p := watching(t, Options{}, r.at(gone-1), usual)
		before := p.seat.drawn
		studio.Show(r.at(gone))
		if p.draw(); p.seat.drawn != before {
			t.Error("a departure cost every viewer a new layout")
		}
	})

	t.Run("a search opens a dormant mind", func(t *testing.T) {
		_, p := watching(t, Options{Directory: directory}, r.last(), usual)
		p.press("/")
		p.shows("here, of 300", r.last().Stage[0].Name)
		p.press("accordions")
		p.shows("43 found")
		p.press("\x15")
		p.typeOut("yara 275\r") // before any answer
		p.press("")
		p.shows("Yara 275 mind", "off stage", "Mends clocks")
	})

	t.Run("a click opens a result", func(t *testing.T) {
		_, p := watching(t, Options{Directory: directory}, r.last(), usual)
		p.press("/yara")
		p.click(p.console.plan().panel, "Yara 250")
		p.press("")
		p.shows("Yara 250 mind")
	})

	t.Run("a failing directory is told without its details", func(t *testing.T) {
		_, p := watching(t, Options{Directory: failingDirectory{}}, r.last(), usual)
		p.press("/yara")
		p.shows("cannot be made")
		p.lacks("secret")
	})
}

type failingDirectory struct{ world.Directory }

func (failingDirectory) People(context.Context, world.PeopleQuery) (world.Found, error) {
	return world.Found{}, errors.New("/var/lib/secret: disk failed")
}

func TestWhatIsTypedIntoASearchIsOnlyAQuery(t *testing.T) {
	p, controls := operating(t)
	p.feed("/")
	p.typeOut("Kq?o1")
	p.burst("\x1b[200~ \x1b]0;x\aK\rq\x1b[201~", 0)
	if p.shows("/ Kq?o1 "); controls.kills > 0 || p.console.admin.Open() || p.console.panel != peoplePanel {
		t.Errorf("%d kills:\n%s", controls.kills, p.fresh())
	}
	p.burst(strings.Repeat("ab", 500), 0)
	if n := len(p.console.search.results.query); n != world.MaxSearch {
		t.Errorf("the query has %d characters", n)
	}
}

func TestASearchOfTheStageWaitsOnTheViewersShare(t *testing.T) {
	inBubble(t, func(t *testing.T, studio *Studio) {
		p := newPuppet(t, studio, Visit{Out: io.Discard, Size: usual})
		p.console.ctx = share.NewPool(0.05).Address().Console(t.Context())
		overdraw(p.console.ctx)
		began := time.Now()
		p.press("\r/farmer")
		if p.shows("1 found", "Root"); time.Since(began) == 0 {
			t.Error("it did not wait")
		}
	})
}
