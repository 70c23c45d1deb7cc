// Package towns holds the built-in packs, and the defaults that every pack may lean on.
//
// The tests of minds/offline check their lines, since a start does not. A default line must hold in
// any town: no weather without a condition, and no period, "he" or "she". Grokbox's are dry, brief
// and a little eerie, and nobody there knows what they are, addresses the audience or finds a way
// out. Each one's voice is described at the top of their lines/chat-NAME.txt.
package towns

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"sync"

	"grokbox/world/pack"
)

//go:embed default starter grokbox junction
var data embed.FS

// Original names the town that runs when no other is asked for.
const Original = "grokbox"

// Society names the town of thousands.
const Society = "junction"

var builtins = map[string]func() *pack.Pack{Original: builtin(Original), Society: builtin(Society)}

// builtin loads a pack on first use. A bad one is a broken build, so it panics.
func builtin(name string) func() *pack.Pack {
	return sync.OnceValue(func() *pack.Pack {
		p, err := pack.LoadBuiltin(name, folder(name), folder("default"))
		if err != nil {
			panic(fmt.Sprintf("world/towns/%s: %v", name, err))
		}
		return p
	})
}

func folder(name string) fs.FS {
	sub, _ := fs.Sub(data, name) // the name is a valid path
	return sub
}

// Grokbox returns the original town's pack.
func Grokbox() *pack.Pack { return builtins[Original]() }

// Junction returns the pack of the town of thousands.
func Junction() *pack.Pack { return builtins[Society]() }

// Builtin returns the built-in pack with a name, if there is one.
func Builtin(name string) (*pack.Pack, bool) {
	if load := builtins[name]; load != nil {
		return load(), true
	}
	return nil, false
}

// IsBuiltin reports whether a name is a built-in pack's.
func IsBuiltin(name string) bool { return builtins[name] != nil }

// Builtins returns the names of the built-in packs.
func Builtins() []string { return slices.Sorted(maps.Keys(builtins)) }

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
