package film

import (
	"image"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"grokbox/tui/grid"
)

const (
	solid    = 4    // full coverage; few levels smooth text and still fit a GIF's 256 colours
	fontSize = 13.3 // at which Go Mono advances one cell
	baseline = 12
)

// stencil is how much of each pixel of a cell is foreground, from 0 to solid.
type stencil [CellWidth * CellHeight]uint8

func (s *stencil) fill(x0, y0, x1, y1 int, level uint8) {
	for y := y0; y < y1; y++ {
		for x := x0; x < x1; x++ {
			s[y*CellWidth+x] = level
		}
	}
}

type glyph struct {
	r    rune
	attr grid.Attr
}

// stencils remembers each glyph once cut. The lock also guards the faces, which keep scratch space.
var stencils = struct {
	sync.Mutex
	cut map[glyph]*stencil
}{cut: map[glyph]*stencil{}}

func stencilOf(cell grid.Cell) *stencil {
	g := glyph{max(cell.Rune, ' '), cell.Attr & grid.Bold}
	stencils.Lock()
	defer stencils.Unlock()
	s := stencils.cut[g]
	if s == nil {
		s = new(stencil)
		if !s.block(g.r) && !s.box(g.r) && !s.diamond(g.r) {
			s.letter(g)
		}
		stencils.cut[g] = s
	}
	return s
}

var regular, bold = lazyFace(gomono.TTF), lazyFace(gomonobold.TTF)

func lazyFace(ttf []byte) func() font.Face {
	return sync.OnceValue(func() font.Face {
		// Neither call can fail on the fonts that x/image embeds.
		parsed, _ := opentype.Parse(ttf)
		face, _ := opentype.NewFace(parsed, &opentype.FaceOptions{Size: fontSize, DPI: 72, Hinting: font.HintingFull})
		return face
	})
}

func (s *stencil) letter(g glyph) {
	face := regular
	if g.attr&grid.Bold != 0 {
		face = bold
	}
	mask := image.NewAlpha(image.Rect(0, 0, CellWidth, CellHeight))
	pen := font.Drawer{Dst: mask, Src: image.Opaque, Face: face(), Dot: fixed.P(0, baseline)}
	pen.DrawString(string(g.r))
	for i, alpha := range mask.Pix {
		s[i] = uint8((int(alpha)*solid + 0xa0) / 0xff)
	}
}
