package pack

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"grokbox/world"
	"grokbox/world/tomlfile"
)

const (
	// headerWithin is how many bytes of titles and notes may come before the header's end.
	headerWithin = 64 << 10
	// maxRow is room for the longest cells. A row past it has a quote that is never closed.
	maxRow = 1 << 20
)

// CSV reads people from a file as a spreadsheet saves it: with commas, semicolons or tabs, under any
// title, and with the columns in any order. It holds one row at a time.
type CSV struct {
	Header tomlfile.Spot
	Unused []string // the headings of the columns that mean nothing here

	name     string
	headings []string
	places   [columnCount]int // of each column in a row, from 1
	reader   *csv.Reader
	skipped  int // lines before the reader's first
	raw      rowTap
}

// OpenCSV finds the header of a file's text. Its error is a [tomlfile.Problem].
func OpenCSV(name string, text io.Reader) (*CSV, error) {
	lines := bufio.NewReaderSize(text, headerWithin)
	head, _ := lines.Peek(headerWithin) // it may be shorter, and any failure comes up again
	if at := tomlfile.Line(name, 1); bytes.HasPrefix(head, []byte("PK\x03\x04")) || bytes.IndexByte(head, 0) >= 0 {
		return nil, at.Problem(`this is a workbook, or not UTF-8 text: save it as "CSV UTF-8"`)
	}
	c := &CSV{name: name, raw: rowTap{from: lines}}
	if bytes.IndexByte(bytes.TrimSpace(head), '\n') < 0 { // Excel on a Mac has ended lines with a return alone
		head = bytes.ReplaceAll(head, []byte("\r"), []byte("\n"))
		c.raw.from = transform.NewReader(lines, runes.If(runes.Predicate(func(r rune) bool { return r == '\r' }), runes.Map(func(rune) rune { return '\n' }), nil))
	}
	offset, comma := findHeader(string(head))
	if comma == 0 {
		return nil, tomlfile.Line(name, 1).Problem("no row names the columns: begin with a row such as name,bio")
	}
	c.skipped = bytes.Count(head[:offset], []byte("\n"))
	c.Header = tomlfile.Line(name, c.skipped+1)
	_, _ = io.CopyN(io.Discard, c.raw.from, int64(offset))
	c.reader = newReader(&c.raw, comma)
	headings, _, err := c.next()
	if err != nil {
		return nil, err
	}
	return c, c.placeColumns(slices.Clone(headings))
}

func newReader(text io.Reader, comma rune) *csv.Reader {
	reader := csv.NewReader(text)
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord, reader.TrimLeadingSpace = comma, -1, true, comma != '\t'
	return reader
}

var spaceAfterQuote = regexp.MustCompile(`" +([,;|\t\r\n]|$)`)

// findHeader returns where the first line with the most headings of ours begins, and what divides them.
func findHeader(head string) (offset int, comma rune) {
	const lookedAt = 50
	most, at, n := 0, 0, 0
	for line := range strings.Lines(head) {
		for _, divider := range ",;\t|" {
			reader := newReader(strings.NewReader(line), divider)
			reader.LazyQuotes = true
			cells, _ := reader.Read() // an empty line has none
			known := world.Only(world.Mapped(cells, columnOf), func(c Column) bool { return c != noColumn })
			if len(known) > most && (slices.Contains(known, Name) || slices.Contains(known, firstName)) {
				most, offset, comma = len(known), at, divider
			}
		}
		if at, n = at+len(line), n+1; most > 1 || n == lookedAt {
			break
		}
	}
	return offset, comma
}

// placeColumns gives each column the heading that is its own name, or else the first that means it.
func (c *CSV) placeColumns(headings []string) error {
	c.headings = headings
	for i, heading := range headings {
		column := columnOf(heading)
		if column == noColumn {
			continue
		}
		switch had := c.places[column]; {
		case had > 0 && world.KeyOf(headings[had-1]) == world.KeyOf(heading):
			return c.Header.Problem("there are two columns called %s: keep one of the two", heading)
		case had == 0 || world.KeyOf(heading) == world.Key(column.String()):
			c.places[column] = i + 1
		}
	}
	for i, heading := range headings {
		if heading = world.Clean(heading); heading != "" && !slices.Contains(c.places[:], i+1) {
			c.Unused = append(c.Unused, heading)
		}
	}
	return nil
}

