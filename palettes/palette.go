package palettes

import (
	"embed"
	"fmt"
	"io/fs"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

//go:embed colors
var files embed.FS

var schemes = must(loadSchemes(files))

// Palette is one of the colour schemes. The zero value is the default one.
type Palette uint8

// All lists the palettes in the order in which Next visits them.
func All() []Palette {
	all := make([]Palette, len(schemes))
	for i := range all {
		all[i] = Palette(i)
	}
	return all
}

// Next is the palette after p, and the first after the last.
func (p Palette) Next() Palette { return (p + 1) % Palette(len(schemes)) }

func (p Palette) String() string { return schemes[p].name }

// swatch is one colour as chosen for each depth.
type swatch [depths]Color

type scheme struct {
	name  string
	roles [roles]swatch
}

type schemeFile struct {
	Name  string
	Roles map[string]string
}

func loadSchemes(fsys fs.FS) ([]scheme, error) {
	paths, _ := fs.Glob(fsys, "colors/*.toml")
	var all []scheme
	for _, path := range paths {
		text, err := fs.ReadFile(fsys, path)
		if err != nil {
			return nil, err
		}
		var file schemeFile
		if err := toml.Unmarshal(text, &file); err != nil {
			return nil, err
		}
		s := scheme{name: file.Name}
		for r, name := range roleNames {
			var red, green, blue, of256, of16 uint8
			if _, err := fmt.Sscanf(strings.TrimSpace(file.Roles[name]), "%02x%02x%02x/%d/%d", &red, &green, &blue, &of256, &of16); err != nil {
				return nil, fmt.Errorf("%s: %s: %w", path, name, err)
			}
			s.roles[r] = swatch{Default, Basic(of16), Indexed(of256), RGB(red, green, blue)}
		}
		all = append(all, s)
	}
	return all, nil
}

// must stops the program on a mistake in an embedded file, which no build that passes its tests has.
func must[T any](v T, err error) T {
	if err != nil {
		panic("palettes: " + err.Error())
	}
	return v
}
