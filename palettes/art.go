package palettes

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

// Scales lists the pixels to a tile that art is drawn for, in the order of an art file's columns.
var Scales = [...]int{8, 4, 3, 2, 1}

// Drawing is a rectangle of inks. The zero value draws nothing.
type Drawing struct {
	W, H int
	Dots []Dot // every pixel that is not Clear, row by row
}

// Dot is one pixel of a Drawing.
type Dot struct {
	X, Y int8
	Ink  Ink
}

// maxSide is the widest and tallest that a drawing can be.
const maxSide = 64

// Art is everything drawn under one name.
type Art struct {
	// Wide and Tall are how many tiles the thing stands on. A larger drawing overhangs them upwards and to both sides.
	Wide, Tall int
	takes      [][len(Scales)]Drawing
}

// Find gives the art of a name, or nil if there is none.
func Find(name string) *Art { return drawings[name] }

// Takes is how many times the name is drawn: its variants, frames or stages.
func (a *Art) Takes() int { return len(a.takes) }

// At is take n, counting round and round, as drawn for one of the Scales.
func (a *Art) At(scale, n int) *Drawing {
	return &a.takes[n%len(a.takes)][slices.Index(Scales[:], scale)]
}

func loadArt(fsys fs.FS) (map[string]*Art, error) {
	paths, err := fs.Glob(fsys, "art/*.txt")
	if err != nil {
		return nil, err
	}
	all := map[string]*Art{}
	for _, path := range paths {
		text, err := readText(fsys, path)
		if err != nil {
			return nil, err
		}
		if err := parseArt(text, all); err != nil {
			return nil, fmt.Errorf("%s:%w", path, err)
		}
	}
	return all, nil
}

// parseArt adds a file's drawings to all. A line "= name [WxH]" starts a take,
// and the lines below it hold that take at each scale, side by side.
func parseArt(text string, all map[string]*Art) error {
	var art *Art
	for n, line := range strings.Split(text, "\n") {
		var err error
		switch fields := strings.Fields(line); {
		case len(fields) == 0 || fields[0][0] == '#':
		case fields[0] == "=":
			art, err = startTake(fields[1:], all)
		case art == nil:
			err = fmt.Errorf("a drawing needs a line %q above it", "= name")
		default:
			err = addRows(&art.takes[len(art.takes)-1], fields)
		}
		if err != nil {
			return fmt.Errorf("%d: %w", n+1, err)
		}
	}
	return nil
}

func startTake(heading []string, all map[string]*Art) (*Art, error) {
	if len(heading) == 1 {
		heading = append(heading, "1x1")
	}
	var name string
	var wide, tall int
	_, err := fmt.Sscanf(strings.Join(heading, " ")+"\n", "%s %dx%d\n", &name, &wide, &tall)
	if err != nil || min(wide, tall) < 1 {
		return nil, fmt.Errorf("a heading is %q or, for a thing on several tiles, %q", "= name", "= name 2x1")
	}
	if all[name] == nil {
		all[name] = &Art{Wide: wide, Tall: tall}
	}
	art := all[name]
	if art.Wide != wide || art.Tall != tall {
		return nil, fmt.Errorf("%s stands on %dx%d tiles in an earlier take", name, art.Wide, art.Tall)
	}
	art.takes = append(art.takes, [len(Scales)]Drawing{})
	return art, nil
}

func addRows(take *[len(Scales)]Drawing, rows []string) error {
	if len(rows) > len(take) {
		return fmt.Errorf("%d columns, but there are only %d scales", len(rows), len(take))
	}
	for i, row := range rows {
		if take[i].H != take[0].H-min(i, 1) {
			return fmt.Errorf("the drawing for scale %d must start on the first line and have no gaps", Scales[i])
		}
		if err := take[i].addRow(row); err != nil {
			return fmt.Errorf("scale %d: %w", Scales[i], err)
		}
	}
	return nil
}

func (d *Drawing) addRow(row string) error {
	for x, letter := range []byte(row) {
		ink := Ink(letter)
		if ink == Clear {
			continue
		}
		if ink != Shadow && !inks.has(letter) {
			return fmt.Errorf("inks.toml has no letter %q", []rune(row[x:])[0])
		}
		d.Dots = append(d.Dots, Dot{int8(x), int8(d.H), ink})
	}
	if d.H > 0 && len(row) != d.W {
		return fmt.Errorf("this row is %d wide, but the one above is %d", len(row), d.W)
	}
	if d.W, d.H = len(row), d.H+1; max(d.W, d.H) > maxSide {
		return fmt.Errorf("a drawing is at most %d by %d", maxSide, maxSide)
	}
	return nil
}
