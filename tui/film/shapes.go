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
	case r == '▔':
		s.fill(0, 0, w, h/8, solid)
	case r == '▕':
		s.fill(w-w/8, 0, w, h, solid)
	default:
		return false
	}
	return true
}

// strokes lists, for each weight of line, the characters with an arm in each direction.
// Double lines are drawn heavy.
var strokes = []struct {
	width                 int
	left, right, up, down string
}{
	{1, "─┐┘┤┬┴┼╮╯╴┄╌", "─┌└├┬┴┼╭╰╶┄╌", "│└┘├┤┴┼╰╯╵┆╎", "│┌┐├┤┬┼╭╮╷┆╎"},
	{2, "━┓┛┫┳┻╋╸═╗╝╣╦╩╬", "━┏┗┣┳┻╋╺═╔╚╠╦╩╬", "┃┗┛┣┫┻╋╹║╚╝╠╣╩╬", "┃┏┓┣┫┳╋╻║╔╗╠╣╦╬"},
}

// box cuts the box-drawing characters from edge to edge, so that frames join.
func (s *stencil) box(r rune) (drawn bool) {
	const x, y = CellWidth/2 - 1, CellHeight/2 - 1
	arm := func(set string, x0, y0, x1, y1 int) {
		if strings.ContainsRune(set, r) {
			s.fill(x0, y0, x1, y1, solid)
			drawn = true
		}
	}
	for _, k := range strokes {
		arm(k.left, 0, y, x+k.width, y+k.width)
		arm(k.right, x, y, CellWidth, y+k.width)
		arm(k.up, x, 0, x+k.width, y+k.width)
		arm(k.down, x, y, x+k.width, CellHeight)
	}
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
