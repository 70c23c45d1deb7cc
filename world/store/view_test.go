package store_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"grokbox/world"
	"grokbox/world/store"
	"grokbox/world/worldtest"
)

func TestAnyMomentIsWhatAViewerSaw(t *testing.T) {
	town := newTown(t, t.TempDir()).live(6)
	moments := []world.Tick{world.Opening, noon(1) + 77, world.DayStart(2) - 1, world.DayStart(2), noon(4), world.DayStart(6), noon(6)}
	seen, events := &world.Snapshot{State: &world.State{}}, town.events
	for _, at := range moments {
		n := 0
		for n < len(events) && events[n].Tick <= at {
			n++
		}
		seen, events = seen.Next(at, events[:n]), events[n:]

		got, err := town.Snapshot(t.Context(), at)
		check(t, err)
		same(t, "tick", got.Tick, at)
		same(t, "books", got.State, seen.State)
		same(t, "log", got.Log, seen.Log)
		same(t, "chronicle", got.Chronicle, seen.Chronicle)
	}
	for at, nearest := range map[world.Tick]world.Tick{0: world.Opening, noon(6) + 500: noon(6)} {
		got, err := town.Snapshot(t.Context(), at)
		check(t, err)
		same(t, "nearest tick", got.Tick, nearest)
	}
}

func TestLogQueriesAgreeWithAPlainSearch(t *testing.T) {
	town := newTown(t, t.TempDir()).live(4)
	all := town.entries()
	someID := rapid.OneOf(rapid.Just[int64](0), rapid.Int64Range(0, int64(len(town.events)+5)))
	rapid.Check(t, func(t *rapid.T) {
		q := world.LogQuery{
			After:     world.ID(someID.Draw(t, "after")),
			Before:    world.ID(someID.Draw(t, "before")),
			Day:       rapid.IntRange(0, 5).Draw(t, "day"),
			Who:       rapid.SampledFrom(slices.Concat(world.Group{world.Nobody}, worldtest.Four)).Draw(t, "who"),
			Chronicle: rapid.Bool().Draw(t, "chronicle"),
			Limit:     rapid.IntRange(1, world.MaxLogQuery).Draw(t, "limit"),
		}
		want := slices.DeleteFunc(slices.Clone(all), func(e world.Entry) bool { return !q.Matcher()(e) })
		if extra := len(want) - q.Limit; extra > 0 && q.After > 0 {
			want = want[:q.Limit]
		} else if extra > 0 {
			want = want[extra:]
		}
		got, err := town.Log(t.Context(), q)
		check(t, err)
		same(t, "entries", got, want)
	})
	for _, limit := range []int{0, world.MaxLogQuery + 1} {
		_, err := town.Log(t.Context(), world.LogQuery{Limit: limit})
		refused(t, err, nil, "ask for 1 to 1000")
	}
}

func TestEventsAreFoundByID(t *testing.T) {
	town := newTown(t, t.TempDir()).live(3)
	for i, want := range town.events {
		if last := i == len(town.events)-1; i > 0 && !last && town.events[i-1].Tick.Day() == town.events[i+1].Tick.Day() {
			continue // the edges of the days are what can go wrong
		}
		got, err := store.Event(town.View, t.Context(), want.ID)
		check(t, err)
		same(t, "event", got, want)
	}
	for _, id := range []world.ID{-1, 0, town.events[len(town.events)-1].ID + 1} {
		_, err := store.Event(town.View, t.Context(), id)
		refused(t, err, store.ErrNoEvent, "log --json")
	}
}

func TestAScanKeepsOnlyTheKindsAskedFor(t *testing.T) {
	town := newTown(t, t.TempDir()).live(4)
	var got []world.Event
	for day, err := range town.Days(t.Context(), 2, 4, world.KindReflect, world.KindRumor) {
		check(t, err)
		got = append(got, day.Events...)
	}
	want := slices.DeleteFunc(town.events, func(e world.Event) bool {
		return e.Tick.Day() < 2 || e.Kind != world.KindReflect && e.Kind != world.KindRumor
	})
	if len(want) == 0 {
		t.Fatal("nobody reflected")
	}
	same(t, "events", got, want)
}

func TestADayThatIsNotThereSaysWhy(t *testing.T) {
	town := newTown(t, t.TempDir())
	_, err := town.Latest(t.Context())
	refused(t, err, store.ErrNoDay, "yet to open")

	check(t, town.Commit(town.step(world.DayStart(3)-1)))
	missed := town.rules.SkipTo(10)
	commit := town.step(noon(10))
	commit.Events = append(missed, commit.Events...)
	check(t, town.Commit(commit))
	_, err = store.Prune(t.Context(), town.dir, 2)
	check(t, err)

	for day, why := range map[int]string{-3: "count from 1", 0: "count from 1", 1: "pruned", 5: "not running", 9: "not running", 11: "yet to come"} {
		_, err := town.Day(t.Context(), day)
		refused(t, err, store.ErrNoDay, why)
		_, err = town.Snapshot(t.Context(), noon(day))
		refused(t, err, store.ErrNoDay, why)
	}
}

func TestAViewLeavesTheFilesTheSame(t *testing.T) {
	town := newTown(t, t.TempDir()).live(2)
	crashed := t.TempDir()
	for _, name := range []string{"town.db", "town.db-wal", "town.db-shm"} {
		check(t, os.WriteFile(filepath.Join(crashed, name), read(t, filepath.Join(town.dir, name)), 0o600))
	}
	check(t, town.Close())

	for _, dir := range []string{town.dir, crashed} {
		before := files(t, dir)
		v := view(t, dir)
		same(t, "events", recorded(t, v), town.events)
		check(t, v.Check(t.Context()))
		check(t, v.Fork(t.Context(), t.TempDir()))
		check(t, v.Close())
		after := files(t, dir)
		if dir == crashed { // SQLite's index of the log, which holds no data, is rebuilt
			after["town.db-shm"] = before["town.db-shm"]
		}
		same(t, "files", after, before)
	}

	empty := t.TempDir()
	_, err := store.OpenView(t.Context(), empty)
	refused(t, err, store.ErrNoTown, empty)
	same(t, "files", files(t, empty), nil)
}

func TestAViewFollowsATownThroughARestart(t *testing.T) {
	town := newTown(t, t.TempDir()).live(1)
	check(t, town.Close())
	v := view(t, town.dir)
	for day := 2; day <= 3; day++ {
		same(t, "events while stopped", recorded(t, v), town.events)
		town.Store = open(t, town.dir, 0)
		town.live(day)
		same(t, "events while running", recorded(t, v), town.events)
		check(t, town.Close())
	}
}
