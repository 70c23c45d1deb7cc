package daemon

import (
	"context"

	"grokbox/world"
)

// Strike hides the words that have an ID from the public, wherever they show and for good.
// A new edition of the snapshot is published before it returns. The minds are not touched.
func (d *Daemon) Strike(ctx context.Context, id world.ID) error {
	return d.revise(ctx, id, d.config.Store.Strike)
}

// Unstrike takes a strike back, in the same way.
func (d *Daemon) Unstrike(ctx context.Context, id world.ID) error {
	return d.revise(ctx, id, d.config.Store.Unstrike)
}

func (d *Daemon) revise(ctx context.Context, id world.ID, change func(context.Context, world.ID) error) error {
	if err := change(ctx, id); err != nil {
		return err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	// Now that it is recorded it must show, even if the operator has hung up.
	revised, err := d.config.Store.Latest(context.WithoutCancel(ctx))
	if err != nil {
		return err
	}
	old := d.shown
	revised.Edition = old.Edition + 1
	d.shown = revised
	d.show(old.Tick, nil, old.Live)
	return nil
}
