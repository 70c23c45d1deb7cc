package daemon

import (
	"context"
	"fmt"
	"maps"
	"time"

	"grokbox/world"
	"grokbox/world/pack"
	"grokbox/world/rules"
	"grokbox/world/store"
)

// life ties the rules to their record. A live town and a simulated one both move only through it.
type life struct {
	town       *rules.Town
	store      *store.Store
	offstage   *offstage
	events     []world.Event    // those not yet committed
	checkpoint world.Checkpoint // likewise
	lastHeld   int              // how many events the last commit had, as the next is likely to
	calls      []store.Call     // a lab run's, likewise
	unsaved    bool             // there are such events, or cues

	spent    func() float64
	recorded float64 // what spent gave at the last commit
}

// resume takes up a stored town, which from now on runs a pack.
func resume(ctx context.Context, s *store.Store, p *pack.Pack, settings rules.Settings, spent func() float64) (*life, error) {
	if spent == nil {
		spent = func() float64 { return 0 }
	}
	l := &life{store: s, offstage: &offstage{view: s.View}, checkpoint: world.Checkpoint{}, spent: spent, recorded: spent()}
	about, err := s.About(ctx)
	if err == nil {
		err = s.Adopt(ctx, p)
	}
	if l.town = rules.New(p, about.Seed, settings).Backed(l.offstage); err != nil || !about.Opened() {
		return l, err
	}
	state, checkpoint, err := s.End(ctx)
	if err != nil {
		return nil, err
	}
	if l.town, err = rules.Resume(p, state, checkpoint, l.offstage, settings); err != nil {
		return nil, fmt.Errorf("%s %w (%w): bring back a backup with `grokbox restore`", store.File, store.ErrDamaged, err)
	}
	return l, nil
}

func (l *life) step() []world.Cue {
	events, cues := l.town.Step()
	if l.events == nil && len(events) > 0 {
		l.events = make([]world.Event, 0, l.lastHeld*5/4)
	}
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
	if l.offstage.failure != nil {
		return nil, l.offstage.failure
	}
	maps.Copy(l.checkpoint, l.town.Checkpoint())
	events, spent := l.events, l.spent()
	if err := l.store.Commit(store.Commit{Events: events, Tick: l.town.Now(), Checkpoint: l.checkpoint, Epoch: epoch, Cost: spent - l.recorded, Calls: l.calls}); err != nil {
		return nil, err
	}
	clear(l.checkpoint)
	l.calls = nil
	l.town.Recorded()
	l.events, l.lastHeld, l.unsaved, l.recorded = nil, len(events), false, spent
	return events, nil
}
