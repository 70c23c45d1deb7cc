package palettes

import "slices"

// Dye is an ink and its shade. Drawings leave blanks, the digits 1 to 8, for dyes to fill, so that
// one coat or one wall comes in many colours.
type Dye [2]Ink

// The blanks, each followed by its shade.
const (
	Cloth Ink = '1' // a person's own colour, or a building's
	Skin  Ink = '3'
	Hair  Ink = '5'
	Trim  Ink = '7' // a second colour
)

// Dyes fills the blanks, in their order.
type Dyes [4]Dye

// Fill returns the ink in place of a blank, and any other as it is.
func (d *Dyes) Fill(ink Ink) Ink {
	if ink.blank() {
		return d[(ink-Cloth)/2][(ink-Cloth)%2]
	}
	return ink
}

func (i Ink) blank() bool { return Cloth <= i && i <= Trim+1 }

// The names of the dyes. Each of the Hues is also a Role, for the name of whoever wears it.
var (
	Hues  = [...]string{"amber", "blue", "green", "pink", "red", "teal", "violet", "lemon", "tan", "emerald", "peach", "silver"}
	Skins = [...]string{"fair", "warm", "olive", "brown", "deep", "white"}
	Hairs = [...]string{"black", "chestnut", "auburn", "ginger", "blond", "grey", "snowy"}
)

var dyeNames = slices.Concat(Hues[:], Skins[:], Hairs[:])

// DyeNamed returns one of the Hues, Skins or Hairs, or else the first hue.
func DyeNamed(name string) Dye { return nthDye(max(slices.Index(dyeNames, name), 0)) }

func nthDye(n int) Dye { return Dye{letters + Ink(2*n), letters + Ink(2*n+1)} }

// addDyes leaves hair and shades unlit, so that a face still stands out with no colour.
func (t *inkTable) addDyes() {
	for n := range dyeNames {
		dye := nthDye(n)
		for _, ink := range dye {
			t[ink].shade, t[ink].glyph = dye[1], ' '
		}
		if t[dye[0]].glyph = Solid; n >= len(Hues)+len(Skins) {
			t[dye[0]].glyph = '▒'
		}
	}
}
