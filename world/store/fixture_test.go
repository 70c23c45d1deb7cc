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

	"grokbox/minds/offline/offlinetest"
	"grokbox/world"
	"grokbox/world/rules"
	"grokbox/world/store"
	"grokbox/world/towns"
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
		if version == store.Version {
			loseNothing(t, filepath.Join(dir, store.File))
		}
		sameByEitherWay(t, s.View)

		books, state, err := s.End(t.Context())
		check(t, err)
		resumed, err := rules.Resume(towns.Grokbox(), books, state, nil, rules.Settings{})
		check(t, err)
		town := &town{Store: s, tb: t, dir: dir, rules: resumed, mind: offlinetest.Think, checkpoint: state}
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

// sameByEitherWay fails unless each day's keyframe is what the events before it come to, and is whole.
func sameByEitherWay(t *testing.T, v *store.View) {
	for day := 1; day < fixtureDays; day++ {
		state, err := v.State(t.Context(), world.DayStart(day+1)-1)
		check(t, err)
		next, err := v.Day(t.Context(), day+1)
		check(t, err)
		for i := 0; next.Events[i].Tick == world.DayStart(day+1); i++ {
			state.Apply(&next.Events[i])
		}
		keyframe, err := v.State(t.Context(), world.DayStart(day+1))
		check(t, err)
		for _, p := range keyframe.Stage {
			same(t, "bonds", keyframe.BondsOf(p), state.BondsOf(state.Person(p.Key)))
			same(t, "memories", p.Mind.Memories, state.Person(p.Key).Mind.Memories)
			same(t, "beliefs", p.Mind.Beliefs, state.Person(p.Key).Mind.Beliefs)
			if len(p.Mind.Bonds) == 0 || !p.Mind.Memories[0].ReadableBy(world.Group{p.Key}) {
				t.Errorf("day %d: %s has %+v", day, p.Name, p.Mind)
			}
		}
		same(t, "proposals", keyframe.Proposals, state.Proposals)
		same(t, "landmarks", keyframe.Landmarks, state.Landmarks)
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
		strictly[world.State](t, books)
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
