package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"grokbox/minds/budget"
	"grokbox/world"
	"grokbox/world/host/folder"
	"grokbox/world/lab"
	"grokbox/world/store"
)

// Source is a town or a group to report on, and what to call it.
type Source struct {
	Name string
	Dir  folder.Folder
}

// Survey is one use of `report`.
type Survey struct {
	Sources     []Source
	First, Last int    // as for lab.Study
	CSV         string // the folder for tables, if they are wanted

	tables *lab.Tables
}

// Read returns a report for each source or, if any is a group, a group for each.
func (s *Survey) Read(ctx context.Context) (reports []*lab.Report, groups []*lab.Group, err error) {
	found := make([]Group, len(s.Sources))
	for i, source := range s.Sources {
		if found[i], err = GroupIn(ctx, source.Dir); err == nil && len(found[i].Seeds) == 0 {
			err = source.Dir.RequireTown()
		}
		if err != nil {
			return nil, nil, err
		}
	}
	if s.CSV == "" {
		return s.readAll(ctx, found)
	}
	err = lab.WriteTables(s.CSV, func(tables *lab.Tables) (err error) {
		s.tables = tables
		reports, groups, err = s.readAll(ctx, found)
		return err
	})
	return reports, groups, err
}

func (s *Survey) readAll(ctx context.Context, found []Group) (reports []*lab.Report, groups []*lab.Group, err error) {
	for i, source := range s.Sources {
		group := &lab.Group{Name: source.Name, LeftOut: []uint64{}}
		if groups = append(groups, group); len(found[i].Seeds) > 0 {
			if err := s.readGroup(ctx, source, found[i], group); err != nil {
				return nil, nil, err
			}
			continue
		}
		report, err := s.read(ctx, source, s.Last)
		if err != nil {
			return nil, nil, err
		}
		reports = append(reports, report)
		group.Add(report)
	}
	if len(reports) == len(s.Sources) {
		return reports, nil, nil
	}
	lab.Compare(groups...)
	return nil, groups, nil
}

// readGroup leaves out the runs that are short of the last day, which would drag every mean down.
func (s *Survey) readGroup(ctx context.Context, source Source, found Group, into *lab.Group) error {
	ends := make([]world.Tick, len(found.Seeds))
	for i, seed := range found.Seeds {
		if err := runIn(source.Dir, seed).View(ctx, func(view *store.View) error {
			about, err := view.About(ctx)
			ends[i] = about.Tick
			return err
		}); err != nil && !errors.Is(err, store.ErrNoTown) {
			return err
		}
	}
	last := cmp.Or(s.Last, max(found.Days, (slices.Min(ends)+1).Day()-1), slices.Max(ends).Day())
	for i, seed := range found.Seeds {
		if ends[i] < world.DayStart(last+1)-1 {
			into.LeftOut = append(into.LeftOut, seed)
			continue
		}
		report, err := s.read(ctx, Source{source.Name, runIn(source.Dir, seed)}, last)
		if err != nil {
			return err
		}
		into.Add(report)
	}
	if len(into.Seeds) == 0 {
		return fmt.Errorf("no run in %s has finished day %d: go on with `grokbox simulate --data %[1]s --days %[2]d`", source.Dir, last)
	}
	return nil
}

func (s *Survey) read(ctx context.Context, source Source, last int) (report *lab.Report, err error) {
	err = source.Dir.View(ctx, func(view *store.View) (err error) {
		if s.tables == nil {
			report, err = lab.Study(ctx, view, s.First, last)
		} else if report, err = s.tables.Study(ctx, source.Name, view, s.First, last); err == nil && report.Live {
			err = s.addLedger(ctx, source.Dir, view, report)
		}
		if err != nil {
			return fmt.Errorf("in %s, %w", source.Dir, err)
		}
		return nil
	})
	return report, err
}

// addLedger adds a live town's calls, less those of humans' conversations.
func (s *Survey) addLedger(ctx context.Context, dir folder.Folder, view *store.View, report *lab.Report) error {
	about, err := view.About(ctx)
	if err != nil {
		return err
	}
	err = budget.ReadCharges(ctx, string(dir), func(c budget.Charge) {
		tick := world.Tick(c.At.Sub(about.Epoch) / world.TickLength)
		if c.Kind != string(world.CueConverse) && tick >= world.DayStart(report.FirstDay) && tick.Day() <= report.LastDay {
			s.tables.Call(store.Call{
				Tick: tick, Who: world.Key(c.Bot), Kind: c.Kind, Provider: c.Provider,
				Input: c.Tokens.Input, CachedInput: c.Tokens.Cached, Output: c.Tokens.Output, Cost: c.Cost.USD(),
			})
		}
	})
	if errors.Is(err, budget.ErrNoLedger) {
		return nil
	}
	return err
}
