package film_test

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"io"
	"slices"
	"testing"
	"time"

	"grokbox/palettes"
	"grokbox/tui/film"
	"grokbox/tui/grid"
)

var (
	red, blue       = palettes.RGB(255, 0, 0), palettes.Indexed(21)
	redPix, bluePix = color.RGBA{255, 0, 0, 255}, color.RGBA{0, 0, 255, 255}
)

func line(text string) grid.Grid {
	g := grid.New(12, 2)
	g.Text(0, 0, text, grid.Style{Fg: red, Bg: blue})
	return g
}

func TestBlocksAreExactAndFramesJoin(t *testing.T) {
	img := film.Image(line("▀─┬─"))
	for y := range film.CellHeight {
		for x := range film.CellWidth {
			if got := img.RGBAAt(x, y); (got == redPix) != (y < film.CellHeight/2) || got != redPix && got != bluePix {
				t.Fatalf("pixel %d,%d of a half block is %v", x, y, got)
			}
		}
	}
	for x := film.CellWidth; x < 4*film.CellWidth; x++ {
		if img.RGBAAt(x, film.CellHeight/2-1) != redPix {
			t.Fatalf("the rule has a gap at %d", x)
		}
	}
}

func TestLettersAndAttributesLookDifferent(t *testing.T) {
	var seen [][]byte
	for _, cell := range []grid.Cell{
		{}, {Rune: 'a'}, {Rune: 'b'}, {Rune: '◆'}, {Rune: 'a', Attr: grid.Bold},
		{Rune: 'a', Attr: grid.Reverse},
	} {
		g := grid.New(1, 1)
		g.Set(0, 0, cell)
		pix := film.Image(g).Pix
		if slices.ContainsFunc(seen, func(other []byte) bool { return bytes.Equal(pix, other) }) {
			t.Errorf("%+v looks like an earlier cell", cell)
		}
		seen = append(seen, pix)
	}
}

func shoot(t *testing.T, each time.Duration, grids ...grid.Grid) *gif.GIF {
	t.Helper()
	var file bytes.Buffer
	f := film.NewGIF(&file)
	for _, g := range grids {
		if err := f.Add(g, each); err != nil {
			t.Fatal(err)
		}
	}
	if err := f.Close(); err != nil {
		t.Fatal(err)
	}
	decoded, err := gif.DecodeAll(&file)
	if err != nil {
		t.Fatal(err)
	}
	return decoded
}

func TestAGIFPlaysBackItsGrids(t *testing.T) {
	first, second, third := line("the ▀▄ well"), line("the ▀▄ wall"), line("a")
	played := shoot(t, 125*time.Millisecond, first, second, second, third)
	if want := []int{12, 25, 13}; !slices.Equal(played.Delay, want) || played.LoopCount != 0 {
		t.Fatalf("delays %v and loop count %d, want %v for ever", played.Delay, played.LoopCount, want)
	}
	if size := played.Image[1].Rect.Size(); size != image.Pt(film.CellWidth, film.CellHeight) {
		t.Errorf("one changed cell took a frame of %v", size)
	}
	screen := image.NewRGBA(played.Image[0].Rect)
	for i, want := range []grid.Grid{first, second, third} {
		draw.Draw(screen, played.Image[i].Rect, played.Image[i], played.Image[i].Rect.Min, draw.Over)
		if !bytes.Equal(screen.Pix, film.Image(want).Pix) {
			t.Errorf("frame %d is not a picture of %q", i, want)
		}
	}
}

func TestTooManyColoursTakeTheNearest(t *testing.T) {
	g := grid.New(200, 2)
	for x := range g.W {
		g.Set(x, 0, grid.Cell{Bg: palettes.RGB(uint8(x), 0, 0)})
		g.Set(x, 1, grid.Cell{Bg: palettes.RGB(uint8(x), 1, 0)})
	}
	frame := shoot(t, time.Second, g).Image[0]
	if got := frame.At(199*film.CellWidth, film.CellHeight); got != (color.RGBA{199, 0, 0, 255}) {
		t.Errorf("got %v", got)
	}
}

func TestAGIFReportsWhatItCannotDo(t *testing.T) {
	if film.NewGIF(io.Discard).Close() == nil {
		t.Error("a film with no frames closed without complaint")
	}
	if film.NewGIF(io.Discard).Add(grid.New(9000, 1), time.Second) == nil {
		t.Error("a frame too wide for the format was taken")
	}
	r, w := io.Pipe()
	full := errors.New("disk full")
	r.CloseWithError(full)
	f := film.NewGIF(w)
	if err := f.Add(line("a"), time.Second); err != nil {
		t.Fatal(err)
	}
	if f.Add(grid.New(3, 3), time.Second) == nil {
		t.Error("a frame of another size was taken")
	}
	if err := f.Close(); !errors.Is(err, full) {
		t.Errorf("got %v, want %v", err, full)
	}
}
