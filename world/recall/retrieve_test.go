package recall_test

import (
	"fmt"
	"slices"
	"testing"

	"grokbox/world"
	"grokbox/world/recall"
	"grokbox/world/rules"
	"grokbox/world/towns"
	"grokbox/world/worldtest"
)

var now = world.DayStart(5)

// recalls reports whether Spark, among sixty fresher memories, brings one to a cue.
func recalls(memory world.Memory, cue world.Cue) bool {
	town := rules.New(towns.Grokbox(), 1, rules.Settings{})
	town.Step()
	state := town.State()
	remember := func(m world.Memory) {
		m.Circle = m.Circle.With(worldtest.Spark)
		state.Apply(&world.Event{Kind: world.KindRemember, Who: worldtest.Spark, Memory: &m})
	}
	memory.ID = 1
	remember(memory)
	for i := range world.ID(60) {
		remember(world.Memory{ID: 2 + i, Tick: now - world.TicksPerDay, Importance: 4, Circle: worldtest.Four, Tag: world.Tag(fmt.Sprint(i)), Text: "Nothing much."})
	}
	cue.Who, cue.Tick = worldtest.Spark, now
	new(recall.Briefer).Brief(&state, &cue)
	return slices.ContainsFunc(cue.Memories, func(m world.Memory) bool { return m.ID == 1 })
}

func TestEachKindOfRelevanceBringsBackAFaintMemory(t *testing.T) {
	faint := world.Memory{
		Tick: now - 2*world.TicksPerDay, Importance: 4, Tag: "bucket", About: worldtest.Root, Place: "well", Text: "There was a spoon in the bucket.",
	}
	if recalls(faint, world.Cue{Kind: world.CueMutter}) {
		t.Fatal("it comes back with nothing to bring it")
	}
	for name, cue := range map[string]world.Cue{
		"its being the subject": {Subject: faint.Subject()},
		"a subject like it":     {Subject: world.Subject{Tag: "bucket"}},
		"a word just said":      {Heard: []world.Heard{{Text: "Who has my spoon?"}}},
		"a question":            {Question: "What was in the bucket?"},
		"whom it is about":      {To: worldtest.Root},
	} {
		if cue.Subject.Topic != "" {
			cue.Subject.ID = 1
		}
		if !recalls(faint, cue) {
			t.Errorf("%s does not bring it back", name)
		}
	}
}

func TestWhatIsFreshOrWeightyComesUnprompted(t *testing.T) {
	for name, memory := range map[string]world.Memory{
		"fresh":   {Tick: now, Importance: 4},
		"weighty": {Tick: now - 3*world.TicksPerDay, Importance: 9},
	} {
		if !recalls(memory, world.Cue{Kind: world.CueMutter}) {
			t.Errorf("what is %s is passed over", name)
		}
	}
}

func TestASceneGetsOnlyWhatAllItsSpeakersMayRead(t *testing.T) {
	scene := world.Cue{Kind: world.CueScene, Present: world.Group{worldtest.Bolt}}
	if recalls(world.Memory{Tick: now, Importance: 10}, scene) || !recalls(world.Memory{Tick: now, Importance: 10, Circle: scene.Present}, scene) {
		t.Error("the scope of a memory makes no difference")
	}
}
