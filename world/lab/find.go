package lab

import (
	"context"
	"math"

	"grokbox/world"
	"grokbox/world/store"
)

// Find copies whomever a name means, on stage or dormant, as they were at a tick.
func Find(ctx context.Context, view *store.View, name string, at world.Tick) (*Subject, error) {
	state, err := view.State(ctx, at)
	if err != nil {
		return nil, err
	}
	who, err := state.Identify(ctx, view, name)
	if err != nil {
		return nil, err
	}
	if state.Person(who.Key) == nil {
		p, err := dormantAt(ctx, view, who.Key, at)
		if err != nil {
			return nil, err
		}
		state.Seat(p, at)
	}
	return Copy(state, who.Profile, at), nil
}

// dormantAt returns the mind that somebody had while they were off stage. If they have been on since,
// it is the one that they came on with.
func dormantAt(ctx context.Context, view *store.View, who world.Key, at world.Tick) (*world.Person, error) {
	filed, err := view.Unstruck(ctx, who)
	if err != nil {
		return nil, err
	}
	if filed.Left > at {
		for day, err := range view.Days(ctx, at.Day(), math.MaxInt32, world.KindEnter) {
			if err != nil {
				return nil, err
			}
			if entry, ok := world.Find(day.Events, func(e world.Event) bool { return e.Who == who && e.Tick > at }); ok {
				return entry.Person, nil
			}
		}
	}
	return filed.Person, nil
}
