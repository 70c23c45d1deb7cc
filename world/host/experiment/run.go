package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"grokbox/world"
	"grokbox/world/daemon"
	"grokbox/world/host/folder"
	"grokbox/world/lab"
	"grokbox/world/rules"
	"grokbox/world/store"
)

// seedRange keeps a drawn seed short enough to type again.
const seedRange = 1_000_000

// run is one town of an experiment.
type run struct {
	*Experiment
	seed        uint64
	first, last world.Tick
	earlier     *store.Setup // the town's latest, if it has had one
	setup       store.Setup

	// Kept by the transcript.
	reached       world.Tick
	began         bool
	lines, turned int
	turns         lab.Turns
}

func (r *run) grouped() bool { return len(r.Seeds) > 0 }

// dir is empty until a temporary folder has been made.
func (r *run) dir() folder.Folder {
	if r.grouped() && r.Dir != "" {
		return runIn(r.Dir, r.seed)
	}
	return r.Dir
}

// days returns how many the run has still to finish.
func (r *run) days() int { return r.last.Day() - (r.reached + 1).Day() + 1 }

// prepare only reads, because even opening a live town for writing could migrate it. A new run of a group is like the others.
func (r *run) prepare(ctx context.Context, like *store.Setup) (err error) {
	if r.first = world.Opening; r.Seed != nil {
		r.seed = *r.Seed
	} else if !r.grouped() {
		r.seed = rand.Uint64N(seedRange)
	}
	if source := cmp.Or(r.From, r.dir()); r.From != "" || source != "" && store.Exists(string(source)) {
		err = source.View(ctx, func(view *store.View) error { return r.takeUp(ctx, view, like) })
	} else if r.setup, err = r.settle(like); err == nil {
		err = r.plant(ctx, nil)
	}
	if r.reached, r.last = r.first-1, world.DayStart(r.first.Day()+cmp.Or(r.Days, 1))-1; r.grouped() {
		r.last = world.DayStart(r.Days+1) - 1
	}
	changes := world.Only(r.changes(), func(c lab.Change) bool { return c.Name != "version" })
	if err == nil && r.days() < 1 && len(changes) > 0 {
		return wrong("data", "%s is finished, so it is too late to change %s: choose another folder, or ask for more days", r.dir(), changes[0])
	}
	return err
}

func (r *run) takeUp(ctx context.Context, view *store.View, like *store.Setup) error {
	about, err := view.About(ctx)
	switch {
	case err != nil:
		return err
	case about.Live() && r.From == "":
		return fmt.Errorf("%s holds a live town, which only the clock may advance: simulate a copy with --from %[1]s", r.dir())
	case (r.Seed != nil || r.grouped()) && about.Seed != r.seed:
		return fmt.Errorf("the town in %s has seed %d: leave out --seed to go on with it, or choose another folder", r.dir(), about.Seed)
	}
	r.seed, r.first = about.Seed, max(about.Tick+1, world.Opening)
	if r.earlier, err = latestSetup(ctx, view); err != nil {
		return err
	}
	kept := cmp.Or(r.earlier, like) // a kill may have come between the town and its setup
	if about.Live() {               // it has run on other settings since
		kept = nil
	}
	if r.setup, err = r.settle(kept); err != nil {
		return err
	}
	return r.plant(ctx, view)
}

func (r *run) changes() []lab.Change {
	if r.earlier == nil {
		return nil
	}
	return lab.Changes(*r.earlier, r.setup)
}

func (r *run) carryOut(ctx context.Context, thinkers *Minds, record *transcript) (err error) {
	town, err := r.open(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, town.Close()) }()
	record.begin(r)
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	books := &bookkeeper{Minds: thinkers, stop: stop, recording: r.setup.Record}
	thinkers.Called = books.note
	chosen := r.setup.Chosen
	sim := daemon.Simulation{
		Store: town, Pack: r.Pack, Minds: books, Days: r.days(), Logger: r.Hiring.logger(), Calls: books.handOver, Spent: func() float64 { return books.spent.USD() },
		Settings: rules.Settings{Scenes: chosen.Talk == byScene, Lines: chosen.Talk == byLine, StreamCap: chosen.Memories, Without: r.setup.Without, Plants: r.setup.Plants},
		Recorded: func(now world.Tick, events []world.Event) error { return record.add(r, now, events) },
	}
	if chosen.Memories == 0 && !slices.Contains(r.setup.Without, world.Remembering) { // or a model would get from the file what its mind had lost
		sim.Modelled = thinkers.Modelled
	}
	return daemon.Simulate(ctx, sim)
}

// open makes, forks or takes up the town, and records what it is about to run with.
func (r *run) open(ctx context.Context) (town *store.Store, err error) {
	dir := r.dir()
	if err := dir.Claim(); err != nil {
		return nil, err
	}
	made := !store.Exists(string(dir))
	if r.From != "" {
		if err := r.From.View(ctx, func(view *store.View) error { return view.Fork(ctx, string(dir)) }); err != nil {
			return nil, err
		}
	}
	if town, err = store.Open(ctx, string(dir), r.seed); err != nil {
		return nil, err
	}
	if err = r.install(ctx, town); err == nil {
		return town, nil
	}
	if err = errors.Join(err, town.Close()); made { // so that the mended command finds no town in its way
		_ = os.Remove(dir.Path(store.File))
	}
	return nil, err
}

func (r *run) install(ctx context.Context, town *store.Store) error {
	about, err := town.About(ctx)
	switch {
	case err != nil:
		return err
	case about.Live():
		return daemon.ErrLive
	case r.From != "": // the original may have moved on
		next := max(about.Tick+1, world.Opening)
		r.first, r.reached, r.last = next, next-1, r.last+world.DayStart(next.Day())-world.DayStart(r.first.Day())
	}
	if err := town.Adopt(ctx, r.Pack); err != nil { // only now does a new crowd have names
		return err
	}
	if err := r.plant(ctx, town.View); err != nil {
		return err
	}
	if len(r.setup.Plants) > 0 {
		if err := town.Breach(ctx, r.Pack); err != nil {
			return err
		}
	}
	if r.setup.From = r.first; r.earlier != nil && len(r.changes()) == 0 {
		r.setup.From = r.earlier.From
	}
	return town.KeepSetup(ctx, r.setup)
}

// news returns what whoever began the run should know of its setup.
func (r *run) news() (news []string) {
	for _, plant := range r.setup.Plants {
		if r.earlier == nil || !slices.Contains(r.earlier.Plants, plant) {
			news = append(news, "Planting with "+lab.Described(plant)+".")
			if plant.At > r.last {
				news = append(news, "That is after these days end: the plant waits for more.")
			} else if plant.Due == 0 && clockInText().MatchString(plant.Words) {
				news = append(news, `To make it an invitation, add a time: "; when=day 2 17:00".`)
			}
		}
	}
	if changes := world.Only(r.changes(), func(c lab.Change) bool { return c.Name != "plants" }); len(changes) > 0 {
		news = append(news, "This changes "+strings.Join(world.Mapped(changes, lab.Change.String), "; ")+".")
	}
	return news
}
