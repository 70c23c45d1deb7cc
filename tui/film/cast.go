package film

import (
	"encoding/json"
	"fmt"
	"image"
	"io"
	"time"

	"github.com/charmbracelet/x/ansi"

	"grokbox/tui/grid"
	"grokbox/tui/wire"
)

// Cast writes a recording in asciicast format 2, which every version of asciinema plays.
type Cast struct {
	out     io.Writer
	last    grid.Grid
	patch   wire.Patch
	elapsed time.Duration
}

// NewCast starts a recording on w. Close finishes it.
func NewCast(w io.Writer) *Cast { return &Cast{out: w} }

// Add shows g for d. Every grid must be the size of the first, and must not be changed afterwards.
func (c *Cast) Add(g grid.Grid, d time.Duration) error {
	var output []byte
	if c.last.W == 0 {
		if _, err := fmt.Fprintf(c.out, `{"version":2,"width":%d,"height":%d,"env":{"TERM":"xterm-256color"}}`+"\n", g.W, g.H); err != nil {
			return err
		}
		output = []byte(ansi.HideCursor + ansi.ResetModeAutoWrap + ansi.ResetStyle + ansi.EraseEntireScreen)
	}
	c.patch.Diff(c.last, g)
	err := c.emit(c.patch.Append(output, image.Point{}))
	c.last, c.elapsed = g, c.elapsed+d
	return err
}

// Close leaves the terminal fit for a prompt, on the last screen's last row. It does not close the writer.
func (c *Cast) Close() error {
	return c.emit([]byte(ansi.ResetStyle + ansi.SetModeAutoWrap + ansi.ShowCursor + ansi.CursorPosition(1, c.last.H) + ansi.EraseEntireLine))
}

func (c *Cast) emit(output []byte) error {
	if len(output) == 0 {
		return nil
	}
	text, err := json.Marshal(string(output))
	if err == nil {
		_, err = fmt.Fprintf(c.out, "[%.3f, \"o\", %s]\n", c.elapsed.Seconds(), text)
	}
	return err
}
