package store_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"grokbox/world"
	"grokbox/world/pack"
	"grokbox/world/store"
	"grokbox/world/towns"
	"grokbox/world/worldtest"
)

// crowd is enough people that a pack holds only the head of their CSV.
const crowd = 6000

type packFolder string

func (dir packFolder) write(t *testing.T, name, text string, at time.Time) {
	t.Helper()
	path := filepath.Join(string(dir), name)
	check(t, os.WriteFile(path, []byte(text), 0o600))
	check(t, os.Chtimes(path, at, at))
}

func (dir packFolder) adopt(t *testing.T, s *store.Store) error {
	t.Helper()
	p, err := towns.Load(os.DirFS(string(dir)))
	check(t, err)
	return s.Adopt(t.Context(), p)
}

func crowded(t *testing.T, csv string) (packFolder, *store.Store) {
	dir := packFolder(t.TempDir())
	dir.write(t, pack.MainFile, worldtest.Unpeopled, time.Unix(1, 0))
	dir.write(t, "people.csv", csv, time.Unix(1, 0))
	s, err := store.Open(t.Context(), t.TempDir(), 1)
	check(t, err)
	t.Cleanup(func() { _ = s.Close() })
	check(t, dir.adopt(t, s))
	return dir, s
}

func found(t *testing.T, s *store.Store, q world.PeopleQuery) (keys world.Group, total int) {
	t.Helper()
	answer, err := s.People(t.Context(), q)
	check(t, err)
	return world.Mapped(answer.People, func(p *world.Profile) world.Key { return p.Key }), answer.Total
}

func TestASearchFindsNamesFirstAndThenAnyWordOfAProfile(t *testing.T) {
	t.Parallel()
	_, s := crowded(t, worldtest.CSV(40)+"Zoë Nets,Keeps bees.,30,\nNets,Keeps to herself.,30,\n")
	for _, c := range []struct {
		query world.PeopleQuery
		want  world.Group
		total int
	}{
		{world.PeopleQuery{Skip: 40, Limit: 5}, world.Group{"zoë-nets", "nets"}, 42},
		{world.PeopleQuery{Words: "NETS", Limit: 3}, world.Group{"nets", "zoë-nets", "gus-7"}, 7},
		{world.PeopleQuery{Words: "nets", Skip: 2, Limit: 1}, world.Group{"gus-7"}, 7},
		{world.PeopleQuery{Words: "zoe", Limit: 3}, world.Group{"zoë-nets"}, 1},
		{world.PeopleQuery{Words: "choir accord", Limit: 3}, world.Group{"tess-20"}, 1},
		{world.PeopleQuery{Words: "ne", Limit: 3}, nil, 0},
		{world.PeopleQuery{Words: `bees" OR '%`, Limit: 3}, nil, 0},
	} {
		if keys, total := found(t, s, c.query); !slices.Equal(keys, c.want) || total != c.total {
			t.Errorf("%+v finds %v of %d, want %v of %d", c.query, keys, total, c.want, c.total)
		}
	}
	for n, want := range (world.Group{"jo-10", "tess-20", "edie-30", "otto-40"}) {
		if r, err := s.Member(t.Context(), "choir", func(int) int { return n }); err != nil || r.Key != want {
			t.Errorf("member %d of the choir is %+v, %v", n, r, err)
		}
	}
}

func TestALongCSVIsReadOnlyWhenItHasChanged(t *testing.T) {
	t.Parallel()
	csv := worldtest.CSV(crowd)
	dir, s := crowded(t, csv)
	last := func() string {
		t.Helper()
		d, err := s.Dossier(t.Context(), "yara-6000")
		check(t, err)
		return d.Bio
	}
	edited := csv[:strings.LastIndex(csv, "flood")] + "frost" + csv[strings.LastIndex(csv, "flood")+len("flood"):]
	dir.write(t, "people.csv", edited, time.Unix(1, 0))
	if check(t, dir.adopt(t, s)); !strings.Contains(last(), "flood") {
		t.Error("a file of the same size and time was read again")
	}
	dir.write(t, "people.csv", edited, time.Unix(2, 0))
	if check(t, dir.adopt(t, s)); !strings.Contains(last(), "frost") {
		t.Error("an edit was not taken in")
	}

	dir.write(t, "people.csv", csv+"Ben 5002,Has been here before.,30,\n", time.Unix(3, 0))
	if err := dir.adopt(t, s); err == nil || !strings.Contains(err.Error(), "people.csv:6002") || !strings.Contains(err.Error(), "people.csv:5003") {
		t.Errorf("two people with one name give %v", err)
	}
	kept, err := s.Pack(t.Context())
	check(t, err)
	check(t, s.Adopt(t.Context(), kept))
	if _, total := found(t, s, world.PeopleQuery{Limit: 1}); total != crowd || !strings.Contains(last(), "frost") || kept.Population == nil {
		t.Errorf("after a wrong edit, and with no folder, the town has %d people", total)
	}
}
