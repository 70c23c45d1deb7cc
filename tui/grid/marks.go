package grid

import (
	"unicode"
	"unicode/utf8"
)

// Thai, Devanagari and others cannot be read without marks that have no composed form. So that a
// cell stays plain memory, a letter and up to two marks are packed into a Rune beyond Unicode: the
// letter in the low bits, and above it a byte for each mark.
const (
	packed     rune = 1 << 30
	letterBits      = 13
	letterMask      = 1<<letterBits - 1
)

var markShifts = [...]int{letterBits, letterBits + 8}

// markPage is the 256 characters among which a letter's marks are found.
func markPage(letter rune) rune {
	const accents, hebrew, latinExtended = 0x300, 0x590, 0x1e00
	if letter < hebrew || letter >= latinExtended {
		return accents
	}
	return letter &^ 0xff
}

// marked returns a glyph with one more mark, or as it was if it cannot carry that one.
func marked(glyph, mark rune) rune {
	letter := glyph & letterMask
	if glyph > letterMask && glyph < packed || letter <= ' ' || mark&^0xff != markPage(letter) || !unicode.Is(unicode.Mn, mark) {
		return glyph
	}
	for _, shift := range markShifts {
		if glyph>>shift&0xff == 0 {
			return glyph | packed | (mark&0xff+1)&0xff<<shift
		}
	}
	return glyph
}

// AppendGlyph adds a cell's Rune to out as UTF-8, with any marks that it carries.
func AppendGlyph(out []byte, glyph rune) []byte {
	if glyph < packed {
		return utf8.AppendRune(out, glyph)
	}
	letter := glyph & letterMask
	out = utf8.AppendRune(out, letter)
	for _, shift := range markShifts {
		if mark := glyph >> shift & 0xff; mark != 0 {
			out = utf8.AppendRune(out, markPage(letter)+mark-1)
		}
	}
	return out
}
