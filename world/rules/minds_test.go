package rules_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"grokbox/world"
	"grokbox/world/rules"
	"grokbox/world/towns"
)

func TestAFullStreamLosesWhatFadesSoonest(t *testing.T) {
	r := newRun(1, func(cue world.Cue) world.Turn {
		turn := agreeable(cue)
		turn.Remember, turn.Importance = fmt.Sprint("Note ", cue.ID), int(cue.Seed%7)+1
		return turn
	})
	fades := func(m world.Memory) world.Tick { return m.Tick + world.Tick(m.Importance)*world.TicksPerDay }
	var state world.State
	var forgotten, outlived int
	for _, e := range r.throughDay(12).events {
		if e.Kind == world.KindRemember && e.Drop != 0 && e.Memory.Kind != world.Reflected {
			stream := state.Person(e.Who).Mind.Memories
			dropped, _ := state.Person(e.Who).Mind.Memory(e.Drop)
			if len(stream) < world.DefaultStreamCap || slices.ContainsFunc(stream, func(m world.Memory) bool { return fades(m) < fades(dropped) }) {
				t.Fatalf("event %d drops %+v from a stream of %d", e.ID, dropped, len(stream))
			}
			if forgotten++; stream[0].ID != dropped.ID {
				outlived++
			}
		}
		state.Apply(&e)
	}
	if forgotten < 100 || outlived < forgotten/2 {
		t.Errorf("%d memories were forgotten, and an older one outlived %d of them", forgotten, outlived)
	}
}

func TestOneWhoStandsFurtherOffMayOverhearAndGetAWordWrong(t *testing.T) {
	const words = "the brook hums"
	var overheard, misheard int
	for seed := range uint64(6) {
		r := newRun(seed, func(cue world.Cue) world.Turn {
			turn := agreeable(cue)
			if cue.Kind == world.CueSeed {
				turn.Subject.Words = fmt.Sprint(words, " ", cue.ID)
			}
			return turn
		})
		var line *world.Line
		for _, e := range r.throughDay(6).events {
			if e.Line != nil {
				line = e.Line
			}
			if e.Telling == nil || !e.Telling.Overheard {
				continue
			}
			if overheard++; line.Hearers.Has(e.To) || line.Subject.ID != e.Telling.Rumor {
				t.Errorf("%s overheard %q, from %+v", e.To, e.Telling.Words, line)
			}
			if e.Telling.Words != line.Subject.Words {
				misheard++
			}
		}
	}
	if overheard < 6 || misheard == 0 {
		t.Errorf("%d rumors were overheard and %d of them wrongly", overheard, misheard)
	}
}

func TestACheckpointHoldsOnlyWhatChanged(t *testing.T) {
	r := &run{Town: rules.New(towns.Grokbox(), 1, rules.Settings{}), mind: agreeable}
	r.step()
	whole, parts, commits := len(r.Checkpoint()), 0, 0
	for ; r.Now() < world.DayStart(3); r.events = nil {
		if r.step(); len(r.events) > 0 {
			parts, commits = parts+len(r.Checkpoint()), commits+1
		}
	}
	if whole != 7 || parts > 4*commits {
		t.Errorf("the whole has %d parts, and %d commits wrote %d", whole, commits, parts)
	}
}

func TestWhatTheTownHasHeardOutlastsARestart(t *testing.T) {
	var latest world.Cue
	var said []uint32
	r := newRun(1, func(cue world.Cue) world.Turn {
		turn := agreeable(cue)
		turn.Shape = world.Fingerprint(fmt.Sprint(cue.ID))
		latest, said = cue, append(said, turn.Shape)
		return turn
	})
	checkpoint := world.Checkpoint{}
	for day := 1; day <= 8; day++ {
		maps.Copy(checkpoint, r.throughDay(day).Checkpoint())
	}
	state := r.State()
	r.throughDay(9)
	want := latest.Shapes
	r.Town = resumed(t, state, checkpoint, rules.Settings{})
	r.throughDay(9)
	heard := world.Only(said, func(shape uint32) bool { return want.Ago(shape) < world.ShapesKept })
	if len(heard) < 300 || slices.ContainsFunc(said, func(shape uint32) bool { return latest.Shapes.Ago(shape) != want.Ago(shape) }) {
		t.Errorf("of %d shapes, not all were heard as long ago after the restart", len(heard))
	}
}

func TestATalkIsRememberedByWhatWasPromisedInIt(t *testing.T) {
	const pledge, chatter = "I will bring the ladder.", "What a very long and idle thing this is to be saying on such a day."
	r := newRun(1, func(cue world.Cue) world.Turn {
		turn := world.Turn{Source: world.FromModel, Say: chatter, Move: world.Claim}
		switch len(cue.Heard) {
		case 0:
			turn.Move, turn.Subject = world.Propose, world.Subject{Topic: world.AboutPromise, Place: "well", Hour: 9}
		case 1:
			turn.Say, turn.Move = pledge, world.Pledge
		}
		return turn
	}).throughDay(1)
	pledged := r.events[slices.IndexFunc(r.events, func(e world.Event) bool { return e.Line != nil && e.Line.Text == pledge })]
	for who, want := range map[world.Key]string{pledged.Who: `I said "` + pledge, pledged.To: pledged.Name + ` said "` + pledge} {
		kept, _ := world.Find(r.events, func(e world.Event) bool {
			return e.ID > pledged.ID && e.Who == who && e.Memory != nil && e.Memory.Tag == world.TagTalk
		})
		if text := kept.Memory.Text; !strings.Contains(text, want) || !strings.Contains(text, "at the well at 09:00") || kept.Memory.Importance < 5 {
			t.Errorf("%s remembers %+v", who, kept.Memory)
		}
	}
}
