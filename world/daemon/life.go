package daemon

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"grokbox/world"
	"grokbox/world/store"
)

// life ties the rules to their record. A live town and a simulated one both move only through it.
type life struct {
	town    *world.Town
	store   *store.Store
	events  []world.Event // those not yet committed
	unsaved bool          // there are such events, or cues

	spent    func() float64
	recorded float64 // what spent gave at the last commit
}

func resume(ctx context.Context, s *store.Store, settings world.Settings, spent func() float64) (*life, error) {
	if spent == nil {
		spent = func() float64 { return 0 }
	}
	town, err := storedTown(ctx, s, settings)
	return &life{town: town, store: s, spent: spent, recorded: spent()}, err
}

func storedTown(ctx context.Context, s *store.Store, settings world.Settings) (*world.Town, error) {
	about, err := s.About(ctx)
	if err != nil {
		return nil, err
	}
	if !about.Opened() {
		return world.New(about.Seed, settings), nil
	}
	books, stored, err := s.End(ctx)
	if err != nil {
		return nil, err
	}
	var state world.State
	if err := json.Unmarshal(stored, &state); err != nil {
		return nil, fmt.Errorf("%s %w (%w): bring back a backup with `grokbox restore`", store.File, store.ErrDamaged, err)
	}
	return world.Resume(books, state, settings), nil
}

func (l *life) step() []world.Cue {
	events, cues := l.town.Step()
	l.events = append(l.events, events...)
	l.unsaved = l.unsaved || len(events) > 0 || len(cues) > 0
	return cues
}

func (l *life) skipTo(day int) {
	l.events = append(l.events, l.town.SkipTo(day)...)
	l.unsaved = true
}

// commit records the town as it stands and returns the events that it held. If it fails they are
// held for the next try.
func (l *life) commit(epoch time.Time) ([]world.Event, error) {
	state, err := json.Marshal(l.town.State())
	if err != nil {
		return nil, err
	}
	events, spent := l.events, l.spent()
	if err := l.store.Commit(store.Commit{Events: events, Tick: l.town.Now(), State: state, Epoch: epoch, Cost: spent - l.recorded}); err != nil {
		return nil, err
	}
	l.events, l.unsaved, l.recorded = nil, false, spent
	return events, nil
}
