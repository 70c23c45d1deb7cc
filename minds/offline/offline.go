// Package offline is the mind that needs no model. It gets the same cue as a model and returns the
// same turn. Code decides what the person makes of things; every word comes from the pack's script.
package offline

import (
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"grokbox/world"
	"grokbox/world/pack"
)

// Mind thinks for everyone in one town. It is safe for concurrent use.
type Mind struct {
	pack *pack.Pack
	read func() *script
	town town

	hindsight atomic.Pointer[hindsight] // the last that was worked out
}

// builtinScripts holds a Mind's read for each built-in pack.
var builtinScripts sync.Map

// New reads a pack's script. Its error is one or more of [tomlfile.Problem]. A built-in script, which
// the tests have checked, is not read until somebody thinks, so that it does not hold up a start.
func New(p *pack.Pack) (*Mind, error) {
	if p.Builtin == "" {
		s, err := readScript(p)
		return &Mind{pack: p, read: func() *script { return s }, town: townOf(p)}, err
	}
	shared, _ := builtinScripts.LoadOrStore(p, sync.OnceValue(func() *script {
		s, err := readScript(p)
		if err != nil {
			panic(fmt.Sprintf("world/towns/%s: %v", p.Builtin, err)) // a broken build
		}
		debug.FreeOSMemory() // or a quiet town would keep the room that reading took, which is more than the script's
		return s
	}))
	read, _ := shared.(func() *script)
	return &Mind{pack: p, read: read, town: townOf(p)}, nil
}

// Think answers a cue. The same cue always gets the same turn.
func (o *Mind) Think(cue world.Cue) world.Turn {
	turn := o.moment(&cue).think()
	turn.Source = world.FromOffline
	return turn
}

// moment is one person at one moment: its cue, put in the terms that the script uses.
type moment struct {
	*Mind
	*world.Cue
	script          *script
	voice, listener voice
	dice            *rand.Rand
	facts           pairs  // what a line's conditions are checked against
	slots           pairs  // what its slots are filled from
	past            []bool // which of the script's facts of history hold
	room            int    // the longest line that will do
}

func (o *Mind) moment(cue *world.Cue) *moment {
	s := o.read()
	m := &moment{
		Mind: o, Cue: cue, script: s, dice: rand.New(rand.NewPCG(cue.Seed, uint64(cue.Self.Number))),
		facts: make(pairs, 0, 24), slots: make(pairs, 0, 12), room: world.MaxBubble,
		voice: s.voiceOf(cue.Who, cue.Self.Temperament, cue.Self.Roles),
	}
	m.listener = m.voiceOf(cue.To)
	m.lookBack()
	if m.takeStock(); s.general {
		m.introduce()
	}
	return m
}

func (m *moment) think() world.Turn {
	switch m.Kind {
	case world.CueTalk, world.CueScene:
		return m.talk()
	case world.CuePlan:
		return m.plan()
	case world.CueReach:
		return m.reach()
	case world.CueSeed:
		return m.seed()
	case world.CueChoose:
		return m.settle()
	case world.CueReflect:
		return m.reflect()
	case world.CueInterview, world.CueConverse:
		return m.interview()
	}
	return m.raise().Turn
}

func (m *moment) voiceOf(who world.Key) voice {
	other := m.Other(who)
	return m.script.voiceOf(who, other.Temperament, other.Roles)
}

func (m *moment) site(place world.Place) *world.Site { return m.pack.Map.Site(place) }

// about returns the others whom the person has in mind and who are on stage.
func (m *moment) about() []world.Contact {
	return world.Only(m.Others, func(other world.Contact) bool { return other.Here })
}

func (m *moment) percent(chance int) bool { return m.dice.IntN(100) < chance }

// whim returns a number from -spread to spread.
func (m *moment) whim(spread int) int { return m.dice.IntN(2*spread+1) - spread }
