// Package daemon is the town's one writer. It steps the rules, asks the minds, commits what
// happened and only then shows it: by the wall clock in [Daemon.Run], and as fast as the minds
// answer in [Simulate].
package daemon

import (
	"cmp"
	"context"
	"log/slog"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"grokbox/world"
	"grokbox/world/pack"
	"grokbox/world/rules"
	"grokbox/world/store"
)

// Config is what a Daemon needs. Store, Pack, Minds and Publish must be set. The tick calls the functions,
// so none of them may block or call the Daemon's Strike or Unstrike.
type Config struct {
	Store    *store.Store
	Minds    Minds
	Pack     *pack.Pack
	Settings rules.Settings

	// Modelled says which cues go to a model, and so are deepened from the file. If it is nil, none is.
	Modelled func(world.Key, world.CueKind) bool
	// Tempo says how quickly cues are answered, so that the town can fit itself to slow minds. It may be nil.
	Tempo func(world.Key, world.CueKind) world.Tempo
	// Publish gets a snapshot every tick, in order, with struck words hidden.
	Publish func(*world.Snapshot)
	// Viewers counts the audience, and Watched reports whether any of it is past the title screen.
	Viewers func() int
	Watched func() bool
	// Fault is told once, with the reason, when the town cannot be recorded, and once with nil when it can again.
	Fault func(error)
	// Spent is a running total of US dollars spent on the minds. Its growth is recorded as each day's cost.
	Spent func() float64

	Logger *slog.Logger     // slog.Default() if nil
	Now    func() time.Time // the wall clock; time.Now if nil
}

// Daemon runs a live town.
type Daemon struct {
	config Config
	log    *slog.Logger
	calls  *calls

	linesHeard, modelLinesHeard atomic.Int64

	mu      sync.Mutex // held through a tick, and by a strike
	life    *life
	clock   clock
	cues    []world.Cue // given, but not to go out before they are recorded
	fault   error       // why the last commit failed
	retryIn int         // ticks until it is tried again
	shown   *world.Snapshot
}

// New takes up the stored town, brings it to the present at no cost, and publishes a first
// snapshot. A lab run's town becomes a live one, and goes on from where it stopped.
func New(ctx context.Context, config Config) (*Daemon, error) {
	if config.Now == nil {
		config.Now = time.Now
	}
	about, err := config.Store.About(ctx)
	if err != nil {
		return nil, err
	}
	if about.Breached {
		return nil, store.ErrBreached
	}
	d := &Daemon{config: config, log: cmp.Or(config.Logger, slog.Default()), clock: clock{epoch: about.Epoch}}
	d.calls = newCalls(guarded{config.Minds, d.log}, archivist{config.Store.View, config.Pack, config.Modelled, d.log})
	if d.life, err = resume(ctx, config.Store, config.Pack, config.Settings, config.Spent); err != nil {
		return nil, err
	}
	d.life.town.Fit(config.Tempo)
	if !about.Live() {
		d.clock.set(config.Now(), d.life.town.Now()+1)
		d.life.unsaved = true
	}
	if about.Opened() {
		d.answerPending() // they may have been paid for already
	} else if err := d.open(); err != nil {
		return nil, err
	}
	if d.shown, err = config.Store.Latest(ctx); err != nil {
		return nil, err
	}
	// Whoever saw an earlier run must see a change. 52 bits stay exact in any reader of JSON.
	d.shown.Edition = rand.Int64N(1 << 52)
	d.tick()
	return d, nil
}

// open records a new town's first tick. Until then there is nothing to show.
func (d *Daemon) open() error {
	d.cues = d.life.step()
	_, err := d.life.commit(d.clock.epoch)
	return err
}

// Heard counts the lines that have been said while anyone watched, since the start, and those of them that were a model's.
func (d *Daemon) Heard() (lines, fromModel int) {
	fromModel = int(d.modelLinesHeard.Load()) // first, so that it is never the greater
	return int(d.linesHeard.Load()), fromModel
}

// Run keeps the town going until ctx ends. Then it ends the minds' calls, records where the town
// stands and publishes a last snapshot that is not live. It returns an error only if that record
// could not be made. Call it once.
func (d *Daemon) Run(ctx context.Context) error {
	d.calls.start(ctx)
	for timer := time.NewTimer(0); ; {
		select {
		case <-timer.C:
			d.tick()
			timer.Reset(d.clock.untilNextTick(d.config.Now()))
		case <-ctx.Done():
			d.calls.wait()
			return d.stop()
		}
	}
}

func (d *Daemon) stop() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.calls.collect(d.life.town.Answer)
	events, err := d.life.commit(d.clock.epoch)
	if err != nil {
		d.show(d.shown.Tick, nil, false)
		return err
	}
	d.show(d.life.town.Now(), events, false)
	return nil
}
