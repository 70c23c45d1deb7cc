package importer

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"grokbox/world"
	"grokbox/world/files"
	"grokbox/world/pack"
	"grokbox/world/tomlfile"
	"grokbox/world/towns"
)

// withTable lends use a CSV, from its header on.
func withTable(path string, use func(*pack.CSV) error) error {
	file, err := open(path, pack.MaxCSV)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // only read
	table, err := pack.OpenCSV(path, files.Decode(file))
	if err != nil {
		return err
	}
	return use(table)
}

// findTable tells a CSV of people from one of Generative Agents' whispers, and keeps it for later.
func (t *town) findTable(path string) error {
	return withTable(path, func(table *pack.CSV) error {
		if table.Has(pack.Memories) && !slices.ContainsFunc(kept, func(c pack.Column) bool { return c != pack.Name && c != pack.Memories && table.Has(c) }) {
			t.agents.whispers = append(t.agents.whispers, path)
		} else {
			t.tables = append(t.tables, path)
		}
		return nil
	})
}

// kept are the columns that mean the same in any town. Another's homes and workplaces are not on our map.
var kept = []pack.Column{pack.Name, pack.Bio, pack.Key, pack.Age, pack.Trade, pack.Voice, pack.Temper, pack.Roles, pack.Circles, pack.Interests, pack.Memories}

// peopleCSV returns the rows of every table as one clean file, or "" if there are none.
func (t *town) peopleCSV() (string, error) {
	if len(t.tables) == 0 {
		return "", nil
	}
	used := map[pack.Column]bool{pack.Name: true, pack.Bio: true}
	for _, path := range t.tables {
		if err := withTable(path, func(table *pack.CSV) error {
			for _, column := range kept {
				used[column] = used[column] || table.Has(column)
			}
			t.noteColumns(path, table)
			return nil
		}); err != nil {
			return "", err
		}
	}
	used[pack.Voice] = used[pack.Voice] || used[pack.Temper]
	columns := world.Only(kept, func(c pack.Column) bool { return used[c] })
	defaults, _ := towns.Of(towns.Starter(t.name)...) // it is sound
	var text strings.Builder
	out := csv.NewWriter(&text)
	_ = out.Write(world.Mapped(columns, pack.Column.String)) // to memory
	for _, path := range t.tables {
		if err := withTable(path, func(table *pack.CSV) error {
			return t.copyRows(table, defaults, func(row *pack.Row) {
				_ = out.Write(world.Mapped(columns, func(c pack.Column) string { return row.Cells[c] }))
			})
		}); err != nil {
			return "", err
		}
	}
	out.Flush()
	return text.String(), nil
}

func (t *town) noteColumns(path string, table *pack.CSV) {
	unused := slices.Concat(table.Unused, world.Mapped(world.Only([]pack.Column{pack.Home, pack.Work}, table.Has), pack.Column.String))
	if len(unused) > 0 {
		t.notef("Left out these columns of %s: %s.", path, world.Clip(strings.Join(unused, ", "), world.MaxLine))
	}
	if !table.Has(pack.Bio) {
		t.notef("%s has no column called bio, so each is made from a trade and interests, if there are any.", path)
	}
}

func (t *town) copyRows(table *pack.CSV, defaults *pack.Pack, write func(*pack.Row)) error {
	var problems tomlfile.Problems
	for row, err := range table.Rows() {
		if err == nil && row.Cells[pack.Bio] == "" && slices.Contains([]string{"total", "totals", "sum"}, world.Gist(row.Cells[pack.Name])) {
			t.notef("Left out %s, which is a row of totals.", row.At)
			continue
		}
		if err == nil {
			err = t.fit(row, defaults)
		}
		if len(t.names) > pack.MaxPeople {
			return fmt.Errorf("%s: a town may have %d people", row.At, pack.MaxPeople)
		}
		if problems.Add(err); problems.Full() {
			break
		} else if err == nil {
			write(row)
		}
	}
	return problems.Err()
}

// fit brings a row within what a pack allows.
func (t *town) fit(row *pack.Row, defaults *pack.Pack) (err error) {
	cells := &row.Cells
	for _, column := range kept {
		cells[column] = plain(cells[column])
	}
	if cells[pack.Name], err = t.claim(cells[pack.Name]); err != nil {
		return fmt.Errorf("%s: %w", row.At, err)
	}
	if _, known := defaults.Temperaments[strings.ToLower(cells[pack.Temper])]; !known {
		cells[pack.Voice], cells[pack.Temper] = strings.TrimSpace(stopped(cells[pack.Temper])+" "+cells[pack.Voice]), ""
	}
	if cells[pack.Bio] == "" {
		trade, interests := stopped(world.WithFirst(cells[pack.Trade], unicode.ToUpper)), strings.Join(row.Items(pack.Interests), ", ")
		if interests != "" {
			interests = " Likes " + stopped(interests)
		}
		cells[pack.Bio] = cmp.Or(strings.TrimSpace(trade+interests), newcomer)
	}
	shortened := false
	clip := func(text string, most int) string {
		shortened = shortened || world.Clip(text, most) != text
		return world.Clip(text, most)
	}
	cells[pack.Bio], cells[pack.Voice] = clip(cells[pack.Bio], pack.MaxPassage), clip(cells[pack.Voice], pack.MaxPassage)
	cells[pack.Trade] = clip(cells[pack.Trade], 2*pack.MaxName)
	for _, list := range []struct {
		pack.Column
		most, each int
	}{{pack.Roles, pack.MaxListed, pack.MaxName}, {pack.Circles, pack.MaxListed, pack.MaxName}, {pack.Interests, pack.MaxListed, pack.MaxName}, {pack.Memories, maxMemories, pack.MaxPassage}} {
		items := row.Items(list.Column)
		shortened = shortened || len(items) > list.most
		cells[list.Column] = strings.Join(world.Mapped(items[:min(len(items), list.most)], func(item string) string { return clip(item, list.each) }), "|")
	}
	if shortened {
		t.notef("Shortened a cell of %s.", row.At)
	}
	return nil
}
