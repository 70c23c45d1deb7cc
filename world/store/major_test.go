package store_test

import (
	"cmp"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"grokbox/world"
	"grokbox/world/store"
	"grokbox/world/towns"
)

func majors(t *testing.T, v *store.View, q world.LogQuery) []world.Entry {
	t.Helper()
	q.Chronicle, q.Major, q.Limit = true, true, cmp.Or(q.Limit, world.MaxLogQuery)
	entries, err := v.Log(t.Context(), q)
	check(t, err)
	return entries
}

func TestMajorEventsAreListedByTimeAndByRank(t *testing.T) {
	town := newTown(t, t.TempDir()).live(12)
	major := func(e world.Entry) bool { return e.Weight >= world.Major }
	for len(world.Only(town.entries(), major)) < 4 {
		town.live(town.rules.Now().Day() + 2)
	}
	all := world.Only(town.entries(), major)
	if chronicle := world.Only(town.entries(), func(e world.Entry) bool { return e.Weight > 0 }); 2*len(all) > len(chronicle) {
		t.Fatalf("%d of %d are major", len(all), len(chronicle))
	}
	same(t, "all", majors(t, town.View, world.LogQuery{}), all)
	same(t, "the last two", majors(t, town.View, world.LogQuery{Limit: 2}), world.Newest(all, 2))
	later := world.Only(all, func(e world.Entry) bool { return e.Day >= 2 })
	same(t, "from day 2", majors(t, town.View, world.LogQuery{FromDay: 2}), later)

	ranked := slices.SortedStableFunc(slices.Values(later), func(a, b world.Entry) int { return cmp.Compare(a.Weight, b.Weight) })
	heaviest := world.Only(later, func(e world.Entry) bool { return slices.Contains(world.Newest(ranked, 2), e) })
	same(t, "the heaviest two", majors(t, town.View, world.LogQuery{FromDay: 2, Heaviest: true, Limit: 2}), heaviest)

	for _, q := range []world.LogQuery{{FromDay: 11}, {FromDay: 6, Chronicle: true}, {FromDay: 13, Chronicle: true}} {
		q.Limit = world.MaxLogQuery
		got, err := town.Log(t.Context(), q)
		check(t, err)
		same(t, "from a day", got, world.Only(town.entries(), func(e world.Entry) bool { return q.Matcher()(e) }))
	}
}

func TestAFirstFormatChronicleRanksAlikeBeforeAndAfterItsUpgrade(t *testing.T) {
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, store.File), read(t, fixture(1)), 0o600))
	before := majors(t, view(t, dir), world.LogQuery{})
	if len(before) < 2 || before[0].Beat != world.BeatOpened || before[1].Weight >= before[0].Weight {
		t.Fatalf("the major events are %+v", before)
	}
	s := open(t, dir, 0)
	same(t, "the major events", majors(t, s.View, world.LogQuery{}), before)
	_, checkpoint, err := s.End(t.Context())
	check(t, err)
	again := world.Event{Beat: before[1].Beat, Tick: noon(fixtureDays)}
	weight, _ := strictly[world.Annals](t, checkpoint[world.AnnalsPart]).Weigh(&again)
	same(t, "the weight of what has happened before", weight, 0)
}

func TestOldDaysKeepTheirMapAndTheArtIsStoredOnce(t *testing.T) {
	town := newTown(t, t.TempDir())
	first := towns.Grokbox().Setting
	for town.live(2); town.rules.State().Setting.Equal(first); {
		town.live(town.rules.Now().Day() + 1)
	}
	v := view(t, town.dir)
	for at, want := range map[world.Tick]*world.Setting{noon(2): first, town.rules.Now(): town.rules.State().Setting} {
		state, err := v.State(t.Context(), at)
		check(t, err)
		same(t, "the setting", asJSON(t, state.Setting), asJSON(t, want))
	}
	db, err := sql.Open("sqlite3", "file:"+filepath.Join(town.dir, store.File)+"?mode=ro")
	check(t, err)
	var size int
	check(t, errors.Join(db.QueryRow(`SELECT length(setting) FROM settings ORDER BY id DESC`).Scan(&size), db.Close()))
	if size > len(first.Art)/4 {
		t.Errorf("the second setting takes %d bytes, and the art %d", size, len(first.Art))
	}
}

func TestASearchFindsWhatAScanWouldAndNothingOfStruckWords(t *testing.T) {
	town := newTown(t, t.TempDir()).live(4)
	search := func(words string) []world.Entry {
		found, err := town.Log(t.Context(), world.LogQuery{Chronicle: true, Words: words, Limit: world.MaxLogQuery})
		check(t, err)
		return found
	}
	for words, some := range map[string]bool{"STRANG four": true, "a": true, "fóur, trees!": true, "angers": false, "st": false, "text": false, "%' [zz": false} {
		want := world.Only(town.entries(), world.LogQuery{Chronicle: true, Words: words}.Matcher())
		if same(t, words, search(words), want); len(want) > 0 != some {
			t.Errorf("%q finds %d", words, len(want))
		}
	}
	heard, _ := world.Find(town.entries(), func(e world.Entry) bool { return e.Beat == world.BeatEveryone })
	words := strings.Join(world.Newest(world.Words(heard.Text), 3), " ")
	before := len(search(words))
	check(t, town.Strike(t.Context(), heard.ID))
	if after := search(words); len(after) >= before || len(search("struck")) > 0 {
		t.Errorf("after a strike of %q, a search finds %+v", heard.Text, after)
	}
}
