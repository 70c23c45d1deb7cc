package lab

import (
	"bufio"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"grokbox/world"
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

// NewTables begins each file, and refuses if any is there already.
func NewTables(dir string) (*Tables, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	heads := map[string]string{}
	for row := range strings.Lines(columns) {
		cells := strings.SplitN(row, ",", 3)
		heads[cells[0]] += "," + cells[1]
	}
	t, every := &Tables{of: map[string]*table{}}, heads["every"][1:]
	for _, name := range slices.Sorted(maps.Keys(heads)) {
		head := every + heads[name] + "\n"
		switch name {
		case "table":
			continue
		case "every":
			name, head = "columns", columns
		}
		path := filepath.Join(dir, name+".csv")
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, fs.ErrExist) {
			err = fmt.Errorf("%s is already there, and is never written over: choose another folder", path)
		}
		if err != nil {
			return nil, t.Close(err)
		}
		t.of[name] = &table{file: file, out: bufio.NewWriterSize(file, 1<<16), run: &t.run}
		_, _ = t.of[name].out.WriteString(head)
	}
	return t, nil
}

// Close finishes the files or, after a failure, removes them.
func (t *Tables) Close(failure error) error {
	for _, table := range t.of {
		failure = errors.Join(failure, table.out.Flush(), table.file.Close())
	}
	if failure != nil {
		for _, table := range t.of {
			_ = os.Remove(table.file.Name())
		}
	}
	return failure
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
