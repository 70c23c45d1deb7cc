package experiment

import (
	"context"

	"grokbox/minds"
	"grokbox/minds/money"
	"grokbox/world"
	"grokbox/world/store"
)

// bookkeeper is one run's minds, and its own account of their calls: the governor's is of the whole group.
type bookkeeper struct {
	*Minds
	stop      context.CancelCauseFunc
	recording bool

	tick  world.Tick // of the cue in hand
	who   world.Key
	calls []store.Call
	spent money.Amount
}

// Think ends the run when its minds may spend no more, before a fallback takes a model's place.
func (b *bookkeeper) Think(ctx context.Context, cue world.Cue) world.Turn {
	b.tick, b.who = cue.Tick, cue.Who
	turn, err := b.think(ctx, cue)
	if err != nil {
		b.stop(err)
	}
	return turn
}

func (b *bookkeeper) note(c minds.Call) {
	used := c.Reply.Bill.Usage
	call := store.Call{
		Tick: b.tick, Who: b.who, Kind: c.Kind, Provider: c.Provider, Model: c.Model, Outcome: c.Outcome,
		Input: used.Input, CachedInput: used.Cached, Output: used.Output, Cost: c.Cost.USD(),
	}
	if b.recording {
		call.Wording = &store.Wording{System: c.Request.Prefix, Prompt: c.Request.Prompt, Schema: string(c.Request.Schema), Temperature: c.Request.Temperature, Reply: c.Reply.Text}
	}
	b.calls, b.spent = append(b.calls, call), b.spent+c.Cost
}

func (b *bookkeeper) handOver() (calls []store.Call) {
	calls, b.calls = b.calls, nil
	return calls
}
