package palettes

import (
	"cmp"
	"fmt"
	"io/fs"
	"unicode/utf8"
)

// Ink is what one pixel of a drawing is made of, such as grass or flame. Its
// value is its letter in inks.toml, and a Look gives it a colour.
type Ink uint8

// The inks that painting code needs by name.
const (
	Clear   Ink = '.' // leaves what is beneath
	Shadow  Ink = ',' // darkens what is beneath
	Outline Ink = 'k'
	Face    Ink = 'W'
	Eye     Ink = 'K'
	Whisper Ink = 'Q' // the edge and letters of a rumor's bubble
)

// BotInk is the main ink of a bot's clothes: 0 to 3 are Spark, Bolt, Root and Glitch.
func BotInk(n int) Ink { return '1' + Ink(n) }

// Solid is the Glyph of an ink that shows as a lit pixel when there is no colour.
const Solid = '█'

// Shade is what i becomes in a shadow.
func (i Ink) Shade() Ink { return inks[i].shade }

// Glyph is how i looks with no colour: Solid, or a texture for a cell with no lit pixel.
func (i Ink) Glyph() rune { return inks[i].glyph }

const letters = utf8.RuneSelf // inks are ASCII

type inkTable [letters]struct {
	name  string
	shade Ink
	glyph rune
}

func (t *inkTable) has(letter byte) bool { return letter < letters && t[letter].name != "" }

type inksFile struct {
	Inks []struct{ Letter, Name, Shade, Glyph string }
}

func loadInks(fsys fs.FS) (*inkTable, error) {
	file, err := readTOML[inksFile](fsys, "inks.toml")
	if err != nil {
		return nil, err
	}
	table := new(inkTable)
	for _, ink := range file.Inks {
		if len(ink.Letter) != 1 || table.has(ink.Letter[0]) || Ink(ink.Letter[0]) == Clear || Ink(ink.Letter[0]) == Shadow {
			return nil, fmt.Errorf("inks.toml: %s needs one ASCII letter of its own, not %q", ink.Name, ink.Letter)
		}
		row := &table[ink.Letter[0]]
		row.name = ink.Name
		row.shade = Ink(cmp.Or(ink.Shade, ink.Letter)[0])
		row.glyph, _ = utf8.DecodeRuneInString(cmp.Or(ink.Glyph, " "))
	}
	for _, ink := range file.Inks {
		if len(ink.Shade) > 1 || !table.has(byte(table[ink.Letter[0]].shade)) {
			return nil, fmt.Errorf("inks.toml: the shade of %s must be an ink's letter, not %q", ink.Name, ink.Shade)
		}
	}
	return table, nil
}
