package pack

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"grokbox/world"
	"grokbox/world/tomlfile"
)

// columns are those that people.csv may have. Each stores a cell, or says what is wrong with it.
var columns = map[string]func(p *person, cell string) error{
	"name":        func(p *person, cell string) error { p.Name = cell; return nil },
	"bio":         func(p *person, cell string) error { p.Bio = cell; return nil },
	"key":         func(p *person, cell string) error { p.Key = world.Key(cell); return nil },
	"voice":       func(p *person, cell string) error { p.Voice = cell; return nil },
	"trade":       func(p *person, cell string) error { p.Trade = cell; return nil },
	"temperament": func(p *person, cell string) error { p.Temperament = cell; return nil },
	"home":        func(p *person, cell string) error { p.Home = world.Place(cell); return nil },
	"work":        func(p *person, cell string) error { p.Work = world.Place(cell); return nil },
	"roles":       func(p *person, cell string) error { p.Roles = items(cell); return nil },
	"circles":     func(p *person, cell string) error { p.Circles = items(cell); return nil },
	"interests":   func(p *person, cell string) error { p.Interests = items(cell); return nil },
	"age": func(p *person, cell string) (err error) {
		if p.Age, err = strconv.Atoi(strings.TrimSuffix(cell, ".0")); err != nil {
			return fmt.Errorf("the age %q is not a whole number", cell)
		}
		return nil
	},
}

func items(cell string) []string {
	return strings.FieldsFunc(cell, func(r rune) bool { return r == ',' || r == ';' || r == '|' })
}

// readCSV hands each row of people.csv to take, for as long as that wants more.
func (l *loader) readCSV(text io.Reader, take func(person) bool) {
	reader := csv.NewReader(text)
	reader.FieldsPerRecord, reader.ReuseRecord = -1, true
	var header []string
	for !l.Full() {
		row, err := reader.Read()
		if wrong, ok := errors.AsType[*csv.ParseError](err); ok {
			l.Addf(tomlfile.Line(peopleFile, wrong.StartLine), "%v", wrong.Err)
		}
		if err != nil {
			l.Add(nilIf(err, io.EOF))
			return
		}
		line, _ := reader.FieldPos(0)
		p := person{at: tomlfile.Line(peopleFile, line)}
		if header == nil {
			header = world.Mapped(row, tidyName)
			continue
		}
		for i, cell := range row[:min(len(row), len(header))] {
			if store, known := columns[header[i]]; !known {
				l.Addf(tomlfile.Line(peopleFile, 1), "there is no column %q: %s", header[i], tomlfile.Suggest(header[i], slices.Collect(maps.Keys(columns))))
				return
			} else if cell = world.Clean(cell); cell != "" {
				if err := store(&p, cell); err != nil {
					l.Addf(p.at, "%v", err)
				}
			}
		}
		if !take(p) {
			return
		}
	}
}

func nilIf(err, expected error) error {
	if _, said := errors.AsType[*csv.ParseError](err); said || errors.Is(err, expected) {
		return nil
	}
	return err
}
