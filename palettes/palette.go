package palettes

import "github.com/charmbracelet/x/ansi"

// Palette is one of the colour schemes in colors/. The zero value is the default one.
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

// Light is the state of the sky. It changes in steps, since each change resends every cell.
type Light uint8

// The lights, in the order of a day.
const (
	Dawn Light = iota
	Day
	Golden
	Dusk
	Twilight
	Night

	lights = iota
)

// Colors is the colour of every ink in one light. An Ink indexes it.
type Colors [inkCount]Color

// Colors gives the inks' colours in a light. At NoColor they are all Default: use Ink.Glyph.
func (l Look) Colors(light Light) *Colors { return &schemes[l.Palette].inks[l.Depth][light] }

// Veil is what weather does to the light: a share of the way to one ink's colour. The zero value is none.
type Veil struct {
	Toward Ink
	Share  float64
}

// Veiled is Colors under a veil. Where the hours do not blend, and with 16 colours, it has no effect.
func (l Look) Veiled(light Light, veil Veil) *Colors {
	if veil.Share == 0 || l.Depth < Colors256 || !schemes[l.Palette].blends {
		return l.Colors(light)
	}
	exact, veiled := Look{l.Palette, TrueColor}.Colors(light), new(Colors)
	for ink, color := range exact {
		if veiled[ink] = color.Mix(exact[veil.Toward], veil.Share); l.Depth == Colors256 {
			r, g, b := veiled[ink].RGB()
			veiled[ink] = Indexed(uint8(ansi.Convert256(ansi.RGBColor{R: r, G: g, B: b})))
		}
	}
	return veiled
}
