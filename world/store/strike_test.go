package store_test

import (
	"slices"
	"strings"
	"testing"

	"grokbox/world"
	"grokbox/world/store"
)

// shown is everything that a view gives out for showing.
func shown(t *testing.T, v *store.View, at world.Tick) []string {
	t.Helper()
	snapshot, err := v.Snapshot(t.Context(), at)
	check(t, err)
	log, err := v.Log(t.Context(), world.LogQuery{Limit: world.MaxLogQuery})
	check(t, err)
	return []string{asJSON(t, snapshot.State), asJSON(t, snapshot.Log), asJSON(t, log), asJSON(t, recorded(t, v))}
}

func TestAStrikeHidesTheWordsEverywhereUntilTakenBack(t *testing.T) {
	town := newTown(t, t.TempDir()).live(2)
	line := town.events[slices.IndexFunc(town.events, func(e world.Event) bool { return e.Line != nil && len(e.Line.Text) > 20 })]
	words := strings.Trim(asJSON(t, line.Line.Text), `"`)

	for range 2 { // striking twice is no fault
		check(t, town.Strike(t.Context(), line.ID))
	}
	for i, text := range shown(t, view(t, town.dir), line.Tick) {
		if strings.Contains(text, words) || !strings.Contains(text, world.Struck) {
			t.Errorf("reading %d still shows %q", i, words)
		}
	}
	books, err := town.State(t.Context(), line.Tick)
	check(t, err)
	if !strings.Contains(asJSON(t, books), words) {
		t.Error("the strike reached the mind")
	}

	check(t, town.Unstrike(t.Context(), line.ID))
	for i, text := range shown(t, town.View, line.Tick) {
		if !strings.Contains(text, words) {
			t.Errorf("reading %d does not show %q again", i, words)
		}
	}
	refused(t, town.Unstrike(t.Context(), line.ID), nil, "is not struck")
	refused(t, town.Strike(t.Context(), 1<<40), store.ErrNoEvent, "log --json")
	body := town.events[slices.IndexFunc(town.events, func(e world.Event) bool { return e.Kind == world.KindBody })]
	refused(t, town.Strike(t.Context(), body.ID), nil, "no words to strike")
}

func TestAMemoryOfAPrunedDayCanBeStruck(t *testing.T) {
	town := newTown(t, t.TempDir()).live(3)
	_, err := store.Prune(t.Context(), town.dir, 1)
	check(t, err)
	check(t, town.Strike(t.Context(), town.rules.State().Stage[0].Mind.Memories[0].ID))

	now, err := town.Latest(t.Context())
	check(t, err)
	oldest := now.Stage[0].Mind.Memories[0]
	if oldest.Tick.Day() == 3 || oldest.Text != world.Struck {
		t.Errorf("the oldest memory is %+v", oldest)
	}
}
