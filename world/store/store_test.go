package store_test

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"grokbox/world"
	"grokbox/world/store"
)

func TestATownIsAsItWasLeft(t *testing.T) {
	town := newTown(t, filepath.Join(t.TempDir(), "new", "a folder? 100% #1")).live(2)
	last := town.step(noon(3))
	last.Epoch = time.UnixMilli(1_800_000_000_123)
	check(t, town.Commit(last))
	check(t, town.Close())

	s := open(t, town.dir, 99)
	about, err := s.About(t.Context())
	check(t, err)
	same(t, "about", about, store.About{
		Seed: 1<<63 + 7, Epoch: last.Epoch, Tick: noon(3), FirstDay: 1, Bytes: about.Bytes,
	})
	books, state, err := s.End(t.Context())
	check(t, err)
	same(t, "books", books, town.rules.State())
	same(t, "checkpoint", state, town.checkpoint)
	same(t, "events", recorded(t, s.View), town.events)
}

func TestFilesArePrivateAndNoDraftIsLeft(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	check(t, open(t, dir, 1).Close())
	check(t, os.Rename(filepath.Join(dir, store.File), filepath.Join(dir, store.Draft)))
	town := newTown(t, dir).live(1)
	check(t, town.Backup(t.Context(), filepath.Join(dir, "backup")))

	var names []string
	check(t, filepath.Walk(dir, func(_ string, info fs.FileInfo, err error) error {
		if names = append(names, info.Name()); info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", info.Name(), info.Mode())
		}
		return err
	}))
	same(t, "files", names[1:], []string{"backup", "lock", "town.db", "town.db-shm", "town.db-wal"})
}

func TestAFolderThatCannotHoldATownIsRefused(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	check(t, os.WriteFile(file, nil, 0o600))
	_, err := store.Open(t.Context(), file, 1)
	refused(t, err, nil, "choose another folder with --data")
}

func TestASecondWriterIsRefused(t *testing.T) {
	town := newTown(t, t.TempDir())
	_, err := store.Open(t.Context(), town.dir, 1)
	refused(t, err, store.ErrLocked, town.dir)

	check(t, town.live(1).Close())
	open(t, town.dir, 1)
}

func TestAnUnusableFileIsRefusedUntouched(t *testing.T) {
	town := newTown(t, t.TempDir()).live(2)
	check(t, town.Close())
	sound := read(t, filepath.Join(town.dir, store.File))

	for _, c := range []struct {
		name    string
		content []byte
		sql     string
		want    error
	}{
		{"text", bytes.Repeat([]byte("a shopping list\n"), 500), "", store.ErrForeign},
		{"empty", nil, "", store.ErrForeign},
		{"another program's", nil, `CREATE TABLE town (name TEXT)`, store.ErrForeign},
		{"newer", sound, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (1000, 1)`, store.ErrNewer},
		{"cut short", sound[:len(sound)/2], "", store.ErrDamaged},
		{"garbled books", sound, `UPDATE days SET books = x'0102030405060708'`, store.ErrDamaged},
		{"garbled events", sound, `UPDATE today SET events = '{"id":'`, store.ErrDamaged},
		{"last day lost", sound, `DELETE FROM days WHERE day = 2`, store.ErrDamaged},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := t.TempDir()
			path := filepath.Join(dir, store.File)
			check(t, os.WriteFile(path, c.content, 0o600))
			check(t, os.WriteFile(filepath.Join(dir, "lock"), nil, 0o600))
			if c.sql != "" {
				execSQL(t, path, c.sql)
			}
			before := files(t, dir)
			for range 2 { // the first refusal must not keep the lock
				_, err := store.Open(t.Context(), dir, 1)
				refused(t, err, c.want, path)
			}
			same(t, "files", files(t, dir), before)
		})
	}
}

func TestCheckFindsDamageToThePast(t *testing.T) {
	town := newTown(t, t.TempDir()).live(3)
	check(t, town.Check(t.Context()))
	check(t, town.Close())
	execSQL(t, filepath.Join(town.dir, store.File),
		`UPDATE days SET events = unhex(hex(substr(events, 1, 200)) || '00FF00' || hex(substr(events, 204))) WHERE day = 1`)

	v := view(t, town.dir)
	refused(t, v.Check(t.Context()), store.ErrDamaged, "day 1")
	_, err := v.Day(t.Context(), 1)
	refused(t, err, store.ErrDamaged, "restore")
	_, err = v.Day(t.Context(), 2)
	check(t, err)
}

func TestCheckFindsDamageThatHasNoChecksum(t *testing.T) {
	for _, damage := range []string{`UPDATE checkpoint SET json = '[' || json`, `UPDATE chronicle SET event = '[' || event`} {
		town := newTown(t, t.TempDir()).live(3)
		execSQL(t, filepath.Join(town.dir, store.File), damage)
		refused(t, town.Check(t.Context()), store.ErrDamaged, "garbled")
	}
}

func TestACommitIsWholeOrNothing(t *testing.T) {
	town := newTown(t, t.TempDir()).live(1)
	before := town.events
	good := town.step(noon(3))
	doubled := good
	doubled.Events = slices.Concat(good.Events, good.Events[len(good.Events)-1:])

	refused(t, town.Commit(doubled), nil, "cannot be recorded after event")
	same(t, "events", recorded(t, town.View), before)
	check(t, town.Commit(good))
	refused(t, town.Commit(store.Commit{Tick: noon(2)}), nil, "day 2 cannot be recorded after day 3")
	same(t, "events", recorded(t, town.View), town.events)
}

func TestCostAddsUpByTheDay(t *testing.T) {
	town := newTown(t, t.TempDir())
	for _, at := range []world.Tick{noon(1), noon(1) + 10, noon(2)} {
		commit := town.step(at)
		commit.Cost = 0.25
		check(t, town.Commit(commit))
	}
	var costs []float64
	for day, err := range town.Days(t.Context(), 1, 2) {
		check(t, err)
		costs = append(costs, day.Cost)
	}
	same(t, "costs", costs, []float64{0.5, 0.25})
}
