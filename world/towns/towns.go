// Package towns holds the built-in packs, and the defaults that every pack may lean on.
package towns

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"sync"

	"grokbox/world/pack"
)

//go:embed default grokbox
var data embed.FS

// Original names the town that runs when no other is asked for.
const Original = "grokbox"

var builtins = map[string]func() *pack.Pack{Original: builtin(Original)}

// builtin loads a pack on first use. A bad one is a broken build, so it panics.
func builtin(name string) func() *pack.Pack {
	return sync.OnceValue(func() *pack.Pack {
		p, err := Load(folder(name))
		if err != nil {
			panic(fmt.Sprintf("world/towns/%s: %v", name, err))
		}
		p.Builtin, p.Files = name, nil
		return p
	})
}

func folder(name string) fs.FS {
	sub, _ := fs.Sub(data, name) // the name is a valid path
	return sub
}

// Grokbox returns the original town's pack.
func Grokbox() *pack.Pack { return builtins[Original]() }

// Builtin returns the built-in pack with a name, if there is one.
func Builtin(name string) (*pack.Pack, bool) {
	if load := builtins[name]; load != nil {
		return load(), true
	}
	return nil, false
}

// Open returns a built-in pack, or else the one in a folder. No link leads it out of that folder.
func Open(nameOrDir string) (*pack.Pack, error) {
	if p, ok := Builtin(nameOrDir); ok {
		return p, nil
	}
	root, err := os.OpenRoot(nameOrDir)
	if err != nil {
		return nil, fmt.Errorf("%w: name a built-in town or a pack's folder, which `grokbox new DIR` makes", err)
	}
	defer root.Close() //nolint:errcheck // only read
	return Load(root.FS())
}

// Load returns the pack in a folder.
func Load(dir fs.FS) (*pack.Pack, error) {
	files, err := pack.Read(dir)
	if err != nil {
		return nil, err
	}
	return Of(files...)
}

// Of returns the pack that some files make.
func Of(files ...pack.File) (*pack.Pack, error) { return pack.Load(files, folder("default")) }
