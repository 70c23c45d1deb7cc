package film

import "strings"

// block cuts the block elements as exact rectangles, as terminals do, so that no seam shows.
func (s *stencil) block(r rune) bool {
	const w, h = CellWidth, CellHeight
	switch {
	case r == '▀':
		s.fill(0, 0, w, h/2, solid)
	case '▁' <= r && r <= '█':
		s.fill(0, h-int(r-'▁'+1)*h/8, w, h, solid)
	case '▉' <= r && r <= '▏':
		s.fill(0, 0, int('▏'-r+1)*w/8, h, solid)
	case r == '▐':
		s.fill(w/2, 0, w, h, solid)
	case '░' <= r && r <= '▓':
		s.fill(0, 0, w, h, uint8(r-'░'+1))
	default:
		return false
	}
	return true
}

// box cuts the light box-drawing characters from edge to edge, so that frames join.
func (s *stencil) box(r rune) (drawn bool) {
	const x, y = CellWidth/2 - 1, CellHeight/2 - 1
	arm := func(set string, x0, y0, x1, y1 int) {
		if strings.ContainsRune(set, r) {
			s.fill(x0, y0, x1, y1, solid)
			drawn = true
		}
	}
	arm("─┐┘┤┬┴┼╮╯", 0, y, x+1, y+1)
	arm("─┌└├┬┴┼╭╰", x, y, CellWidth, y+1)
	arm("│└┘├┤┴┼╰╯", x, 0, x+1, y+1)
	arm("│┌┐├┤┬┼╭╮", x, y, x+1, CellHeight)
	return drawn
}

// diamond cuts the console's mark for a rumor, which Go Mono lacks.
func (s *stencil) diamond(r rune) bool {
	if r != '◆' {
		return false
	}
	for i, half := range []int{1, 2, 3, 4, 3, 2, 1} {
		y := CellHeight/2 - 4 + i
		s.fill(CellWidth/2-half, y, CellWidth/2+half, y+1, solid)
	}
	return true
}
