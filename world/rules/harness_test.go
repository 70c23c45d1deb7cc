package rules_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"grokbox/world"
	"grokbox/world/rules"
	"grokbox/world/towns"
	"grokbox/world/worldtest"
)

// soak scales a test up under `make soak`.
func soak(quick, long int) int {
	if os.Getenv("GROKBOX_SOAK") != "" {
		return long
	}
	return quick
}

// run is a town, a mind that answers at once, and everything that has passed between them.
type run struct {
	*rules.Town
	mind   func(world.Cue) world.Turn
	events []world.Event
	cues   []world.Cue
}

func newRun(seed uint64, mind func(world.Cue) world.Turn) *run {
	return &run{Town: rules.New(towns.Grokbox(), seed, rules.Settings{}), mind: mind}
}

func (r *run) step() {
	events, cues := r.Step()
	r.events, r.cues = append(r.events, events...), append(r.cues, cues...)
	for _, cue := range cues {
		if r.mind != nil {
			r.Answer(cue.ID, r.mind(cue))
		}
	}
}

func (r *run) throughDay(day int) *run {
	for r.Now() < world.DayStart(day+1) {
		r.step()
	}
	return r
}

func (r *run) beats(beat world.Beat) []world.Event {
	return slices.DeleteFunc(slices.Clone(r.events), func(e world.Event) bool { return e.Beat != beat })
}

// agreeable says yes to whatever it is cued about.
func agreeable(cue world.Cue) world.Turn {
	turn := world.Turn{Source: world.FromModel, Say: fmt.Sprintf("Line %d, which takes a moment to read.", cue.ID), Move: world.Claim, Feeling: 1}
	turn.Subject = cue.Subject
	turn.Subject.Stance = world.For
	if cue.Kind == world.CuePlan {
		turn.Say = ""
	}
	return turn
}

// erratic answers with any mix of sense and nonsense. It marks what it alone should know.
func erratic(cue world.Cue) world.Turn {
	random := rand.New(rand.NewPCG(cue.Seed, 1))
	turn := erraticLine(cue, cue.Who, random)
	for range random.IntN(8) {
		who := anyone(random)
		turn.Scene = append(turn.Scene, world.SceneLine{Who: who, Turn: erraticLine(cue, who, random)})
	}
	return turn
}

func erraticLine(cue world.Cue, who world.Key, random *rand.Rand) world.Turn {
	sometimes := func() bool { return random.IntN(5) == 0 }
	place := func() world.Place {
		if sometimes() {
			return "the moon"
		}
		return towns.Grokbox().Map.Sites[random.IntN(len(towns.Grokbox().Map.Sites))].Key
	}
	texts := []string{"", "...", "\x1b[2Jthe sky\a is a\r\nbox\u202e", "I was going to...", fmt.Sprint("the well holds ", random.IntN(50))}
	turn := world.Turn{
		Thought: secret(who), Say: texts[random.IntN(len(texts))], Subject: cue.Subject,
		Move: world.Moves[random.IntN(len(world.Moves))], Feeling: random.IntN(9) - 3,
		Sources: []world.ID{world.ID(random.IntN(500))}, Sleep: random.IntN(30) == 0,
	}
	if sometimes() {
		turn.Subject = world.Subject{Topic: world.Topics[random.IntN(len(world.Topics))], ID: world.ID(random.IntN(3) * random.IntN(400))}
	}
	if sometimes() || turn.Subject.ID == 0 {
		turn.Subject.Words, turn.Subject.Place, turn.Subject.Hour = texts[random.IntN(len(texts))], place(), random.IntN(30)-2
	}
	turn.Subject.Stance = world.Stance(random.IntN(6) - 2)
	if sometimes() {
		turn.Go = place()
	}
	if sometimes() {
		turn.Follow = anyone(random)
	}
	if sometimes() {
		turn.Remember, turn.Importance = secret(who), random.IntN(30)-5
	}
	return turn
}

// anyone may be nobody, or somebody who is not in the town.
func anyone(random *rand.Rand) world.Key {
	keys := worldtest.Four.With("ada", "ben", "cleo")
	return append(keys, world.Nobody)[random.IntN(len(keys)+1)]
}

// resumed returns the town as it would be after being stored and opened again.
func resumed(t *testing.T, state world.State, checkpoint world.Checkpoint, settings rules.Settings) *rules.Town {
	t.Helper()
	stored := throughJSON(t, state)
	stored.Setting = state.Setting
	town, err := rules.Resume(towns.Grokbox(), stored, checkpoint, nil, settings)
	if err != nil {
		t.Fatal(err)
	}
	return town
}

func secret(bot world.Key) string { return "secret of " + string(bot) + ";" }
