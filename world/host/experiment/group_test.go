package experiment

import (
	"errors"
	"io"
	"testing"

	"grokbox/minds"
	"grokbox/world/host/folder"
	"grokbox/world/store"
	"grokbox/world/worldtest"
)

func TestARunThatWasKilledBeforeItHadASetupIsLikeItsGroup(t *testing.T) {
	dir, harbor := folder.Folder(t.TempDir()), worldtest.Pack(t, worldtest.TOML(2))
	for seed, setup := range []*store.Setup{nil, {Chosen: store.Overrides{Memories: 20}, Seeds: []uint64{0, 1}, Days: 1}} {
		run := runIn(dir, uint64(seed))
		if err := run.Claim(); err != nil {
			t.Fatal(err)
		}
		town, err := store.Open(t.Context(), string(run), uint64(seed))
		if err == nil && setup != nil {
			err = town.KeepSetup(t.Context(), *setup)
		}
		if err = errors.Join(err, town.Close()); err != nil {
			t.Fatal(err)
		}
	}
	e := Experiment{Pack: harbor, Dir: dir, Hiring: Hiring{Routes: minds.Routes{}, Notes: io.Discard}}
	if runs, err := e.plan(t.Context()); err != nil || runs[0].setup.Memories != 20 {
		t.Errorf("got %v, and the runs %+v", err, runs)
	}
}
