package palettes

import (
	"fmt"
	"strconv"
	"strings"
)

// maxMistakes is enough to mend a file in one go.
const maxMistakes = 20

// artReader reads art files. A line "= name [WxH]" starts a take, and the lines below it hold that
// take at each scale, side by side.
type artReader struct {
	album    Album
	spoilt   []string // names with a mistake
	mistakes []error
	takes    int

	file          string
	line, heading int
	name          string
	take          *take // nil outside one
	skipping      bool  // the rest of a take that has a mistake
}

func parseArt(text string) (Album, []error) {
	r := artReader{album: Album{}, file: "art"}
	for line := range strings.Lines(text) {
		if r.line++; r.takes > maxTakes || len(r.mistakes) >= maxMistakes {
			r.spoilt = append(r.spoilt, r.name)
			break
		}
		r.read(strings.TrimSpace(line))
	}
	r.endTake()
	for _, name := range r.spoilt {
		delete(r.album, name)
	}
	return r.album, r.mistakes
}

func (r *artReader) read(line string) {
	switch {
	case strings.HasPrefix(line, "# art/") && strings.HasSuffix(strings.ToLower(line), ".txt"):
		r.endTake()
		r.file, r.line = line[len("# "):], 0
	case line == "" || line[0] == '#':
	case line[0] == '=':
		r.endTake()
		r.note(r.line, r.startTake(strings.Fields(line[1:])))
	case r.skipping:
	case r.take == nil:
		r.note(r.line, fmt.Errorf("a drawing needs a line %q above it", "= name"))
	default:
		r.note(r.line, r.take.addRows(strings.Fields(line)))
	}
}

func (r *artReader) note(line int, mistake error) {
	if mistake != nil {
		r.mistakes = append(r.mistakes, fmt.Errorf("%s:%d: %w", r.file, line, mistake))
		r.spoilt, r.take, r.skipping = append(r.spoilt, r.name), nil, true
	}
}

func (r *artReader) startTake(heading []string) error {
	wide, tall := 1, 1
	if len(heading) == 2 {
		across, down, _ := strings.Cut(strings.ToLower(heading[1]), "x")
		wide, _ = strconv.Atoi(across) // a failure gives a number that is refused below
		tall, _ = strconv.Atoi(down)
	}
	if len(heading) == 0 || len(heading) > 2 || min(wide, tall) < 1 || max(wide, tall) > MaxTiles {
		return fmt.Errorf("a heading is %q or, for a thing on several tiles, %q, up to %dx%[3]d", "= name", "= name 2x1", MaxTiles)
	}
	r.name, r.heading = heading[0], r.line
	if r.takes++; r.takes > maxTakes {
		return fmt.Errorf("a pack may have %d drawings: take some out", maxTakes)
	}
	if r.album[r.name] == nil {
		r.album[r.name] = &Art{Wide: wide, Tall: tall}
	}
	art := r.album[r.name]
	if art.Wide != wide || art.Tall != tall {
		return fmt.Errorf("%q stands on %dx%d tiles in an earlier take: give both the same", r.name, art.Wide, art.Tall)
	}
	art.takes = append(art.takes, take{})
	r.take = &art.takes[len(art.takes)-1]
	return nil
}

func (r *artReader) endTake() {
	if r.take != nil && strings.HasPrefix(r.name, "ground.") {
		r.note(r.heading, r.take.fillsTile())
	}
	r.name, r.take, r.skipping = "", nil, false
}

func (t *take) fillsTile() error {
	for i, scale := range Scales {
		if d := t[i]; d.W != scale || d.H != scale || len(d.Dots) != scale*scale {
			return fmt.Errorf("ground fills its tile: make column %d a square of %d by %[2]d with no %q in it", i+1, scale, Clear)
		}
	}
	return nil
}

func (t *take) addRows(rows []string) error {
	if len(rows) > len(t) {
		return fmt.Errorf("%d columns, but there are only %d scales: write a clear pixel as %q, not as a space", len(rows), len(t), Clear)
	}
	for i, row := range rows {
		if t[i].H != t[0].H-min(i, 1) {
			return fmt.Errorf("the drawing for scale %d must start on the first line and have no gaps", Scales[i])
		}
		if err := t[i].addRow(row, MaxTiles*Scales[i]); err != nil {
			return fmt.Errorf("scale %d: %w", Scales[i], err)
		}
	}
	return nil
}

func (d *Drawing) addRow(row string, most int) error {
	if len(row) > most || d.H >= most {
		return fmt.Errorf("a drawing is at most %d pixels each way", most)
	}
	for x, letter := range row {
		if letter == rune(Clear) {
			continue
		}
		if letter != rune(Shadow) && !inks.has(letter) {
			return fmt.Errorf("no ink has the letter %q: see docs/art.md", letter)
		}
		d.Dots = append(d.Dots, Dot{int8(x), int8(d.H), Ink(letter)})
	}
	if d.H > 0 && len(row) != d.W {
		return fmt.Errorf("this row is %d wide, but the one above is %d", len(row), d.W)
	}
	d.W, d.H = len(row), d.H+1
	return nil
}
