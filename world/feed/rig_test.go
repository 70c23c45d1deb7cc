package feed_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/netip"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"grokbox/world"
	"grokbox/world/feed"
	"grokbox/world/rules"
	"grokbox/world/towns"
)

// town is an origin whose ticks the test drives.
type town struct {
	feed.History // of which only Log is asked

	*feed.Origin
	rules *rules.Town
	shown *world.Snapshot
	stop  func()

	mu      sync.Mutex
	entries []world.Entry
	asked   int
	banned  []netip.Prefix
}

func link(url string) feed.Link {
	return feed.Link{URL: url, Subject: "grokbox", Logger: slog.New(slog.DiscardHandler)}
}

func newTown(tb testing.TB, link feed.Link) *town {
	t := &town{rules: rules.New(towns.Grokbox(), 1, rules.Settings{}), shown: &world.Snapshot{State: &world.State{}, Live: true}}
	t.start(tb, link)
	return t
}

// start runs a new origin, as a restarted daemon does.
func (t *town) start(tb testing.TB, link feed.Link) {
	tb.Helper()
	origin, err := feed.NewOrigin(link, t, t.bans)
	if err != nil {
		tb.Fatal(err)
	}
	t.Origin, t.shown, t.stop = origin, world.Strikes{}.Snapshot(t.shown), sync.OnceFunc(func() { _ = origin.Close() })
	tb.Cleanup(t.stop)
}

// live runs the rules for some ticks, and publishes them as one.
func (t *town) live(ticks int) {
	var events []world.Event
	for range ticks {
		stepped, cues := t.rules.Step()
		events = append(events, stepped...)
		for _, cue := range cues {
			t.rules.Answer(cue.ID, world.Turn{Say: fmt.Sprintf("This is line number %d of the day.", cue.ID), Subject: cue.Subject})
		}
	}
	t.mu.Lock()
	for _, event := range events {
		if entry, ok := event.Entry(); ok {
			t.entries = append(t.entries, entry)
		}
	}
	t.mu.Unlock()
	t.shown = t.shown.Next(t.rules.Now(), events)
	t.Publish(t.shown)
}

func (t *town) Log(_ context.Context, query world.LogQuery) ([]world.Entry, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.asked++
	var found []world.Entry
	for _, entry := range t.entries {
		if query.Matcher()(entry) {
			found = append(found, entry)
		}
	}
	if query.After != 0 {
		return found[:min(len(found), query.Limit)], nil
	}
	return found[max(len(found)-query.Limit, 0):], nil
}

func (t *town) bans() []netip.Prefix {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.banned
}

// screen is a relay and the last thing that it showed.
type screen struct {
	*feed.Relay
	shown atomic.Pointer[world.Snapshot]
	stop  func()
}

func newScreen(tb testing.TB, link feed.Link, viewers int) *screen {
	tb.Helper()
	relay, err := feed.NewRelay(link)
	if err != nil {
		tb.Fatal(err)
	}
	s := &screen{Relay: relay}
	s.stop = background(tb, func(ctx context.Context) {
		relay.Run(ctx, s.shown.Store, func() int { return viewers }, func() int { return viewers / 2 })
	})
	return s
}

// agree keeps the town going until every screen shows just what the origin does.
func (t *town) agree(tb testing.TB, screens ...*screen) {
	tb.Helper()
	eventually(tb, "the relays show the origin's picture", func() bool {
		t.live(7)
		want := asJSON(t.shown)
		for range 20 {
			same := 0
			for _, s := range screens {
				if shown := s.shown.Load(); shown != nil && shown.Tick == t.shown.Tick && asJSON(shown) == want {
					same++
				}
			}
			if same == len(screens) {
				return true
			}
			time.Sleep(5 * time.Millisecond)
		}
		return false
	})
}

func asJSON(snapshot *world.Snapshot) string {
	same := *snapshot
	same.Edition = 0 // each relay counts its own
	text, _ := json.Marshal(same)
	return string(text)
}

func background(tb testing.TB, run func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(tb.Context())
	var running sync.WaitGroup
	running.Go(func() { run(ctx) })
	stop = func() { cancel(); running.Wait() }
	tb.Cleanup(stop)
	return stop
}

func eventually(tb testing.TB, what string, holds func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatalf("gave up waiting until %s", what)
		}
	}
}

// logbook is a log that a test can read while it is written.
type logbook struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (l *logbook) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *logbook) holds(text string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return strings.Contains(strings.ToLower(l.text.String()), text)
}

func logged(link feed.Link) (feed.Link, *logbook) {
	book := &logbook{}
	link.Logger = slog.New(slog.NewTextHandler(book, nil))
	return link, book
}
