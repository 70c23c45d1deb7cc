package minds_test

import (
	"context"
	"flag"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"grokbox/minds"
	"grokbox/minds/budget"
	"grokbox/minds/mindstest"
	"grokbox/minds/money"
	"grokbox/minds/provider"
	"grokbox/minds/provider/providertest"
	"grokbox/world"
	"grokbox/world/daemon"
	"grokbox/world/pack"
	"grokbox/world/store"
	"grokbox/world/towns"
)

const townDay = time.Duration(world.TicksPerDay) * world.TickLength

// liveTown is the real daemon, pipeline and governor on the virtual clock of a synctest bubble.
type liveTown struct {
	*minds.Minds
	daemon   *daemon.Daemon
	governor *budget.Governor
	watched  atomic.Bool

	mu     sync.Mutex
	events []world.Event
	header map[world.ID]world.Source // as each line was shown
}

type liveSetup struct {
	preset string
	model  providertest.Model
	caps   budget.Caps
	seed   uint64
	pack   *pack.Pack // the original town, if nil
}

func goLive(t *testing.T, setup liveSetup) *liveTown {
	town, began := &liveTown{header: map[world.ID]world.Source{}}, time.Now()
	if setup.pack == nil {
		setup.pack = towns.Grokbox()
	}
	town.governor = must[*budget.Governor](t)(budget.Open(t.TempDir(), budget.Config{
		Caps: setup.caps, TierGate: money.Standard, Watched: town.watched.Load, Appetite: 30 * money.Cent,
		Clock: func() budget.Instant { return budget.Instant{Wall: time.Now(), Uptime: time.Since(began)} },
	}))
	town.Minds = must[*minds.Minds](t)(minds.New(minds.Config{
		Pack: setup.pack, Governor: town.governor, Routes: minds.Routes{{}: setup.preset},
		Providers: []*provider.Client{providertest.InMemory(setup.model).Client(setup.preset, provider.Settings{})},
	}))
	record := must[*store.Store](t)(store.Open(t.Context(), t.TempDir(), setup.seed))
	town.daemon = must[*daemon.Daemon](t)(daemon.New(t.Context(), daemon.Config{
		Pack: setup.pack, Store: record, Minds: town.Minds, Modelled: town.Modelled, Tempo: town.Tempo,
		Watched: town.watched.Load, Publish: town.publish, Logger: slog.New(slog.DiscardHandler),
	}))
	ended := make(chan error)
	go func() { ended <- town.daemon.Run(t.Context()) }()
	t.Cleanup(func() {
		for _, err := range []error{<-ended, town.Close(), town.governor.Close(), record.Close()} {
			if err != nil {
				t.Error(err)
			}
		}
	})
	return town
}

func (l *liveTown) publish(s *world.Snapshot) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.events = append(l.events, s.Events...)
	for _, e := range linesOf(s.Events) {
		l.header[e.ID] = s.Source
	}
}

// pass lets time go by, and returns what happened in it.
func (l *liveTown) pass(d time.Duration) (events []world.Event) {
	time.Sleep(d)
	synctest.Wait()
	l.mu.Lock()
	defer l.mu.Unlock()
	events, l.events = l.events, nil
	return events
}

func fromModel(events []world.Event) []world.Event {
	return world.Only(events, func(e world.Event) bool { return sourceOf(e) == world.FromModel })
}

// slowServer takes about so long over each call, and has so many slots.
type slowServer struct {
	takes     time.Duration
	slots     chan struct{}
	shared    bool          // the slots share one processor, as llama.cpp's do with no GPU
	loads     time.Duration // before the first call, starting over if that hangs up
	loaded    atomic.Bool
	abandoned atomic.Int32
}

func newSlowServer(takes time.Duration, slots int) *slowServer {
	return &slowServer{takes: takes, slots: make(chan struct{}, slots)}
}

func (s *slowServer) answer(ctx context.Context, call providertest.Call) providertest.Answer {
	takes := s.takes * time.Duration(85+world.Fingerprint(call.Prompt)%31) / 100
	select {
	case s.slots <- struct{}{}:
		defer func() { <-s.slots }()
		if !s.loaded.Load() {
			takes += s.loads
		}
	case <-ctx.Done():
	}
	for takes > 0 && ctx.Err() == nil {
		step, pace := min(takes, time.Second), 1
		if s.shared {
			pace = len(s.slots)
		}
		time.Sleep(step * time.Duration(pace))
		takes -= step
	}
	if ctx.Err() != nil {
		s.abandoned.Add(1)
	} else {
		s.loaded.Store(true)
	}
	return mindstest.Playwright(ctx, call)
}

// slowDays is what a viewer gets of a town on a slow server.
type slowDays struct {
	modelLines, inTalks, reflections, plans float64 // a day
	share                                   float64 // of all lines
	seenThinking                            bool
	atOnce, abandoned                       int
}

func watchSlowly(t *testing.T, setup liveSetup, server *slowServer, days int) (got slowDays) {
	synctest.Test(t, func(t *testing.T) {
		server.slots = make(chan struct{}, cap(server.slots)) // one from outside the bubble would stop its clock
		setup.model = server.answer
		town := goLive(t, setup)
		events := town.pass(time.Duration(days) * townDay)
		daily := func(counts func(world.Event) bool) float64 {
			return float64(len(world.Only(fromModel(events), counts))) / float64(days)
		}
		got = slowDays{
			modelLines:  daily(func(e world.Event) bool { return e.Line != nil }),
			inTalks:     daily(func(e world.Event) bool { return e.Line != nil && e.Line.Talk != 0 }),
			reflections: daily(func(e world.Event) bool { return e.Reflection != nil }),
			plans:       daily(func(e world.Event) bool { return e.Thought != nil && e.Thought.Cue == world.CuePlan }),
			share:       float64(len(fromModel(linesOf(events)))) / float64(len(linesOf(events))),
			atOnce:      town.Health("spark").AtOnce, abandoned: int(server.abandoned.Load()),
		}
		_, got.seenThinking = world.Find(events, func(e world.Event) bool { return e.Body != nil && e.Body.Thinking != 0 })
	})
	return got
}

