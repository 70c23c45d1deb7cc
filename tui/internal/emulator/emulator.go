// Package emulator is a terminal for tests, which compares what it shows with a grid.
package emulator

import (
	"fmt"
	"image/color"
	"io"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"

	"grokbox/palettes"
	"grokbox/tui/grid"
)

// Terminal is an emulator that leaves every query unanswered.
type Terminal struct{ *vt.Emulator }

// New returns a blank terminal, which the caller must close.
func New(cols, rows int) Terminal {
	t := Terminal{vt.NewEmulator(cols, rows)}
	go func() { _, _ = io.Copy(io.Discard, t.Emulator) }() // an unread answer would block Write
	return t
}

// Close ends the reading of answers.
func (t Terminal) Close() { _ = t.InputPipe().(io.Closer).Close() }

// Differs describes the first cell that does not look as it does in want, or is empty.
func (t Terminal) Differs(want grid.Grid) string {
	for y := range want.H {
		for x, cell := range want.Row(y) {
			if cell.Rune == grid.Tail {
				continue
			}
			if got := t.cell(x, y); seen(got) != seen(cell) {
				return fmt.Sprintf("cell %d,%d is %q %x, want %q %x\n%s\nwant\n%s",
					x, y, got.Rune, got, cell.Rune, cell, t.String(), want)
			}
		}
	}
	return ""
}

func (t Terminal) cell(x, y int) grid.Cell {
	c := t.CellAt(x, y)
	cell := grid.Cell{Rune: grid.Tail, Fg: colorOf(c.Style.Fg), Bg: colorOf(c.Style.Bg)}
	for cell.Rune = range grid.Glyphs(c.Content) {
		break
	}
	for attr, on := range map[grid.Attr]bool{
		grid.Bold:    c.Style.Attrs&uv.AttrBold != 0,
		grid.Italic:  c.Style.Attrs&uv.AttrItalic != 0,
		grid.Reverse: c.Style.Attrs&uv.AttrReverse != 0,
	} {
		if on {
			cell.Attr |= attr
		}
	}
	return cell
}

func colorOf(c color.Color) palettes.Color {
	switch c := c.(type) {
	case nil:
		return palettes.Default
	case ansi.BasicColor:
		return palettes.Basic(uint8(c))
	case ansi.IndexedColor:
		return palettes.Indexed(uint8(c))
	}
	r, g, b, _ := c.RGBA()
	return palettes.RGB(uint8(r>>8), uint8(g>>8), uint8(b>>8))
}

// sight is what an eye can tell of a cell.
type sight struct {
	top, bottom string
	glyph       grid.Cell
}

func seen(c grid.Cell) sight {
	front, back := paint(c.Fg, "default ink"), paint(c.Bg, "default paper")
	switch {
	case c.Attr&grid.Reverse == 0 && (c.Rune == ' ' || c.Rune == 0):
		return sight{top: back, bottom: back}
	case c.Attr == 0 && c.Rune == grid.Upper:
		return sight{top: front, bottom: back}
	case c.Attr == 0 && c.Rune == grid.Lower:
		return sight{top: back, bottom: front}
	}
	return sight{glyph: c}
}

func paint(c palettes.Color, byDefault string) string {
	if c == palettes.Default {
		return byDefault
	}
	return string([]byte{byte(c >> 24), byte(c >> 16), byte(c >> 8), byte(c)})
}
