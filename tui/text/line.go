// Package text sets the words of the console. A Line names roles, not colours,
// so one page serves every palette and also prints as plain text.
package text

import (
	"slices"
	"strings"

	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/world"
)

// Span is a stretch of text in one role.
type Span struct {
	Text string
	Role palettes.Role
	Attr grid.Attr
}

// In is s in a role.
func In(role palettes.Role, s string) Span { return Span{Text: s, Role: role} }

// Plain is ordinary text.
func Plain(s string) Span { return In(palettes.Text, s) }

// Dim is text of second importance.
func Dim(s string) Span { return In(palettes.Dim, s) }

// RoleOf is the role in which a person's name and words are written.
func RoleOf(s *world.State, who world.Key) palettes.Role {
	if p := s.Person(who); p != nil {
		return RoleFor(p.Profile)
	}
	if who == world.Nobody {
		return palettes.Text
	}
	return palettes.RoleOf(who.Color())
}

// RoleFor is the same for anyone whose profile is at hand, dormant or not.
func RoleFor(p *world.Profile) palettes.Role { return palettes.RoleOf(p.Color()) }

// Name is a person's name in their own colour.
func Name(s *world.State, who world.Key) Span { return In(RoleOf(s, who), s.NameOf(who)).Bold() }

// Bold is s in bold.
func (s Span) Bold() Span { s.Attr |= grid.Bold; return s }

// Italic is s in italics.
func (s Span) Italic() Span { s.Attr |= grid.Italic; return s }

// Chip is s as a badge: padded, with its colours swapped.
func (s Span) Chip() Span {
	s.Text, s.Attr = " "+s.Text+" ", s.Attr|grid.Bold|grid.Reverse
	return s
}

// Line is one row of text.
type Line []Span

// Width is the number of columns that l takes.
func (l Line) Width() (columns int) {
	for _, s := range l {
		columns += grid.Width(s.Text)
	}
	return columns
}

// String is l as plain text, with no control codes and no trailing blanks.
func (l Line) String() string {
	var plain []byte
	for _, s := range l {
		for glyph := range grid.Glyphs(s.Text) {
			plain = grid.AppendGlyph(plain, glyph)
		}
	}
	return strings.TrimRight(string(plain), " ")
}

// Join is the lines end to end.
func Join(lines ...Line) Line { return slices.Concat(lines...) }

// Fitting is the first of the forms that fits in width, or else the last.
func Fitting(width int, forms ...Line) (form Line) {
	for _, form = range forms {
		if form.Width() <= width {
			break
		}
	}
	return form
}

// Pad is s followed by enough spaces to fill width.
func Pad(s string, width int) string { return s + Spaces(width-grid.Width(s)) }

// Spaces is n spaces, or none if n is negative.
func Spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

// Gauge is a bar of width cells that is filled, in role, to a share from 0 to 1.
func Gauge(share float64, width int, role palettes.Role) Line {
	width = max(width, 0)
	full := min(max(int(share*float64(width)+0.5), 0), width)
	return Line{In(role, strings.Repeat("■", full)), In(palettes.Border, strings.Repeat("·", width-full))}
}
