package daemon_test

import (
	"context"
	"encoding/json"
	"log/slog"
	"os"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"grokbox/minds/offline/offlinetest"
	"grokbox/world"
	"grokbox/world/daemon"
	"grokbox/world/store"
	"grokbox/world/towns"
)

const (
	seed = 7
	hour = time.Duration(world.TicksPerHour) * world.TickLength
	day  = 24 * hour
)

var quiet = slog.New(slog.DiscardHandler)

// rounds is how often a fault test repeats: briefly in CI, and at length under `make soak`.
func rounds(quick, soak int) int {
	if os.Getenv("GROKBOX_SOAK") == "1" {
		return soak
	}
	return quick
}

// minds is the offline mind with a record of the calls that could have been paid for.
type minds struct {
	think func(context.Context, world.Cue) world.Turn // in place of the offline mind, if set
	free  func(world.Cue) world.Turn

	mu    sync.Mutex
	asked []world.Cue
}

func (m *minds) Think(ctx context.Context, cue world.Cue) world.Turn {
	m.mu.Lock()
	m.asked = append(m.asked, cue)
	m.mu.Unlock()
	if m.think != nil {
		return m.think(ctx, cue)
	}
	return offlinetest.Think(cue)
}

func (m *minds) ThinkFree(cue world.Cue) world.Turn {
	if m.free != nil {
		return m.free(cue)
	}
	return offlinetest.Think(cue)
}

func (m *minds) Source() world.Source { return world.FromOffline }

func (m *minds) calls() []world.Cue {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.asked)
}

// rig is a live town in a synctest bubble, with a wall clock that can be set. Whatever a test does,
// it fails if time runs backwards or an event is shown twice, out of order or unrecorded.
type rig struct {
	*daemon.Daemon
	t     *testing.T
	dir   string
	minds *minds
	store *store.Store
	stop  func() error

	mu     sync.Mutex
	offset time.Duration
	shown  *world.Snapshot
	events []world.Event
	faults []error
}

func newRig(t *testing.T, m *minds) *rig {
	return &rig{t: t, dir: t.TempDir(), minds: m, shown: &world.Snapshot{State: &world.State{}}}
}

func (r *rig) start() *rig {
	r.t.Helper()
	r.store = open(r.t, r.dir)
	var err error
	r.Daemon, err = daemon.New(r.t.Context(), daemon.Config{
		Pack: towns.Grokbox(), Store: r.store, Minds: r.minds, Logger: quiet, Publish: r.publish, Now: r.now,
		Viewers: func() int { return 3 },
		Fault:   func(err error) { r.mu.Lock(); defer r.mu.Unlock(); r.faults = append(r.faults, err) },
	})
	check(r.t, err)
	ctx, cancel := context.WithCancel(r.t.Context())
	ended := make(chan error)
	go func() { ended <- r.Run(ctx) }()
	r.stop = sync.OnceValue(func() error {
		cancel()
		defer r.store.Close() //nolint:errcheck // it may be on a disk that the test has broken
		return <-ended
	})
	r.t.Cleanup(func() { _ = r.stop() })
	return r.wait(0)
}

func (r *rig) publish(s *world.Snapshot) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if s.Tick < r.shown.Tick {
		r.t.Errorf("time ran back from tick %d to %d", r.shown.Tick, s.Tick)
	}
	if len(s.Events) > 0 {
		if s.Events[0].ID <= r.shown.Last {
			r.t.Errorf("event %d is shown after event %d", s.Events[0].ID, r.shown.Last)
		}
		if about, err := r.store.About(context.Background()); err != nil || about.Tick != s.Tick {
			r.t.Errorf("tick %d is shown while the record ends at %d (%v)", s.Tick, about.Tick, err)
		}
	}
	r.shown, r.events = s, append(r.events, s.Events...)
}

func (r *rig) now() time.Time {
	r.mu.Lock()
	defer r.mu.Unlock()
	return time.Now().Add(r.offset)
}

func (r *rig) jump(by time.Duration) *rig {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.offset += by
	return r
}

func (r *rig) wait(d time.Duration) *rig {
	time.Sleep(d)
	synctest.Wait()
	return r
}

func (r *rig) latest() *world.Snapshot {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.shown
}

// seen returns the events that have been published.
func (r *rig) seen(match func(world.Event) bool) []world.Event {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(r.events), func(e world.Event) bool { return !match(e) })
}

func (r *rig) wantLiveAt(tick world.Tick) {
	r.t.Helper()
	if s := r.latest(); s.Tick != tick || !s.Live {
		r.t.Fatalf("the town is at tick %d with Live %v, want it live at %d", s.Tick, s.Live, tick)
	}
}

// wantShownAsRecorded checks that the audience's books, folded tick by tick, are the stored ones.
func (r *rig) wantShownAsRecorded() {
	r.t.Helper()
	stored, err := r.store.Latest(r.t.Context())
	check(r.t, err)
	shown := r.latest()
	same(r.t, "books", shown.State, stored.State)
	same(r.t, "log", shown.Log, stored.Log)
}

func ticks(d time.Duration) world.Tick { return world.Tick(d / world.TickLength) }

func isLine(e world.Event) bool { return e.Kind == world.KindSay }

func open(tb testing.TB, dir string) *store.Store {
	tb.Helper()
	s, err := store.Open(tb.Context(), dir, seed)
	check(tb, err)
	tb.Cleanup(func() { _ = s.Close() })
	return s
}

func simulate(tb testing.TB, s *store.Store, days int) {
	tb.Helper()
	check(tb, daemon.Simulate(tb.Context(), daemon.Simulation{Pack: towns.Grokbox(), Store: s, Minds: offlineMinds{}, Days: days}))
}

// offlineMinds keeps no record of its calls, so it uses no memory on a long run.
type offlineMinds struct{}

func (offlineMinds) Think(_ context.Context, cue world.Cue) world.Turn { return offlinetest.Think(cue) }
func (offlineMinds) ThinkFree(cue world.Cue) world.Turn                { return offlinetest.Think(cue) }
func (offlineMinds) Source() world.Source                              { return world.FromOffline }

func recorded(t *testing.T, s *store.Store) (events []world.Event) {
	t.Helper()
	for day, err := range s.Days(t.Context(), 1, 1<<30) {
		check(t, err)
		events = append(events, day.Events...)
	}
	return events
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// same compares values in their stored form, and shows where they part.
func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	a, b := asJSON(t, got), asJSON(t, want)
	if a == b {
		return
	}
	at := 0
	for at < min(len(a), len(b)) && a[at] == b[at] {
		at++
	}
	from := max(at-200, 0)
	t.Fatalf("%s:\n got %.400s\nwant %.400s", what, a[from:], b[from:])
}

func asJSON[T any](t *testing.T, value T) string {
	t.Helper()
	text, err := json.Marshal(value)
	check(t, err)
	return string(text)
}
