package text

import (
	"slices"
	"strings"
	"unicode"

	"grokbox/tui/grid"
	"grokbox/world"
)

// Clip is s within so many columns, with an ellipsis where it was cut.
func Clip(s string, columns int) string {
	if grid.Width(s) <= columns {
		return s
	}
	var kept []byte
	for glyph, width := range grid.Glyphs(s) {
		if columns -= width; columns < 1 {
			break
		}
		kept = grid.AppendGlyph(kept, glyph)
	}
	return strings.TrimRight(string(kept), " ") + "…"
}

// Short is a name within so many columns: whole if it fits, or else the part of it that tells its
// bearer from the others on stage.
func Short(name string, columns int, stage []*world.Person) string {
	if grid.Width(name) <= columns {
		return name
	}
	words := nameParts(name)
	own := func(word string) bool {
		return !slices.ContainsFunc(stage, func(p *world.Person) bool {
			return p.Name != name && strings.Contains(p.Name, word) && slices.Contains(nameParts(p.Name), word)
		})
	}
	if len(words) < 2 {
		return Clip(name, columns)
	}
	first, last := words[0], words[len(words)-1]
	switch {
	case grid.Width(first) > 2 && !strings.HasSuffix(first, ".") && own(first):
		return Clip(first, columns)
	case own(last):
		return Clip(last, columns)
	}
	return Clip(strings.Join(world.Mapped(words[:len(words)-1], initial), "")+" "+last, columns)
}

func nameParts(name string) []string {
	return strings.FieldsFunc(name, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",・·", r) })
}

func initial(word string) string {
	for glyph := range grid.Glyphs(word) {
		return string(grid.AppendGlyph(nil, glyph)) + "."
	}
	return ""
}

// ShortName is [Name] within so many columns.
func ShortName(s *world.State, who world.Key, columns int) Span {
	name := Name(s, who)
	name.Text = Short(name.Text, columns, s.Stage)
	return name
}