// Has reports whether the file has a column.
func (c *CSV) Has(column Column) bool { return c.places[column] > 0 }

// next returns a row's cells. Its error is io.EOF or a problem.
func (c *CSV) next() ([]string, tomlfile.Spot, error) {
	start := c.reader.InputOffset()
	cells, err := c.reader.Read()
	raw := c.raw.Next(int(c.reader.InputOffset() - start))
	if wrong, ok := errors.AsType[*csv.ParseError](err); ok {
		at := tomlfile.Line(c.name, c.skipped+wrong.StartLine)
		// A row that was typed may have quotes within a plain cell, or a space after a quoted one.
		again := newReader(strings.NewReader(spaceAfterQuote.ReplaceAllString(string(raw), `"$1`)), c.reader.Comma)
		again.LazyQuotes = errors.Is(err, csv.ErrBareQuote)
		if cells, err = again.Read(); err != nil || wrong.StartLine != wrong.Line {
			return nil, at, at.Problem(`a quote is not closed: put the whole cell in quotes, and write any within it as ""`)
		}
		return cells, at, nil
	}
	if errors.Is(err, io.EOF) {
		return nil, c.Header, err
	} else if err != nil {
		return nil, c.Header, tomlfile.Line(c.name, 0).Problem("%v", pathless(err))
	}
	line, _ := c.reader.FieldPos(0)
	return cells, tomlfile.Line(c.name, c.skipped+line), nil
}

// Rows yields each person, or a [tomlfile.Problem] in their place.
func (c *CSV) Rows() iter.Seq2[*Row, error] {
	return func(yield func(*Row, error) bool) {
		for {
			cells, at, err := c.next()
			if errors.Is(err, io.EOF) {
				return
			} else if err != nil { // past a lost quote, nothing can be trusted
				yield(nil, err)
				return
			}
			if row, err := c.row(cells, at); (row != nil || err != nil) && !yield(row, err) {
				return
			}
		}
	}
}

// row returns nil for a row that is empty, a comment or the header again.
func (c *CSV) row(cells []string, at tomlfile.Spot) (*Row, error) {
	for len(cells) > 0 && strings.TrimSpace(cells[len(cells)-1]) == "" {
		cells = cells[:len(cells)-1]
	}
	switch {
	case len(cells) == 0, len(cells) == 1 && strings.HasPrefix(cells[0], "#"), len(cells) > 1 && slices.Equal(cells, c.headings[:min(len(cells), len(c.headings))]):
		return nil, nil
	case len(cells) > len(c.headings):
		return nil, at.Problem("this row has %d cells and the header has %d: put quotes round any cell with a %q in it", len(cells), len(c.headings), c.reader.Comma)
	}
	row := &Row{At: at}
	for column, place := range c.places {
		if place == 0 || place > len(cells) {
			continue
		}
		if strings.Contains(cells[place-1], "\ufffd") {
			return nil, at.Problem(`some letters here are not UTF-8: save the file as "CSV UTF-8"`)
		}
		row.Cells[column] = Column(column).tidy(cells[place-1])
	}
	row.Cells[Name] = cmp.Or(row.Cells[Name], row.Cells[firstName])
	if last := row.Cells[lastName]; !strings.HasSuffix(row.Cells[Name], last) {
		row.Cells[Name] = strings.TrimSpace(row.Cells[Name] + " " + last)
	}
	return row, row.readAge()
}

// rowTap keeps what has been read and not yet used, so that a row can be looked at as it was written.
type rowTap struct {
	bytes.Buffer
	from io.Reader
}

func (t *rowTap) Read(p []byte) (int, error) {
	if t.Len() > maxRow {
		return 0, errors.New("a row is over 1 MiB: look for a quote that is not closed")
	}
	n, err := t.from.Read(p)
	t.Write(p[:n])
	return n, err
}
