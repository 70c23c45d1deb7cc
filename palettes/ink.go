package palettes

import (
	"cmp"
	"fmt"
	"io/fs"
	"unicode/utf8"
)

// Ink is what one pixel of a drawing is made of, such as grass or flame. Its
// value is its letter in inks.toml or one of a [Dye]'s, and a Look gives it a colour.
type Ink uint8

// The inks that painting code needs by name.
const (
	Clear   Ink = '.' // leaves what is beneath
	Shadow  Ink = ',' // darkens what is beneath
	Outline Ink = 'k'
	Face    Ink = 'W'
	Eye     Ink = 'K'
	Whisper Ink = 'Q' // the edge and letters of a rumor's bubble
	Foam    Ink = 'q'
	Smoke   Ink = 'Z'
	Flame   Ink = 'x'
	Glow    Ink = 'X'
)

// Solid is the Glyph of an ink that shows as a lit pixel when there is no colour.
const Solid = '█'

// Shade is what i becomes in a shadow.
func (i Ink) Shade() Ink { return inks[i].shade }

// Glyph is how i looks with no colour: Solid, or a texture for a cell with no lit pixel.
func (i Ink) Glyph() rune { return inks[i].glyph }

// Inks gives an ink in place of each.
type Inks [inkCount]Ink

// InSeason gives what each ink becomes out of doors in "spring", "autumn" or "winter".
func InSeason(season string) (becomes Inks) {
	for i := range becomes {
		becomes[i] = cmp.Or(inks[i].seasons[season], Ink(i))
	}
	return becomes
}

const (
	letters  = utf8.RuneSelf // those that can be drawn with are ASCII
	inkCount = 256           // and the dyes come after them
)

type inkTable [inkCount]struct {
	name    string
	shade   Ink
	glyph   rune
	seasons map[string]Ink
}

func (t *inkTable) has(letter rune) bool { return letter < letters && t[letter].name != "" }

type inksFile struct {
	Inks []struct{ Letter, Name, Shade, Glyph, Spring, Autumn, Winter string }
}

func loadInks(fsys fs.FS) (*inkTable, error) {
	file, err := readTOML[inksFile](fsys, "inks.toml")
	if err != nil {
		return nil, err
	}
	table := new(inkTable)
	table.addDyes()
	for _, ink := range file.Inks {
		if len(ink.Letter) != 1 || table.has(rune(ink.Letter[0])) || Ink(ink.Letter[0]) == Clear || Ink(ink.Letter[0]) == Shadow {
			return nil, fmt.Errorf("inks.toml: %s needs one ASCII letter of its own, not %q", ink.Name, ink.Letter)
		}
		table[ink.Letter[0]].name = ink.Name
	}
	for _, ink := range file.Inks {
		becomes := map[string]Ink{}
		for when, letter := range map[string]string{"shade": ink.Shade, "spring": ink.Spring, "autumn": ink.Autumn, "winter": ink.Winter} {
			if letter = cmp.Or(letter, ink.Letter); len(letter) > 1 || !table.has(rune(letter[0])) {
				return nil, fmt.Errorf("inks.toml: the %s of %s must be an ink's letter, not %q", when, ink.Name, letter)
			}
			becomes[when] = Ink(letter[0])
		}
		row := &table[ink.Letter[0]]
		row.shade, row.seasons = becomes["shade"], becomes
		row.glyph, _ = utf8.DecodeRuneInString(cmp.Or(ink.Glyph, " "))
	}
	return table, nil
}
