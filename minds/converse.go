package minds

import (
	"context"
	"errors"
	"time"

	"grokbox/world"
)

var errSealed = errors.New("a sealed town's minds take no human text")

// Converse is [Minds.Think] for a human's message, and says why if the turn is a fallback. That may
// quote the request, so it goes to the human alone and into no log or health record.
func (m *Minds) Converse(ctx context.Context, cue world.Cue) (world.Turn, error) {
	if !m.pack.Open {
		return world.Turn{}, errSealed
	}
	if m.governor != nil {
		m.reload()
	}
	began := time.Now()
	turn, name, err := m.think(ctx, &cue, m.ask)
	if m.observe != nil {
		m.observe(Thought{Who: m.account(cue.Who), Kind: cue.Kind, Provider: name, Source: turn.Source, Took: time.Since(began)})
	}
	return turn, err
}
