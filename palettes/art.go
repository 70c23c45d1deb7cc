package palettes

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"
)

// Scales lists the pixels to a tile that art is drawn for, in the order of an art file's columns.
var Scales = [...]int{8, 4, 3, 2, 1}

// Drawing is a rectangle of inks. The zero value draws nothing.
type Drawing struct {
	W, H int
	Dots []Dot // every pixel that is not Clear, row by row
}

// Dot is one pixel of a Drawing.
type Dot struct {
	X, Y int8
	Ink  Ink
}

// What keeps a stranger's art cheap to hold and to paint.
const (
	MaxTiles = 8 // the widest and tallest that a drawing can be
	maxTakes = 10_000
)

// Art is everything drawn under one name.
type Art struct {
	// Wide and Tall are how many tiles the thing stands on. A larger drawing overhangs them upwards and to both sides.
	Wide, Tall int
	takes      []take
}

type take [len(Scales)]Drawing

// Takes is how many times the name is drawn: its variants, frames or stages.
func (a *Art) Takes() int {
	if a == nil {
		return 1
	}
	return len(a.takes)
}

var nothing Drawing

// At is take n, counting round and round, as drawn for one of the Scales. Nil art draws nothing.
func (a *Art) At(scale, n int) *Drawing {
	if a == nil {
		return &nothing
	}
	return &a.takes[n%len(a.takes)][slices.Index(Scales[:], scale)]
}

// Album is art by name. It never changes once made.
type Album map[string]*Art

var builtin = sync.OnceValue(func() Album { return must(loadArt(files)) })

// AlbumWith returns the built-in art with a pack's laid over it, name by name. The text is the pack's
// files end to end, each under a line "# art/NAME.txt". A name with a mistake in it is left out.
func AlbumWith(text string) (Album, []error) {
	own, mistakes := parseArt(text)
	album := maps.Clone(builtin())
	maps.Copy(album, own)
	return album, mistakes
}

// Named lists, in order, what follows the prefix in each name that has it and no further dot.
func (a Album) Named(prefix string) (names []string) {
	for name := range a {
		if rest, ok := strings.CutPrefix(name, prefix); ok && !strings.Contains(rest, ".") {
			names = append(names, rest)
		}
	}
	slices.Sort(names)
	return names
}

func loadArt(fsys fs.FS) (Album, error) {
	paths, err := fs.Glob(fsys, "art/*.txt")
	if err != nil {
		return nil, err
	}
	var all strings.Builder
	for _, path := range paths {
		text, err := readText(fsys, path)
		if err != nil {
			return nil, err
		}
		fmt.Fprintf(&all, "# %s\n%s\n", path, text)
	}
	album, mistakes := parseArt(all.String())
	return album, errors.Join(mistakes...)
}
