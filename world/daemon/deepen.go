package daemon

import (
	"context"
	"log/slog"
	"slices"

	"grokbox/world"
	"grokbox/world/pack"
	"grokbox/world/recall"
	"grokbox/world/store"
)

// archivist adds to a cue from its person's file, for the minds that can make use of an old memory.
type archivist struct {
	view     *store.View
	pack     *pack.Pack
	modelled func(world.Key, world.CueKind) bool // may be nil
	log      *slog.Logger
}

// serves reports whether a cue is one to read the file for. All that happened before it must then be on record.
func (a archivist) serves(cue *world.Cue) bool {
	if c := a.pack.Character(cue.Who); a.pack.MemoryCap > 0 && c != nil && len(c.Memories) == 0 {
		return false
	}
	return a.modelled != nil && a.modelled(cue.Who, cue.Kind)
}

// think has a mind answer the deepened cue. The rules never saw what was added, so the turn carries what it cites.
func (a archivist) think(ctx context.Context, cue world.Cue, mind func(world.Cue) world.Turn) world.Turn {
	if !a.serves(&cue) {
		return mind(cue)
	}
	added, err := recall.Deepen(a.pack.Language, &cue, func(q world.FileQuery) (world.Filed, error) { return a.view.Recollect(ctx, q) })
	if err != nil && ctx.Err() == nil {
		a.log.Warn("a mind goes without its older memories", "who", cue.Who, "error", err)
	}
	turn := mind(cue)
	turn.Recalled = world.Only(added, func(m world.Memory) bool { return slices.Contains(turn.Sources, m.ID) || turn.Subject.ID == m.ID })
	return turn
}