// A benchmark cannot have a virtual clock, so `make bench` runs the next test at length.
var slowDaysFlag = flag.Int("slow-days", 0, "watch every slow server for so many town days, and print the figures")

func TestASlowServerMakesASlowerTownAndNotAScriptedOne(t *testing.T) {
	t.Parallel()
	servers := []struct {
		takes         time.Duration
		slots, atOnce int
		lines, share  float64
	}{
		{20 * time.Second, 1, 1, 10, 0.7}, {20 * time.Second, 4, 1, 10, 0.7}, {20 * time.Second, 2, 2, 10, 0.9},
		{8 * time.Second, 1, 1, 25, 0.9}, {4 * time.Second, 1, 1, 25, 0.9}, {70 * time.Second, 1, 1, 2, 0.5},
	}
	if *slowDaysFlag == 0 {
		servers = servers[:2]
	}
	for _, want := range servers {
		t.Run(fmt.Sprint(want.takes, " x", want.slots), func(t *testing.T) {
			server := newSlowServer(want.takes, want.slots)
			server.shared = want.atOnce < want.slots
			got := watchSlowly(t, liveSetup{preset: "ollama", seed: 1}, server, max(*slowDaysFlag, 2))
			t.Logf("a day has %.1f model lines (%.0f%% of all), %.1f of them in talks, %.1f reflections and %.1f plans",
				got.modelLines, 100*got.share, got.inTalks, got.reflections, got.plans)
			if got.modelLines < want.lines || got.share < want.share || got.inTalks < got.modelLines/3 || got.reflections == 0 ||
				!got.seenThinking || got.abandoned > 0 || got.atOnce != want.atOnce {
				t.Errorf("%+v", got)
			}
		})
	}
}

// soakOnly leaves a slow test to `make soak`.
func soakOnly(t *testing.T) {
	if os.Getenv("GROKBOX_SOAK") == "" {
		t.Skip("run by `make soak`")
	}
	t.Parallel()
}

func TestAModelIsLeftToLoad(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		server := newSlowServer(2*time.Second, 1)
		server.loads = 200 * time.Second
		town := goLive(t, liveSetup{preset: "ollama", model: server.answer})
		if lines := linesOf(town.pass(server.loads)); len(lines) == 0 || town.Source() != world.FromFallback {
			t.Errorf("while it loads the town says %d lines, on %s minds", len(lines), town.Source())
		}
		town.pass(time.Minute)
		if lines := linesOf(town.pass(townDay / 2)); len(lines) < 15 || len(fromModel(lines)) < len(lines) || server.abandoned.Load() > 0 {
			t.Errorf("then %d of %d lines are the model's, and %d calls were abandoned", len(fromModel(lines)), len(lines), server.abandoned.Load())
		}
	})
}

func TestASlowPaidServiceIsWaitedFor(t *testing.T) {
	soakOnly(t)
	if got := watchSlowly(t, liveSetup{preset: "grok"}, newSlowServer(12*time.Second, world.MaxStage), 1); got.share < 1 || got.inTalks < 12 || got.abandoned > 0 {
		t.Errorf("%+v", got)
	}
}

// requireOneVoice fails if any talk has lines from both a model and the offline mind.
func requireOneVoice(t testing.TB, events []world.Event) {
	t.Helper()
	voices := map[world.ID]world.Source{}
	for _, e := range linesOf(events) {
		if began, ok := voices[e.Line.Talk]; ok && e.Line.Talk != 0 && began != e.Line.Source {
			t.Fatalf("a talk of %s minds has a line from %s on day %d at %s", began, e.Line.Source, e.Tick.Day(), e.Tick.Clock())
		}
		voices[e.Line.Talk] = e.Line.Source
	}
}

func TestViewersWhoComeAndGoHearWholeTalksUnderATrueHeader(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		town := goLive(t, liveSetup{preset: "grok", model: newSlowServer(time.Second/2, world.MaxStage).answer, caps: budget.Caps{Day: new(66 * money.Cent)}})
		var all []world.Event
		for n := range 12 {
			town.watched.Store(n%2 == 1)
			events := town.pass(47 * time.Second)
			for _, e := range world.Only(linesOf(events), func(e world.Event) bool { return e.Line.Opens && e.Tick > events[0].Tick+10 }) {
				if want := []world.Source{world.FromOffline, world.FromModel}[n%2]; e.Line.Source != want || town.header[e.ID] != want {
					t.Errorf("stretch %d: a talk opens from %s, under a header that says %s", n, e.Line.Source, town.header[e.ID])
				}
			}
			all = append(all, events...)
		}
		requireOneVoice(t, all)
		status := must[budget.Status](t)(town.governor.Status())
		if left := status.Watchable.Hours(); !status.Saving || left < 1 || left > 2.4 || status.Refused > 0 || status.Cap(budget.Day).Biting != "" {
			t.Errorf("%+v", status)
		}
		if heard, modelled := town.daemon.Heard(); modelled < heard/2 || modelled == heard || heard >= len(linesOf(all)) {
			t.Errorf("viewers heard a model in %d of %d lines, and %d were said", modelled, heard, len(linesOf(all)))
		}
	})
}
