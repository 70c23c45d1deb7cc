package store_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"grokbox/world"
	"grokbox/world/store"
)

func TestABackupIsConsistentWhileTheTownRuns(t *testing.T) {
	town := newTown(t, t.TempDir()).live(1)
	v, folder := view(t, town.dir), t.TempDir()
	const backups = 3
	var backer errgroup.Group
	backer.SetLimit(1)
	for n := range backups {
		backer.Go(func() error { return v.Backup(t.Context(), filepath.Join(folder, fmt.Sprint(n))) })
		for range 10 {
			check(t, town.Commit(town.step(town.rules.Now()+200)))
		}
	}
	check(t, backer.Wait())

	for n := range backups {
		dir := t.TempDir()
		check(t, os.Link(filepath.Join(folder, fmt.Sprint(n)), filepath.Join(dir, store.File)))
		s := open(t, dir, 0)
		about, err := s.About(t.Context())
		check(t, err)
		got := recorded(t, s.View)
		same(t, "events", got, town.events[:len(got)])
		if got[len(got)-1].Tick > about.Tick || len(got) < len(town.events) && town.events[len(got)].Tick <= about.Tick {
			t.Errorf("backup %d stands at tick %d, but its events end at %d", n, about.Tick, got[len(got)-1].Tick)
		}
	}
	refused(t, v.Backup(t.Context(), filepath.Join(folder, "0")), fs.ErrExist, folder)
	same(t, "files left in the backups' folder", len(files(t, folder)), backups)
}

func TestAForkIsALabRunsTown(t *testing.T) {
	town := newTown(t, t.TempDir())
	commit := town.step(noon(2))
	commit.Epoch = time.Now()
	check(t, town.Commit(commit))

	dir := filepath.Join(t.TempDir(), "fork")
	check(t, town.Fork(t.Context(), dir))
	fork := open(t, dir, 0)
	same(t, "events", recorded(t, fork.View), town.events)
	for s, live := range map[*store.Store]bool{town.Store: true, fork: false} {
		about, err := s.About(t.Context())
		check(t, err)
		same(t, "live", about.Live(), live)
	}
	refused(t, fork.Fork(t.Context(), town.dir), store.ErrExists, town.dir)
}

func TestPruneKeepsTheMindsAndTheChronicle(t *testing.T) {
	town := newTown(t, t.TempDir()).live(8)
	story := world.LogQuery{Chronicle: true, Limit: world.MaxLogQuery}
	chronicle, err := town.Log(t.Context(), story)
	check(t, err)
	before, err := town.About(t.Context())
	check(t, err)

	_, err = store.Prune(t.Context(), town.dir, 0)
	refused(t, err, nil, "keep at least 1")
	pruned, err := store.Prune(t.Context(), town.dir, 8)
	check(t, err)
	same(t, "pruned when all are kept", pruned, store.Pruned{})
	pruned, err = store.Prune(t.Context(), town.dir, 2)
	check(t, err)

	file, err := os.Stat(filepath.Join(town.dir, store.File))
	check(t, err)
	if returned := before.Bytes - file.Size(); pruned.Days != 6 || pruned.Bytes != returned || returned < before.Bytes/4 {
		t.Errorf("pruned %+v, and the file went from %d to %d bytes", pruned, before.Bytes, file.Size())
	}
	kept, err := town.Log(t.Context(), story)
	check(t, err)
	same(t, "chronicle", kept, chronicle)
	first, err := store.Event(town.View, t.Context(), chronicle[0].ID)
	check(t, err)
	same(t, "the first turning point", first.Text, chronicle[0].Text)

	check(t, town.live(9).Close())
	s := open(t, town.dir, 0)
	check(t, s.Check(t.Context()))
	books, _, err := s.End(t.Context())
	check(t, err)
	same(t, "books", books, town.rules.State())
	same(t, "first day", recorded(t, s.View)[0].Tick.Day(), 7)
}

func TestALongRecordIsScannedAndPrunedWhole(t *testing.T) {
	const days = 130 // several times what is read or cut at once
	dir := t.TempDir()
	s := open(t, dir, 1)
	var events []world.Event
	for day := 1; day <= days; day++ {
		events = append(events, world.Event{ID: world.ID(day), Tick: noon(day), Kind: world.KindMarks, Marks: &world.Marks{Doors: day}})
	}
	check(t, s.Commit(store.Commit{Events: events, Tick: noon(days)}))
	same(t, "events", recorded(t, s.View), events)

	pruned, err := store.Prune(t.Context(), dir, 1)
	check(t, err)
	same(t, "days pruned", pruned.Days, days-1)
	same(t, "events", recorded(t, s.View), events[days-1:])
}
