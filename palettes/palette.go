package palettes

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
type Colors [letters]Color

// Colors gives the inks' colours in a light. At NoColor they are all Default: use Ink.Glyph.
func (l Look) Colors(light Light) *Colors { return &schemes[l.Palette].inks[l.Depth][light] }
