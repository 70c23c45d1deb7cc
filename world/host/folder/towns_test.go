package folder

import (
	"context"
	"slices"
	"testing"

	"github.com/adrg/xdg"

	"grokbox/world"
	"grokbox/world/daemon"
	"grokbox/world/pack"
	"grokbox/world/store"
	"grokbox/world/towns"
	"grokbox/world/worldtest"
)

type silent struct{}

func (silent) Think(context.Context, world.Cue) world.Turn { return world.Turn{} }
func (silent) ThinkFree(world.Cue) world.Turn              { return world.Turn{} }
func (silent) Source() world.Source                        { return world.FromOffline }

func ownHome(t *testing.T) {
	t.Cleanup(xdg.Reload)
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	xdg.Reload()
}

func TestATownIsFoundInTheServicesFolder(t *testing.T) {
	ownHome(t)
	service := Places{Data: t.TempDir()}
	harbor := worldtest.Pack(t, worldtest.TOML(2))
	harbor.Dir = t.TempDir()
	town, err := store.Open(t.Context(), service.Data, 1)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = town.Close() })
	if err := daemon.Simulate(t.Context(), daemon.Simulation{Store: town, Pack: harbor, Minds: silent{}, Days: 1}); err != nil {
		t.Fatal(err)
	}
	for named, want := range map[pack.Identity]string{
		{Name: "HARBOR"}:                   service.Data,
		{Dir: harbor.Dir, Name: "Renamed"}: service.Data,
		{Dir: "/a/copy", Name: "Harbor"}:   townsDir() + "/copy",
		{Builtin: towns.Original}:          townsDir() + "/grokbox",
	} {
		if got := service.Find(t.Context(), named); string(got) != want {
			t.Errorf("%v is in %s, want %s", named, got, want)
		}
	}
	if town.Adopt(t.Context(), towns.Grokbox()) == nil {
		t.Error("the store took another town's pack")
	}
}

func TestATownCountsAsRunningOnlyWhileItHoldsItsLock(t *testing.T) {
	ownHome(t)
	places := Places{Data: t.TempDir()}
	for _, dir := range []Folder{"/alive", "/crashed"} {
		listing, err := dir.Enlist()
		if err != nil {
			t.Fatal(err)
		}
		if t.Cleanup(func() { _ = listing.Close() }); dir == "/crashed" {
			_ = listing.(enlisted).lock.Unlock()
		}
	}
	if got := places.Running(); !slices.Equal(got, []Folder{"/alive"}) {
		t.Errorf("got %v", got)
	}
}
