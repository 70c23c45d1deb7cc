package flags

import (
	"context"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"grokbox/cmd/grokbox/config"
	"grokbox/world"
	"grokbox/world/host/folder"
	"grokbox/world/host/proof"
	"grokbox/world/pack"
	"grokbox/world/towns"
)

// Pack returns the pack that a command is to run in a folder: the one that is named, or else the
// folder's own. With no folder that is the original. It fits the routes in cfg to the pack, and changes no file.
func Pack(cmd *cobra.Command, cfg *config.Config, dir folder.Folder) (p *pack.Pack, err error) {
	ctx := cmd.Context()
	var held *pack.Identity
	if dir != "" && cfg.Town != "" {
		// What keeps it from being read will keep it from being opened, and is better said then.
		held, _ = dir.Holds(ctx)
	}
	town := cfg.Town
	if given := towns.Identify(town); held != nil && held.Builtin == "" && given.Dir == "" && !strings.Contains(town, "/") && folder.Means(given, *held) {
		town = towns.Identify(held.Dir).Dir // a name will do from any directory, and even when the pack's folder has gone
	}
	switch {
	case town != "":
		if p, err = proof.Open(town); err == nil && held != nil {
			err = held.Admit(p.Identity(), string(dir))
		} else if err == nil && dir != "" && cmd.Name() != "check" {
			_, err = proof.People(p) // a town that is there takes in a long list whole or not at all, and a new one is not begun for nothing
		}
	case dir != "":
		p, err = dir.Pack(ctx)
	default:
		p = towns.Grokbox()
	}
	if err == nil {
		p, err = sized(cmd, p)
	}
	if err != nil {
		return nil, err
	}
	return p, cfg.Cast(p, func(who world.Key) bool { return resides(ctx, dir, p, who) }, func(name world.Key) bool { return livesAnywhere(ctx, name) })
}

// livesAnywhere reports whether a built-in town, or one of this user's, has somebody of a name.
func livesAnywhere(ctx context.Context, name world.Key) bool {
	places := folder.Default(folder.Service)
	return slices.ContainsFunc(towns.Builtins(), func(builtin string) bool {
		p, _ := towns.Builtin(builtin)
		return p.Called(name) != world.Nobody
	}) || slices.ContainsFunc(append(places.Towns(), places.Running()...), func(dir folder.Folder) bool {
		p, err := dir.Pack(ctx)
		return err == nil && p.Called(name) != world.Nobody
	})
}

// RefuseOtherTown fails if --town and the data folder that is named disagree. The commands that load the
// pack find out for themselves, and nothing stands in the way of a kill.
func RefuseOtherTown(cmd *cobra.Command) error {
	town := cmd.Flag(townFlag).Value.String()
	if town == "" || !cmd.Flag("data").Changed && os.Getenv("GROKBOX_DATA") == "" || slices.Contains([]string{"kill", "check", "simulate", "restore"}, cmd.Name()) {
		return nil
	}
	dir, err := Folder(cmd)
	if err != nil {
		return err
	}
	if held, _ := dir.Holds(cmd.Context()); held != nil && !folder.Means(towns.Identify(town), *held) {
		return held.Admit(towns.Identify(town), string(dir))
	}
	return nil
}
