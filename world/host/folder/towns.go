package folder

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/adrg/xdg"

	"grokbox/world"
	"grokbox/world/files"
	"grokbox/world/pack"
	"grokbox/world/store"
	"grokbox/world/towns"
)

// townsDir holds a folder for each town that --town has named. It is beside the default data folder
// and not in it, so that removing one town never takes the others.
func townsDir() string { return filepath.Join(xdg.DataHome, "grokbox-towns") }

// Towns lists the folders that need no --data, the default one first. They may be empty.
func (p Places) Towns() []Folder {
	all := []Folder{Folder(p.Data)}
	entries, _ := os.ReadDir(townsDir()) // without it there are none
	for _, entry := range entries {
		all = append(all, Folder(filepath.Join(townsDir(), entry.Name())))
	}
	return all
}

// Find returns the folder that holds a town or, if none does, the one that would.
func (p Places) Find(ctx context.Context, town pack.Identity) Folder {
	taken, moved := map[Folder]bool{}, Folder("")
	for _, f := range p.Towns() {
		// One that cannot be read is not taken, so that its name still leads `check` and `restore` to it.
		held, _ := f.Holds(ctx)
		if taken[f] = held != nil; held == nil {
			continue
		}
		if Means(town, *held) {
			return f
		}
		if town.Dir != "" && held.Dir != "" && held.Namesake(town) && ifThere(held.Dir) == "" {
			moved = cmp.Or(moved, f)
		}
	}
	if town.Builtin == towns.Original && !taken[Folder(p.Data)] {
		return Folder(p.Data)
	}
	own := filepath.Join(townsDir(), string(cmp.Or(shortName(town), "town")))
	free := Folder(own)
	for n := 2; taken[free]; n++ {
		free = Folder(fmt.Sprintf("%s-%d", own, n))
	}
	return cmp.Or(moved, free)
}

// Means reports whether what --town gave is a town's own folder, or else its name or its folder's.
func Means(given, held pack.Identity) bool {
	if given.Builtin != "" || held.Builtin != "" || given.Dir != "" {
		return given.Builtin == held.Builtin && given.Dir == held.Dir
	}
	return held.Namesake(given) || shortName(held) == shortName(given)
}

func shortName(town pack.Identity) world.Key {
	return world.KeyOf(world.Clip(filepath.Base(cmp.Or(town.Builtin, town.Dir, town.Name)), pack.MaxName))
}

// Holds returns which town is in the folder, or nil if none has opened there.
func (f Folder) Holds(ctx context.Context) (held *pack.Identity, err error) {
	err = f.peek(ctx, func(view *store.View) (err error) {
		held, err = view.Identity(ctx)
		return err
	})
	return held, err
}

// ShareHostKey gives a new town in one of a user's own folders the host key of their others. They take
// turns on one port, and ssh refuses a port whose key has changed.
func (p Places) ShareHostKey(to Folder) error {
	own := slices.DeleteFunc(p.Towns(), func(f Folder) bool { return string(f) == Service.Data })
	if !slices.Contains(own, to) || to.Has(HostKeyFile) {
		return nil
	}
	for _, from := range own {
		if key, err := os.ReadFile(from.Path(HostKeyFile)); err == nil && likeOurs[HostKeyFile](from.Path(HostKeyFile)) {
			return files.Replace(to.Path(HostKeyFile), func(draft io.Writer) error {
				_, err := draft.Write(key)
				return err
			})
		}
	}
	return nil
}
