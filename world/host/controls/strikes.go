package controls

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"grokbox/world"
	"grokbox/world/host/folder"
	"grokbox/world/operator"
	"grokbox/world/store"
)

func (c bound) Find(ctx context.Context, words string) (found []operator.Finding, err error) {
	err = folder.Folder(c.town.Folder).View(ctx, func(view *store.View) error {
		excerpts, err := view.Search(ctx, world.Clean(words))
		found = operator.Findings(excerpts)
		return err
	})
	return found, err
}

func (c bound) Strikes(ctx context.Context) (standing []operator.Strike, err error) {
	err = folder.Folder(c.town.Folder).View(ctx, func(view *store.View) error {
		strikes, err := view.Strikes(ctx)
		for _, id := range slices.Sorted(maps.Keys(strikes)) {
			standing = append(standing, operator.Strike{ID: id, Phrases: strikes[id]})
		}
		return err
	})
	return standing, err
}

func (c bound) Strike(ctx context.Context, id world.ID) (string, error) {
	if c.town.Daemon == nil {
		return "", operator.ErrNotRunning
	}
	if err := c.town.Daemon.Strike(ctx, id); err != nil {
		return "", err
	}
	return c.audited("strike", fmt.Sprintf("The words of %d are struck from public view.", id))
}

func (c bound) Unstrike(ctx context.Context, id world.ID) (string, error) {
	if c.town.Daemon == nil {
		return "", operator.ErrNotRunning
	}
	if err := c.town.Daemon.Unstrike(ctx, id); err != nil {
		return "", err
	}
	return c.audited("unstrike", fmt.Sprintf("The strike of %d is taken back.", id))
}
