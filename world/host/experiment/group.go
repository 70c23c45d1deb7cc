package experiment

import (
	"context"
	"fmt"
	"os"
	"slices"

	"grokbox/world/host/folder"
	"grokbox/world/store"
)

const runName = "seed-%d"

func runIn(group folder.Folder, seed uint64) folder.Folder {
	return folder.Folder(group.Path(fmt.Sprintf(runName, seed)))
}

// Group is a folder with a run in it for each of some seeds.
type Group struct {
	Seeds []uint64 // with those that have yet to begin. None if the folder is no group
	Days  int      // that each is to have
	// Like is a run that has begun, which the rest are to be like.
	Like  folder.Folder
	setup *store.Setup
}

// GroupIn returns the group in a folder.
func GroupIn(ctx context.Context, dir folder.Folder) (g Group, err error) {
	if dir == "" || store.Exists(string(dir)) {
		return g, nil
	}
	entries, _ := os.ReadDir(string(dir)) // whoever uses the folder will say what is wrong with it
	for _, entry := range entries {
		var seed uint64
		if _, err := fmt.Sscanf(entry.Name(), runName, &seed); err != nil || entry.Name() != fmt.Sprintf(runName, seed) || !store.Exists(dir.Path(entry.Name())) {
			continue
		}
		if err := runIn(dir, seed).View(ctx, func(view *store.View) error {
			setup, err := latestSetup(ctx, view)
			if g.Seeds = append(g.Seeds, seed); setup != nil {
				g.Seeds, g.Days = append(g.Seeds, setup.Seeds...), max(g.Days, setup.Days)
			}
			if g.setup == nil {
				g.Like, g.setup = runIn(dir, seed), setup
			}
			return err
		}); err != nil {
			return g, err
		}
		slices.Sort(g.Seeds)
		g.Seeds = slices.Compact(g.Seeds)
	}
	return g, nil
}
