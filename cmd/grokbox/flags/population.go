package flags

import (
	"context"

	"github.com/spf13/cobra"

	"grokbox/world"
	"grokbox/world/host/folder"
	"grokbox/world/pack"
	"grokbox/world/store"
)

const populationFlag = "population"

// AddPopulation gives a command that may make a town the flag for its size.
func AddPopulation(cmd *cobra.Command) {
	cmd.Flags().Int(populationFlag, 0, "make a new town with `N` people, if its pack generates them (default the pack's size)")
}

// sized returns a pack with the population that is asked for, if any is.
func sized(cmd *cobra.Command, p *pack.Pack) (*pack.Pack, error) {
	if !cmd.Flags().Changed(populationFlag) {
		return p, nil
	}
	size, _ := cmd.Flags().GetInt(populationFlag) // it has been parsed
	p, err := p.Sized(size)
	if err != nil {
		return nil, Wrong(populationFlag, err.Error())
	}
	return p, nil
}

// resides reports whether a key is in a town's rows, or is about to be.
func resides(ctx context.Context, dir folder.Folder, p *pack.Pack, who world.Key) bool {
	var r *pack.Resident
	if dir != "" {
		_ = dir.View(ctx, func(view *store.View) (err error) { r, err = view.Resident(ctx, who); return err }) // there may be no town yet
	}
	if r != nil {
		return true
	}
	for r, err := range p.Written() {
		if err != nil || r.Key == who {
			return err == nil
		}
	}
	return false
}
