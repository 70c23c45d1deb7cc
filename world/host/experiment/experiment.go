// Package experiment does the lab's work on a host: it runs towns and groups of them, surveys them, and holds interviews.
package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"grokbox/world/host/folder"
	"grokbox/world/pack"
	"grokbox/world/store"
	"grokbox/world/tomlfile"
)

// Experiment is one use of `simulate`: a run, or a group of them.
type Experiment struct {
	Pack  *pack.Pack
	Dir   folder.Folder // a new temporary one if empty
	From  folder.Folder // the town to fork, if any
	Seed  *uint64
	Seeds []uint64 // of a group
	Days  int      // to finish or, in a group, to have. 0 for one, or for what a group was asked before

	Setup  store.Setup // as a new run is to have it, but for its routes and plants
	Told   Told
	Plants []string // as they were typed

	Hiring Hiring
	Output Output
}

func wrong(flag, format string, args ...any) error {
	return tomlfile.Problem{Where: "--" + flag, Advice: fmt.Sprintf(format, args...)}
}

// Run carries the experiment out, and says what it did. Whatever stops one run stops them all.
func (e *Experiment) Run(ctx context.Context) (err error) {
	runs, err := e.plan(ctx)
	if err != nil {
		return err
	}
	if e.From != "" {
		e.Hiring.Studied = []folder.Folder{e.From}
	}
	if e.Hiring.Routes, err = routesOf(runs[0].setup); err != nil {
		return err
	}
	e.Hiring.NoCache = runs[0].setup.NoCache
	thinkers, err := Hire(ctx, e.Pack, e.Hiring)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, thinkers.Close()) }()
	if e.Dir == "" {
		path, err := os.MkdirTemp("", "grokbox-")
		if e.Dir = folder.Folder(path); err != nil {
			return err
		}
	}
	thinkers.obey(runs[0].dir())
	if e.Pack.Population == nil { // the heap is so small that the collector would take a sixth of the run
		defer runtime.KeepAlive(make([]byte, 16<<20))
	}

	record := newTranscript(e, runs)
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var cores errgroup.Group
	cores.SetLimit(runtime.GOMAXPROCS(0))
	for _, r := range runs {
		if r.days() > 0 {
			cores.Go(func() error {
				err := context.Cause(ctx)
				if err == nil {
					err = r.carryOut(ctx, thinkers.fresh(r.dir()), record)
				}
				if err != nil {
					stop(err)
				}
				return err
			})
		}
	}
	if cores.Wait() != nil {
		err = context.Cause(ctx)
	}
	return record.summarize(thinkers, err)
}

// plan works out every run, and finds what is wrong with any, before anything is written or spent.
func (e *Experiment) plan(ctx context.Context) (runs []*run, err error) {
	group, err := GroupIn(ctx, e.Dir)
	grouped := len(e.Seeds)+len(group.Seeds) > 0
	switch {
	case err != nil:
		return nil, err
	case e.From != "" && (e.Seed != nil || grouped):
		return nil, wrong("from", "a fork keeps the seed of its original, and is one run: leave out --seed and --seeds, and name a folder that holds no group")
	case !grouped:
		r := &run{Experiment: e}
		return []*run{r}, r.prepare(ctx, nil)
	case e.Seed != nil:
		return nil, wrong("seed", "this is a group, in which each run has its own: use --seeds")
	case e.Dir != "" && store.Exists(string(e.Dir)):
		return nil, wrong("seeds", "%s holds one town: give the group a folder of its own", e.Dir)
	}
	if e.Days = cmp.Or(e.Days, group.Days, 1); len(e.Seeds) == 0 {
		e.Seeds = group.Seeds
	}
	e.Setup.Days, e.Setup.Seeds = e.Days, slices.Compact(slices.Sorted(slices.Values(slices.Concat(group.Seeds, e.Seeds))))
	for _, seed := range e.Seeds {
		r := &run{Experiment: e, seed: seed}
		if err := r.prepare(ctx, group.setup); err != nil {
			return nil, err
		}
		if runs = append(runs, r); !maps.Equal(r.setup.Routes, runs[0].setup.Routes) || r.setup.NoCache != runs[0].setup.NoCache {
			return nil, wrong("seeds", "seeds %d and %d have different routes or caching, and so cannot share their minds: go on with each by its own folder", runs[0].seed, seed)
		}
	}
	return runs, nil
}
