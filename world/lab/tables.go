package lab

import (
	"bufio"
	"cmp"
	"context"
	_ "embed"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"grokbox/world"
	"grokbox/world/files"
	"grokbox/world/store"
)

// columns names and explains every column of every table, in order. It is also written beside them.
//
//go:embed columns.csv
var columns string

// Tables is a folder of tidy CSV files, to which runs are added.
type Tables struct {
	of  map[string]*table
	run []byte
}

// headers returns the first line of each file by its table's name, and the whole of the one that explains them.
func headers() map[string]string {
	heads := map[string]string{}
	for row := range strings.Lines(columns) {
		cells := strings.SplitN(row, ",", 3)
		heads[cells[0]] += "," + cells[1]
	}
	every := heads["every"][1:]
	delete(heads, "table")
	delete(heads, "every")
	for name := range heads {
		heads[name] = every + heads[name] + "\n"
	}
	heads["columns"] = columns
	return heads
}

// WriteTables makes the files in dir, with the runs that fill adds. None is written over, and none appears until all are whole.
func WriteTables(dir string, fill func(*Tables) error) error {
	heads := headers()
	names := world.Mapped(slices.Sorted(maps.Keys(heads)), func(name string) string { return name + ".csv" })
	vacant := func() error {
		return cmp.Or(world.Mapped(names, func(name string) error { return files.Vacant(filepath.Join(dir, name)) })...)
	}
	if err := cmp.Or(os.MkdirAll(dir, 0o777), vacant()); err != nil {
		return err
	}
	return files.WithDrafts(dir, func(drafts string) error {
		if err := cmp.Or(draftTables(drafts, heads, fill), vacant()); err != nil {
			return err
		}
		return errors.Join(world.Mapped(names, func(name string) error { return os.Rename(filepath.Join(drafts, name), filepath.Join(dir, name)) })...)
	})
}

func draftTables(dir string, heads map[string]string, fill func(*Tables) error) (err error) {
	t := &Tables{of: map[string]*table{}}
	defer func() {
		for _, table := range t.of {
			err = errors.Join(err, table.out.Flush(), table.file.Close())
		}
	}()
	for name, head := range heads {
		file, err := os.Create(filepath.Join(dir, name+".csv"))
		if err != nil {
			return err
		}
		t.of[name] = &table{file: file, out: bufio.NewWriterSize(file, 1<<16), run: &t.run}
		_, _ = t.of[name].out.WriteString(head)
	}
	return fill(t)
}

// Study is [Study], and adds the run to the tables. Like a report they hold nothing struck, and no conversation.
func (t *Tables) Study(ctx context.Context, group string, view *store.View, first, last int) (*Report, error) {
	about, err := view.About(ctx)
	if err != nil {
		return nil, err
	}
	t.run = append(strconv.AppendUint(new(table).text(group).line, about.Seed, 10), ',')
	r, err := studyInto(ctx, view, first, last, t)
	if err == nil {
		t.report(r)
	}
	return r, err
}

func (t *Tables) event(e *world.Event) {
	var memories []string
	switch {
	case e.Line != nil:
		l, rumor := e.Line, entryOf(e).Rumor
		t.of["lines"].row().id(e.ID).when(e.Tick).key(e.Who).key(e.To).text(string(e.Place)).id(l.Talk).text(l.Text).text(l.Thought).
			text(string(l.Source)).text(string(l.Move)).text(string(l.Subject.Topic)).id(rumor).int(int(l.Subject.Stance)).int(l.Feeling).end()
		memories = l.RestsOn
	case e.Reflection != nil:
		r := e.Reflection
		t.of["thoughts"].row().id(e.ID).when(e.Tick).key(e.Who).text(string(world.CueReflect)).text(r.Text).text(r.Thought).text(string(r.Source)).end()
		memories = r.RestsOn
	case e.Thought != nil:
		t.of["thoughts"].row().id(e.ID).when(e.Tick).key(e.Who).text(string(e.Thought.Cue)).text("").text(e.Thought.Text).text(string(e.Thought.Source)).end()
	case e.Telling != nil:
		told := e.Telling
		t.of["tellings"].row().id(e.ID).when(e.Tick).id(told.Rumor).key(told.From).key(told.To).text(string(told.Place)).text(told.Words).
			int(told.Firmness).bool(told.Changed).bool(told.Overheard).end()
	}
	for _, memory := range memories {
		t.of["memories"].row().id(e.ID).text(memory).end()
	}
}

func (t *Tables) bond(now world.Tick, who world.Key, b world.Bond) {
	t.of["bonds"].row().when(now).key(who).key(b.With).int(b.Familiarity).int(b.Trust).int(b.Affection).int(b.Warmth()).text(b.Rung.String()).end()
}

// Call adds one to the run that was studied last.
func (t *Tables) Call(c store.Call) {
	t.of["calls"].row().id(world.ID(c.ID)).when(c.Tick).key(c.Who).text(c.Kind).text(c.Provider).text(c.Model).text(c.Outcome).
		int(c.Input).int(c.CachedInput).int(c.Output).float(c.Cost).end()
	if w := c.Wording; w != nil {
		t.of["requests"].row().id(world.ID(c.ID)).text(w.System).text(w.Prompt).text(w.Schema).float(w.Temperature).text(w.Reply).end()
	}
}

func (t *Tables) report(r *Report) {
	for i, setup := range r.Setups {
		facts := world.Mapped(setup.Changes, func(c Change) Fact { return c.Fact })
		if i == 0 {
			facts = Facts(setup.Setup)
		}
		for _, fact := range facts {
			t.of["settings"].row().when(setup.From).text(fact.Name).text(fact.Value).end()
		}
	}
	for _, figure := range r.Figures() {
		t.of["figures"].row().text(figure.Key).float(figure.Value).end()
	}
	for _, who := range slices.Sorted(maps.Keys(r.seen)) {
		p := r.seen[who]
		t.of["people"].row().key(who).text(p.Name).id(world.ID(p.Age)).text(p.Trade).text(p.Temperament).bool(p.Home == "").text(p.Bio).end()
	}
	for _, d := range r.Days {
		t.of["days"].row().int(d.Day).int(d.Lines).int(d.Repeats).int(d.Turns.Model).int(d.Turns.Offline).int(d.Turns.Fallback).float(d.Density).float(d.CostUSD).end()
	}
	for _, p := range r.Plants {
		for _, k := range p.Knew {
			t.of["plants"].row().id(p.Rumor).when(k.Tick).key(k.Who).key(k.From).int(len(k.Chain)).bool(k.Overheard).text(k.Words).
				bool(k.Invited).text(k.Answer).bool(k.Came).end()
		}
	}
	for _, n := range r.Network {
		t.of["network"].row().when(n.Tick).int(n.People).int(n.Acquainted).float(n.Density).end()
	}
}
