package store_test

import (
	"crypto/sha256"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"grokbox/minds/offline/offlinetest"
	"grokbox/world"
	"grokbox/world/rules"
	"grokbox/world/store"
	"grokbox/world/towns"
)

// town is a real town on offline minds, with its store and a copy in memory of all that was committed.
type town struct {
	*store.Store
	tb         testing.TB
	dir        string
	rules      *rules.Town
	mind       func(world.Cue) world.Turn
	events     []world.Event
	checkpoint world.Checkpoint
}

func newTown(tb testing.TB, dir string) *town {
	tb.Helper()
	const seed = 1<<63 + 7 // too large for SQLite's signed integers
	return &town{Store: open(tb, dir, seed), tb: tb, dir: dir, mind: offlinetest.Think, checkpoint: world.Checkpoint{}, rules: rules.New(towns.Grokbox(), seed, rules.Settings{})}
}

func open(tb testing.TB, dir string, seed uint64) *store.Store {
	tb.Helper()
	s, err := store.Open(tb.Context(), dir, seed)
	check(tb, err)
	tb.Cleanup(func() { _ = s.Close() })
	return s
}

func view(tb testing.TB, dir string) *store.View {
	tb.Helper()
	v, err := store.OpenView(tb.Context(), dir)
	check(tb, err)
	tb.Cleanup(func() { _ = v.Close() })
	return v
}

// step advances the rules to a tick and returns the commit that would record it.
func (t *town) step(until world.Tick) store.Commit {
	var events []world.Event
	for t.rules.Now() < until {
		happened, cues := t.rules.Step()
		events = append(events, happened...)
		for _, cue := range cues {
			t.rules.Answer(cue.ID, t.mind(cue))
		}
	}
	t.events = append(t.events, events...)
	changed := t.rules.Checkpoint()
	maps.Copy(t.checkpoint, changed)
	return store.Commit{Events: events, Tick: until, Checkpoint: changed}
}

// live records the town until noon of a day, in commits that straddle the midnights.
func (t *town) live(day int) *town {
	for end := noon(day); t.rules.Now() < end; {
		check(t.tb, t.Commit(t.step(min(t.rules.Now()+1700, end))))
	}
	return t
}

func (t *town) entries() (entries []world.Entry) {
	for _, event := range t.events {
		if entry, ok := event.Entry(); ok {
			entries = append(entries, entry)
		}
	}
	return entries
}

func noon(day int) world.Tick { return world.DayStart(day) + 12*world.TicksPerHour }

func recorded(tb testing.TB, v *store.View) (events []world.Event) {
	tb.Helper()
	for day, err := range v.Days(tb.Context(), 1, 1<<30) {
		check(tb, err)
		events = append(events, day.Events...)
	}
	return events
}

// files lists a folder's files with their checksums.
func files(tb testing.TB, dir string) map[string]string {
	tb.Helper()
	entries, err := os.ReadDir(dir)
	check(tb, err)
	sums := map[string]string{}
	for _, entry := range entries {
		sums[entry.Name()] = fmt.Sprintf("%x", sha256.Sum256(read(tb, filepath.Join(dir, entry.Name()))))
	}
	return sums
}

func read(tb testing.TB, path string) []byte {
	tb.Helper()
	data, err := os.ReadFile(path)
	check(tb, err)
	return data
}

func execSQL(tb testing.TB, path, statements string) {
	tb.Helper()
	db, err := sql.Open("sqlite3", path)
	check(tb, err)
	_, err = db.Exec(statements)
	check(tb, errors.Join(err, db.Close()))
}

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func check(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func refused(t failer, err, want error, words string) {
	t.Helper()
	if err == nil || want != nil && !errors.Is(err, want) || !strings.Contains(err.Error(), words) {
		t.Fatalf("got error %v, want %v with %q", err, want, words)
	}
}

// same compares by JSON first, since cmp is slow on a few days of events.
func same[T any](t failer, what string, got, want T) {
	t.Helper()
	if asJSON(t, got) == asJSON(t, want) {
		return
	}
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func asJSON[T any](t failer, value T) string {
	t.Helper()
	text, err := json.Marshal(value)
	check(t, err)
	return string(text)
}
