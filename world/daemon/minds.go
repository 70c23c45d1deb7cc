package daemon

import (
	"context"
	"log/slog"
	"runtime/debug"

	"grokbox/world"
)

// Minds answers cues. Its methods are called from several goroutines.
type Minds interface {
	// Think always returns a usable turn: a fallback, at the latest, when ctx ends. It may spend.
	Think(ctx context.Context, cue world.Cue) world.Turn
	// ThinkFree returns a turn at once and never spends. It is for catching up.
	ThinkFree(cue world.Cue) world.Turn
	// Source says what kind of mind the town is running on now. It is called every tick.
	Source() world.Source
}

// guarded turns a mind's panic into a free turn, and a panic in that into silence.
type guarded struct {
	minds Minds
	log   *slog.Logger
}

func (g guarded) Think(ctx context.Context, cue world.Cue) (turn world.Turn) {
	defer func() {
		if cause := recover(); cause != nil {
			g.log.Error("a mind panicked", "who", cue.Who, "cue", cue.Kind, "panic", cause, "stack", string(debug.Stack()))
			turn = g.ThinkFree(cue)
		}
	}()
	return g.minds.Think(ctx, cue)
}

func (g guarded) ThinkFree(cue world.Cue) (turn world.Turn) {
	defer func() {
		if cause := recover(); cause != nil {
			g.log.Error("a free mind panicked", "who", cue.Who, "cue", cue.Kind, "panic", cause, "stack", string(debug.Stack()))
			turn = world.Turn{Source: world.FromFallback}
		}
	}()
	return g.minds.ThinkFree(cue)
}
