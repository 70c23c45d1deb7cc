package film

import (
	"bufio"
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
	"math/bits"
	"slices"
	"time"

	"grokbox/tui/grid"
)

const (
	gifTick   = 10 * time.Millisecond // the unit of a frame's delay
	gifColors = 256
	gifBlock  = 255 // the most bytes in one run of image data
)

// GIF writes an endlessly looping animation. Each frame holds only the cells
// that changed and is written as soon as the next is known, so memory does not
// grow with length as it would with image/gif.
type GIF struct {
	out     *bufio.Writer
	shown   grid.Grid
	pending *image.Paletted // the last frame, held until its length is known
	length  time.Duration
}

// NewGIF starts an animation on w. Close finishes it.
func NewGIF(w io.Writer) *GIF { return &GIF{out: bufio.NewWriter(w)} }

// Add shows g for d. Every grid must be the size of the first, and may be reused afterwards.
func (f *GIF) Add(g grid.Grid, d time.Duration) error {
	if f.pending == nil {
		if err := f.start(g); err != nil {
			return err
		}
	}
	if g.Bounds() != f.shown.Bounds() {
		return fmt.Errorf("a frame is %dx%d cells, but the film is %dx%d", g.W, g.H, f.shown.W, f.shown.H)
	}
	if frame := changes(f.shown, g); frame != nil {
		if err := f.flush(); err != nil {
			return err
		}
		f.shown.Draw(0, 0, g)
		f.pending = frame
	}
	f.length += d
	return nil
}

// Close writes the last frame. It does not close the underlying writer.
func (f *GIF) Close() error {
	if f.pending == nil {
		return errors.New("the film has no frames")
	}
	if err := f.flush(); err != nil {
		return err
	}
	_ = f.out.WriteByte(';') // Flush reports any failure
	return f.out.Flush()
}

func (f *GIF) start(g grid.Grid) error {
	size := pixels(g.Bounds()).Max
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > math.MaxUint16 {
		return fmt.Errorf("a GIF cannot be %dx%d cells", g.W, g.H)
	}
	f.shown = grid.New(g.W, g.H)
	f.shown.Fill(g.Bounds(), grid.Cell{Rune: math.MaxInt32}) // unlike any real cell
	b := appendWords([]byte("GIF89a"), size.X, size.Y)
	b = append(b, 0x70, 0, 0) // eight bits a channel, no global colours
	b = append(b, "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"...)
	_, err := f.out.Write(b)
	return err
}

// flush writes the pending frame, and carries over the time that its delay cannot express.
func (f *GIF) flush() error {
	if f.pending == nil {
		return nil
	}
	delay := int(min(f.length/gifTick, math.MaxUint16))
	f.length %= gifTick
	r, colors := f.pending.Rect, f.pending.Palette
	depth := max(bits.Len(uint(len(colors)-1)), 2)

	b := appendWords([]byte{0x21, 0xf9, 4, 0x05}, delay) // keep what is beneath
	b = append(b, transparent, 0, ',')
	b = appendWords(b, r.Min.X, r.Min.Y, r.Dx(), r.Dy())
	b = append(b, 0x80|byte(depth-1))
	table := make([]byte, 3<<depth)
	for i, c := range colors {
		rgb := c.(color.RGBA)
		copy(table[3*i:], []byte{rgb.R, rgb.G, rgb.B})
	}
	b = append(append(b, table...), byte(depth))

	var packed bytes.Buffer
	packer := lzw.NewWriter(&packed, lzw.LSB, depth)
	if _, err := packer.Write(f.pending.Pix); err != nil {
		return err
	}
	if err := packer.Close(); err != nil {
		return err
	}
	for block := range slices.Chunk(packed.Bytes(), gifBlock) {
		b = append(append(b, byte(len(block))), block...)
	}
	_, err := f.out.Write(append(b, 0))
	return err
}

func appendWords(b []byte, words ...int) []byte {
	for _, w := range words {
		b = binary.LittleEndian.AppendUint16(b, uint16(w))
	}
	return b
}
