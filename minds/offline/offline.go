// Package offline is the mind that needs no model. It gets the same cue as a model and returns the
// same turn. Code decides what the bot makes of things; every word comes from the script in lines/.
package offline

import (
	"math/rand/v2"

	"grokbox/world"
)

// Think answers a cue. The same cue always gets the same turn.
func Think(cue world.Cue) world.Turn {
	turn := newMind(&cue).think()
	turn.Source = world.FromOffline
	return turn
}

// mind is one bot at one moment: its cue, put in the terms that the script uses.
type mind struct {
	*world.Cue
	script *script
	dice   *rand.Rand
	facts  pairs // what a line's conditions are checked against
	slots  pairs // what its slots are filled from
	room   int   // the longest line that will do
}

func newMind(cue *world.Cue) *mind {
	m := &mind{
		Cue: cue, script: theScript(), dice: rand.New(rand.NewPCG(cue.Seed, uint64(cue.Who))),
		facts: make(pairs, 0, 32), slots: make(pairs, 0, 12), room: world.MaxBubble,
	}
	m.takeStock()
	return m
}

func (m *mind) think() world.Turn {
	switch m.Kind {
	case world.CueTalk, world.CueScene:
		return m.talk()
	case world.CuePlan:
		return m.plan()
	case world.CueReach:
		return m.reach()
	case world.CueSeed:
		return m.seed()
	case world.CueReflect:
		return m.reflect()
	case world.CueInterview:
		return m.interview()
	}
	return m.raise().Turn
}

func (m *mind) percent(chance int) bool { return m.dice.IntN(100) < chance }

// whim returns a number from -spread to spread.
func (m *mind) whim(spread int) int { return m.dice.IntN(2*spread+1) - spread }
