package store_test

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/klauspost/compress/zstd"

	"grokbox/world"
	"grokbox/world/store"
)

var writeFixture = flag.Bool("write-fixture", false, "store a town of the current format in testdata")

const fixtureDays = 4

func fixture(version int) string { return filepath.Join("testdata", fmt.Sprintf("v%d.db", version)) }

func TestTheTownOfEachFormatStillOpensAndGoesOn(t *testing.T) {
	if *writeFixture {
		town := newTown(t, t.TempDir()).live(fixtureDays)
		check(t, town.Backup(t.Context(), fixture(store.Version)))
	}
	migrations, err := os.ReadDir("migrations")
	check(t, err)
	same(t, "the number of migrations", len(migrations), store.Version)

	for version := 1; version <= store.Version; version++ {
		dir := t.TempDir()
		check(t, os.WriteFile(filepath.Join(dir, store.File), read(t, fixture(version)), 0o600))
		s := open(t, dir, 0)
		check(t, s.Check(t.Context()))
		loseNothing(t, filepath.Join(dir, store.File))

		books, state, err := s.End(t.Context())
		check(t, err)
		town := &town{Store: s, tb: t, dir: dir, rules: world.Resume(books, strictly[world.State](t, state), world.Settings{})}
		same(t, "tick", town.rules.Now(), noon(fixtureDays))
		town.live(fixtureDays + 1)
		for day := 1; day <= fixtureDays+1; day++ {
			log, err := s.Log(t.Context(), world.LogQuery{Day: day, Limit: world.MaxLogQuery})
			check(t, err)
			if !slices.ContainsFunc(log, func(e world.Entry) bool { return e.Kind == world.KindSay && e.Text != "" }) {
				t.Errorf("format %d: nobody speaks on day %d", version, day)
			}
		}
	}
}

// loseNothing fails if a stored field has been renamed or dropped in the code without a migration.
func loseNothing(t *testing.T, path string) {
	db, err := sql.Open("sqlite3", "file:"+path+"?mode=ro")
	check(t, err)
	t.Cleanup(func() { _ = db.Close() })
	unpacker, err := zstd.NewReader(nil)
	check(t, err)
	for day := 1; day < fixtureDays; day++ {
		var events, books []byte
		check(t, db.QueryRow(`SELECT events, books FROM days WHERE day = ?`, day).Scan(&events, &books))
		books, err = unpacker.DecodeAll(books, nil)
		check(t, err)
		strictly[world.Books](t, books)
		events, err = unpacker.DecodeAll(events, nil)
		check(t, err)
		for line := range bytes.Lines(events) {
			strictly[world.Event](t, line)
		}
	}
}

func strictly[T any](t *testing.T, data []byte) (value T) {
	t.Helper()
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	check(t, decoder.Decode(&value))
	return value
}
