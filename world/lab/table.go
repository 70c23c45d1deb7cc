package lab

import (
	"bufio"
	"os"
	"strconv"
	"strings"
	"unicode"

	"grokbox/world"
)

// table is one CSV file. A row is written a cell at a time, between [table.row] and [table.end].
type table struct {
	file *os.File
	out  *bufio.Writer // which keeps the first error for Flush
	run  *[]byte       // the cells that begin every row
	line []byte
}

func (t *table) row() *table {
	t.line = append(t.line[:0], *t.run...)
	return t
}

func (t *table) end() {
	t.line[len(t.line)-1] = '\n'
	_, _ = t.out.Write(t.line)
}

func (t *table) cell(line []byte) *table {
	t.line = line
	t.line = append(t.line, ',')
	return t
}

func (t *table) int(n int) *table { return t.cell(strconv.AppendInt(t.line, int64(n), 10)) }

// id leaves the cell empty for 0.
func (t *table) id(id world.ID) *table {
	if id == 0 {
		return t.cell(t.line)
	}
	return t.int(int(id))
}

func (t *table) float(f float64) *table { return t.cell(strconv.AppendFloat(t.line, f, 'f', -1, 64)) }

// bool is spelled as pandas, R and spreadsheets all read it.
func (t *table) bool(b bool) *table {
	if b {
		return t.cell(append(t.line, "TRUE"...))
	}
	return t.cell(append(t.line, "FALSE"...))
}

func (t *table) when(tick world.Tick) *table {
	return t.int(int(tick)).int(tick.Day()).text(tick.Clock())
}

func (t *table) key(who world.Key) *table { return t.text(string(who)) }

// text is always quoted, and has an apostrophe before anything that a spreadsheet would run.
func (t *table) text(text string) *table {
	if text == "" {
		return t.cell(t.line)
	}
	text = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' {
			return ' '
		}
		return r
	}, text)
	t.line = append(t.line, '"')
	if strings.IndexAny(strings.TrimSpace(text), "=+-@＝＋－＠") == 0 {
		t.line = append(t.line, '\'')
	}
	return t.cell(append(append(t.line, strings.ReplaceAll(text, `"`, `""`)...), '"'))
}
