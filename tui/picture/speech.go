package picture

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"grokbox/tui/grid"
	"grokbox/world"
)

// speech is a person's latest bubble, which may be over.
type speech struct {
	world.Bubble
	by   *actor
	text lettering
}

// maxBubbles is more than can be read at once.
const maxBubbles = 16

// bubble is what a person is saying or, while their mind is slow, a row of dots that grows.
func (a *actor) bubble(now world.Tick) (world.Bubble, bool) {
	const dots, dotEvery = "•••", 8
	bubble, ok := a.Mind.Bubble(now)
	since := a.Body.Thinking
	if line := a.Mind.LastLine(); ok || since == 0 || line != nil && line.Tick >= since {
		return bubble, ok
	}
	shown := 1 + int(max(now-since, 0)/dotEvery)%3
	return world.Bubble{Text: string([]rune(dots)[:shown]) + strings.Repeat("·", 3-shown), From: since, Until: now + 1, Reflection: true}, true
}

// gatherSpeeches keeps the bubbles that are over too: one that was in the way when
// another opened goes on being avoided, so that the other does not jump.
func (m *moment) gatherSpeeches() (speeches []speech) {
	oldest := m.Tick
	for i := range m.actors {
		if bubble, ok := m.actors[i].bubble(m.Tick); ok {
			speeches, oldest = append(speeches, speech{Bubble: bubble, by: &m.actors[i]}), min(oldest, bubble.From)
		}
	}
	for i := range m.actors {
		a := &m.actors[i]
		if line := a.Mind.LastLine(); line != nil && oldest < line.Until && !slices.ContainsFunc(speeches, func(s speech) bool { return s.by == a }) {
			bubble, _ := a.Mind.Bubble(line.Tick)
			speeches = append(speeches, speech{Bubble: bubble, by: a})
		}
	}
	slices.SortStableFunc(speeches, func(a, b speech) int { return cmp.Compare(a.From, b.From) })
	for i := range speeches {
		speeches[i].text = letteringOf(strings.ToUpper(speeches[i].Text))
	}
	return speeches
}

// lettering is a line cell by cell: a wide character is followed by grid.Tail.
type lettering []rune

// hush is the bubble of a line that there is no room for, which is left to the log.
var hush = lettering("...")

func letteringOf(s string) (t lettering) {
	for r, width := range grid.Glyphs(s) {
		if t = append(t, r); width == 2 {
			t = append(t, grid.Tail)
		}
	}
	return t
}

// cut splits off the first row of at most width cells, at a space if there is one. Width is at least 2.
func (t lettering) cut(width int) (row, rest lettering) {
	if len(t) <= width {
		return t, nil
	}
	for i := width; i > 0; i-- {
		if t[i] == ' ' {
			return t[:i], t[i+1:]
		}
	}
	if t[width] == grid.Tail {
		width--
	}
	return t[:width], t[width:]
}

// measure is the size of the text when wrapped.
func (t lettering) measure(width int) (size image.Point) {
	for len(t) > 0 {
		var row lettering
		row, t = t.cut(width)
		size = image.Pt(max(size.X, len(row)), size.Y+1)
	}
	return size
}

// shape is the narrowest size that takes no more rows than width does, so that rows come out even.
func (t lettering) shape(width int) image.Point {
	size := t.measure(width)
	for size.Y > 1 && size.X > 2 {
		narrower := t.measure(size.X - 1)
		if narrower.Y > size.Y {
			break
		}
		size = narrower
	}
	return size
}

// write fills a grid with the text, wrapped to its width, each row centred.
func (t lettering) write(g grid.Grid, style grid.Style) {
	g.Fill(g.Bounds(), style.Cell(' '))
	for y := 0; y < g.H && len(t) > 0; y++ {
		var row lettering
		row, t = t.cut(g.W)
		cells := g.Row(y)[(g.W-len(row))/2:]
		for x, r := range row {
			cells[x] = style.Cell(r)
		}
	}
}
