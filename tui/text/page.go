package text

import (
	"slices"
	"strings"
	"unicode"

	"grokbox/palettes"
	"grokbox/tui/grid"
)

// Page is lines set to a width. With a Width of 0 nothing is wrapped.
type Page struct {
	Width int
	Lines []Line
}

// narrowest keeps a deep indent from squeezing text to a letter a line.
const narrowest = 12

// Add appends one line as it is.
func (p *Page) Add(spans ...Span) { p.Lines = append(p.Lines, spans) }

// Gap appends an empty line, unless the page is empty or ends with one.
func (p *Page) Gap() {
	if n := len(p.Lines); n > 0 && len(p.Lines[n-1]) > 0 {
		p.Add()
	}
}

// Heading appends a gap and a title, ruled to the edge.
func (p *Page) Heading(title string) {
	p.Gap()
	rule := strings.Repeat("─", max(p.Width-grid.Width(title)-1, 0))
	p.Add(In(palettes.Accent, title).Bold(), In(palettes.Border, " "+rule))
}

// Wrap appends body, broken between words.
func (p *Page) Wrap(body ...Span) { p.Flow(nil, nil, body...) }

// Hang appends body after lead, with its further lines indented as far.
func (p *Page) Hang(lead Line, body ...Span) {
	p.Flow(lead, Line{Plain(Spaces(lead.Width()))}, body...)
}

// HangWithin is Hang, unless that would make the page longer than rows.
func (p *Page) HangWithin(rows int, lead Line, body Span) {
	before := p.Lines
	if p.Hang(lead, body); len(p.Lines) > rows {
		p.Lines = before
	}
}

// Flow appends body, with first before its first line and rest, which is no
// wider, before each of the others.
func (p *Page) Flow(first, rest Line, body ...Span) {
	line, x, indent := slices.Clip(first), first.Width(), rest.Width()
	width := max(p.Width, indent+narrowest)
	for _, span := range body {
		for words := grid.Normal(span.Text); words != ""; {
			end, columns := len(words), 0
			if p.Width > 0 {
				end, columns = breakAt(words, width-x, x <= indent)
			}
			span.Text, words = words[:end], strings.TrimLeft(words[end:], " ")
			if line, x = append(line, span), x+columns; words != "" {
				p.Lines = append(p.Lines, line)
				line, x = slices.Clip(rest), indent
			}
		}
	}
	p.Lines = append(p.Lines, line)
}

// breakAt returns how many bytes of s go on a line with so much room, and the columns that they take.
// Only a line that has nothing else takes a part of a word.
func breakAt(s string, room int, alone bool) (end, columns int) {
	x, gap := 0, false
	for i, r := range s {
		width := grid.RuneWidth(r)
		if r == ' ' || width > 0 && (gap || width == 2) && !unicode.IsPunct(r) {
			end, columns = i, x
		}
		if x+width > room {
			if end == 0 && alone {
				return i, x
			}
			return end, columns
		}
		x, gap = x+width, width == 2 || r == '-'
	}
	return len(s), x
}

// First is the first n lines, ending in an ellipsis if there are more.
func (p *Page) First(n int) []Line {
	if n >= len(p.Lines) || n < 1 {
		return p.Lines[:min(max(n, 0), len(p.Lines))]
	}
	return append(slices.Clone(p.Lines[:n-1]), Join(p.Lines[n-1], Line{Dim("…")}))
}

// String is the page as plain text, each line ended by a newline.
func (p *Page) String() string {
	var b strings.Builder
	for _, l := range p.Lines {
		b.WriteString(l.String())
		b.WriteByte('\n')
	}
	return b.String()
}
