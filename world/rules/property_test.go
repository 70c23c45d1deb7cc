package rules_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"testing"

	"github.com/google/go-cmp/cmp"

	"grokbox/world"
	"grokbox/world/rules"
	"grokbox/world/towns"
	"grokbox/world/worldtest"
)

func eachErraticTown(t *testing.T, test func(*testing.T, *run)) {
	for seed := range uint64(soak(6, 300)) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			p := towns.Grokbox()
			if size := []int{0, 2, 0, 0, 9, 25}[seed%6]; size > 0 {
				p = worldtest.Pack(t, worldtest.TOML(size))
			}
			test(t, &run{Town: rules.New(p, seed, rules.Settings{Scenes: seed%4 == 3}), mind: erratic})
		})
	}
}

func paceOf(walk world.Walk) world.Tick {
	if walk.Pace == 0 {
		return world.UsualPace
	}
	return walk.Pace
}

func TestNoTurnPutsABodyInAWallOrLeavesItStuck(t *testing.T) {
	eachErraticTown(t, func(t *testing.T, r *run) {
		last, moved := map[world.Key]world.Point{}, map[world.Key]world.Tick{}
		for r.Now() < world.DayStart(soak(3, 30)) {
			r.step()
			books := r.State()
			for _, p := range books.Stage {
				bot, walk := p.Key, p.Body.Walk
				pixel, before := walk.Pixel(r.Now()), last[bot]
				dx, dy := pixel.X-before.X, pixel.Y-before.Y
				switch {
				case !books.Setting.Map.Walkable(walk.Tile(r.Now())):
					t.Fatalf("tick %d: %s is inside a %s", r.Now(), bot, books.Setting.Map.TileAt(walk.Tile(r.Now())))
				case max(dx, -dx)+max(dy, -dy) > world.TilePixels/int(paceOf(walk)) && r.Now() > world.Opening:
					t.Fatalf("tick %d: %s jumped from %v to %v", r.Now(), bot, before, pixel)
				case pixel != before:
					moved[bot] = r.Now()
				case r.Now()-moved[bot] > world.TicksPerDay:
					t.Fatalf("tick %d: %s has not moved for a day", r.Now(), bot)
				}
				last[bot] = pixel
			}
		}
	})
}

func TestNoTurnBreaksACapOrGetsAControlCodeIn(t *testing.T) {
	eachErraticTown(t, func(t *testing.T, r *run) {
		var books world.State
		for _, event := range r.throughDay(soak(5, 60)).events {
			books.Apply(&event)
			for _, p := range books.Stage {
				mind := &p.Mind
				if len(mind.Memories) > world.DefaultStreamCap || len(mind.Beliefs) > 4 {
					t.Fatalf("event %d: %d memories and %d beliefs", event.ID, len(mind.Memories), len(mind.Beliefs))
				}
			}
			if len(books.Rumors) > 8+4*len(books.Stage) || len(books.Promises) > max(6, len(books.Stage)) || len(books.Proposals) > 11 {
				t.Fatalf("event %d: %d rumors, %d promises, %d proposals", event.ID, len(books.Rumors), len(books.Promises), len(books.Proposals))
			}
			if entry, ok := event.Entry(); ok && (entry.Text == "" || world.Clean(entry.Text) != entry.Text) {
				t.Fatalf("the log holds %q", entry.Text)
			}
		}
	})
}

func TestNoCueHoldsAnotherMindsSecret(t *testing.T) {
	eachErraticTown(t, func(t *testing.T, r *run) {
		ownSecrets := 0
		for _, cue := range r.throughDay(soak(3, 30)).cues {
			text := mustJSON(t, cue)
			for _, p := range r.State().Stage {
				bot := p.Key
				switch holds := bytes.Contains(text, []byte(secret(bot))); {
				case holds && (bot != cue.Who || cue.Kind == world.CueScene):
					t.Fatalf("%s's %s cue holds the %s: %s", cue.Who, cue.Kind, secret(bot), text)
				case holds:
					ownSecrets++
				}
			}
		}
		if ownSecrets == 0 {
			t.Fatal("no mind ever recalled its own secret, so the test proves nothing")
		}
	})
}

func TestStoredEventsAloneRebuildTheBooks(t *testing.T) {
	eachErraticTown(t, func(t *testing.T, r *run) {
		var books world.State
		for _, event := range throughJSON(t, r.throughDay(3).events) {
			books.Apply(&event)
		}
		if diff := cmp.Diff(string(mustJSON(t, r.State())), string(mustJSON(t, books))); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestATownThatIsStoredAndResumedCarriesOnTheSame(t *testing.T) {
	straight := newRun(7, erratic).throughDay(3)
	broken, checkpoint := newRun(7, erratic), world.Checkpoint{}
	for broken.Now() < straight.Now() {
		if broken.step(); broken.Now()%97 == 0 {
			maps.Copy(checkpoint, broken.Checkpoint())
			if broken.Now()%291 == 0 {
				broken.Town = resumed(t, broken.State(), checkpoint, rules.Settings{})
			}
		}
	}
	if !bytes.Equal(mustJSON(t, straight.events), mustJSON(t, broken.events)) {
		t.Fatal("the two towns differ")
	}
	if other := newRun(8, erratic).throughDay(3); bytes.Equal(mustJSON(t, straight.events), mustJSON(t, other.events)) {
		t.Fatal("another seed gave the same town")
	}
}

func TestCopiesAreNotChangedByLaterSteps(t *testing.T) {
	r := newRun(3, erratic)
	for day := range 3 {
		for r.Now() < world.DayStart(day+1)+world.Opening+100 { // in the thick of the noon talk
			r.step()
		}
		copies := struct {
			State  world.State
			Events []world.Event
			Cues   []world.Cue
		}{r.State(), r.events, r.cues}
		before := mustJSON(t, copies)
		if r.throughDay(day + 1); !bytes.Equal(before, mustJSON(t, copies)) {
			t.Fatalf("day %d wrote through a copy", day+1)
		}
	}
}

func mustJSON[T any](t *testing.T, value T) []byte {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func throughJSON[T any](t *testing.T, value T) (read T) {
	t.Helper()
	if err := json.Unmarshal(mustJSON(t, value), &read); err != nil {
		t.Fatal(err)
	}
	return read
}
