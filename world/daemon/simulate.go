package daemon

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"slices"
	"time"

	"grokbox/world"
	"grokbox/world/pack"
	"grokbox/world/rules"
	"grokbox/world/store"
)

// slowCommit makes a run on slow minds commit within the day too, so that its transcript flows
// and a crash loses little that was paid for.
const slowCommit = time.Second

// MaxDays is the most days that one simulation runs.
const MaxDays = math.MaxInt32 / 2

// ErrLive is why [Simulate] refuses a town that keeps time by the wall clock.
var ErrLive = errors.New("this is a live town, which only the wall clock may advance: fork it into another folder and simulate the copy")

// Simulation is a lab run. Store, Pack, Minds and Days must be set.
type Simulation struct {
	Store    *store.Store
	Minds    Minds // only Think is called, for one cue at a time
	Pack     *pack.Pack
	Settings rules.Settings
	Days     int // how many days to finish, counting one that is under way

	// Recorded gets the events of each commit and the tick that the town has reached: at the end of
	// each day, and every second or so on slow minds. An error stops the run.
	Recorded func(now world.Tick, events []world.Event) error
	// Calls, if set, hands over those that were made since it was last asked.
	Calls func() []store.Call
	// Spent and Modelled are as in [Config].
	Spent    func() float64
	Modelled func(world.Key, world.CueKind) bool

	Logger *slog.Logger // slog.Default() if nil
}

// Simulate advances a town on a virtual clock that waits for every turn. The same seed and turns
// give the same town, however often the run is stopped and taken up again.
//
// When ctx ends it records what it has and returns the cause. A fallback turn that comes back after
// that is not used: its cue is asked again when the run goes on. So a run stops cleanly at a
// spending limit if ctx is cancelled from inside Think.
func Simulate(ctx context.Context, sim Simulation) error {
	if sim.Days < 1 || sim.Days > MaxDays {
		return fmt.Errorf("cannot simulate %d days: ask for 1 to %d", sim.Days, MaxDays)
	}
	about, err := sim.Store.About(ctx)
	if err != nil {
		return err
	}
	if about.Live() {
		return ErrLive
	}
	life, err := resume(ctx, sim.Store, sim.Pack, sim.Settings, sim.Spent)
	if err != nil {
		return err
	}
	log := cmp.Or(sim.Logger, slog.Default())
	run := labRun{life, guarded{sim.Minds, log}, archivist{sim.Store.View, sim.Pack, sim.Modelled, log}, sim.Recorded, sim.Calls, time.Now()}
	return run.until(ctx, world.DayStart((life.town.Now()+1).Day()+sim.Days)-1)
}

type labRun struct {
	*life
	minds     guarded
	archivist archivist
	recorded  func(world.Tick, []world.Event) error
	called    func() []store.Call
	committed time.Time
}

func (r *labRun) until(ctx context.Context, last world.Tick) error {
	for cues := r.town.Pending(); ; cues = r.step() {
		// So a request is the same whenever the other commits fell.
		if slices.ContainsFunc(cues, func(cue world.Cue) bool { return r.archivist.serves(&cue) }) && r.filing() {
			if err := r.save(); err != nil {
				return err
			}
		}
		stopped := len(cues) > 0 && !r.answer(ctx, cues)
		dayEnds := (r.town.Now() + 1).InDay() == 0
		if stopped || dayEnds || len(cues) > 0 && time.Since(r.committed) > slowCommit {
			if err := r.save(); err != nil {
				return err
			}
			if r.town.Now() == last && !stopped {
				return nil
			}
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
		}
	}
}

// filing reports whether any memory has yet to be recorded.
func (r *labRun) filing() bool {
	return slices.ContainsFunc(r.events, func(e world.Event) bool { return e.Memory != nil && e.Memory.Tag != world.TagSighting })
}

// answer reports whether every cue got its turn before ctx ended.
func (r *labRun) answer(ctx context.Context, cues []world.Cue) bool {
	for _, cue := range cues {
		if ctx.Err() != nil {
			return false
		}
		turn := r.archivist.think(ctx, cue, func(cue world.Cue) world.Turn { return r.minds.Think(ctx, cue) })
		if !usable(ctx, turn) {
			return false
		}
		r.town.Answer(cue.ID, turn)
	}
	return true
}

func (r *labRun) save() error {
	if r.called != nil {
		r.calls = append(r.calls, r.called()...)
	}
	events, err := r.commit(time.Time{})
	if r.committed = time.Now(); err != nil || r.recorded == nil {
		return err
	}
	return r.recorded(r.town.Now(), events)
}
