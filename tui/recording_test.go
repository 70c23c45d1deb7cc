package tui

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"

	"grokbox/minds"
	"grokbox/minds/offline"
	"grokbox/world"
	"grokbox/world/daemon"
	"grokbox/world/pack"
	"grokbox/world/rules"
	"grokbox/world/store"
	"grokbox/world/towns"
	"grokbox/world/worldtest"
)

// recording is every snapshot of a town's first days on the offline mind, and its whole log.
type recording struct {
	snaps []*world.Snapshot
	log   []world.Entry
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// awkwardNames are long, alike, wide and marked.
var awkwardNames = strings.Split("Maximiliana Wolfeschlegelsteinhausen-Roy|Maximiliana Jones|Dr. Henrietta Okafor|Old Tom|山田太郎|"+
	"アレクサンドリア・コンスタンティノポリス・山田|김민준|Ζωή Παπαδοπούλου|Анна Каренина|สมศักดิ์|Zoë O'Neill", "|")

// crowdedTOML is a town of 25.
func crowdedTOML() string {
	text := worldtest.TOML(world.MaxStage - len(awkwardNames))
	for _, name := range awkwardNames {
		text += fmt.Sprintf("\n[[people]]\nname = %q\nbio = %q\n", name, strings.Repeat("Keeps bees, and talks of little else. ", 12))
	}
	return text
}

var (
	recorded = sync.OnceValue(func() *recording { return record(towns.Grokbox(), 8) })
	crowded  = sync.OnceValue(func() *recording {
		return record(must(towns.Of(pack.File{Name: pack.MainFile, Text: crowdedTOML()})), 2)
	})
)

// populous is a town of 300, most of them dormant.
func populous(t testing.TB) *pack.Pack {
	return worldtest.Pack(t, worldtest.Unpeopled, pack.File{Name: "people.csv", Text: worldtest.CSV(300)})
}

func record(p *pack.Pack, days int) *recording {
	r, town, mind := &recording{}, rules.New(p, 7, rules.Settings{}), must(offline.New(p))
	for town.Now() < world.DayStart(days+1) {
		events, cues := town.Step()
		for _, cue := range cues {
			town.Answer(cue.ID, mind.Think(cue))
		}
		r.add(town.Now(), events)
	}
	return r
}

// stored records a town whose people come and go, which takes a store.
func stored(t testing.TB, p *pack.Pack, days int) (*recording, *store.Store) {
	r, kept := &recording{}, must(store.Open(t.Context(), t.TempDir(), 7))
	t.Cleanup(func() { _ = kept.Close() })
	next := world.Opening
	must(0, daemon.Simulate(t.Context(), daemon.Simulation{
		Store: kept, Pack: p, Minds: must(minds.New(minds.Config{Pack: p})), Days: days,
		Recorded: func(now world.Tick, events []world.Event) error {
			for ; next <= now; next++ {
				r.add(next, world.Only(events, func(e world.Event) bool { return e.Tick == next }))
			}
			return nil
		},
	}))
	return r, kept
}

func (r *recording) add(now world.Tick, events []world.Event) {
	snap := &world.Snapshot{State: &world.State{}, Source: world.FromOffline, Viewers: 12}
	if len(r.snaps) > 0 {
		snap = r.last()
	}
	for i := range events {
		if entry, ok := events[i].Entry(); ok {
			r.log = append(r.log, entry)
		}
	}
	r.snaps = append(r.snaps, snap.Next(now, events))
}

// at is the snapshot of a tick. It is not live, so no timer changes it under a test.
func (r *recording) at(tick world.Tick) *world.Snapshot { return r.snaps[tick-r.snaps[0].Tick] }

func (r *recording) last() *world.Snapshot { return r.snaps[len(r.snaps)-1] }

func (r *recording) Log(_ context.Context, query world.LogQuery) ([]world.Entry, error) {
	entries, _ := (&world.Snapshot{Log: r.log, Chronicle: r.log, Majors: r.log}).Answer(query)
	return entries, nil
}

func hour(day, hour int) world.Tick { return world.DayStart(day) + world.Tick(hour)*world.TicksPerHour }

func live(snap *world.Snapshot) *world.Snapshot {
	now := *snap
	now.Live = true
	return &now
}
