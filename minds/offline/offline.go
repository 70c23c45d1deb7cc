// Package offline is the mind that needs no model. It gets the same cue as a model and returns the same turn.
package offline

import (
	"fmt"

	"grokbox/world"
)

// Think answers a cue. The same cue always gets the same turn.
func Think(cue world.Cue) world.Turn {
	turn := world.Turn{Source: world.FromOffline, Thought: "It was on my mind."}
	latest := "Nothing has happened yet."
	if len(cue.Memories) > 0 {
		memory := cue.Memories[cue.Seed%uint64(len(cue.Memories))]
		latest, turn.Sources = memory.Text, []world.ID{memory.ID}
	}
	switch cue.Kind {
	case world.CuePlan:
	case world.CueReach:
		turn.Follow = cue.To
	case world.CueSeed:
		theme := world.Themes()[cue.Seed%uint64(len(world.Themes()))]
		turn.Subject = world.Subject{Topic: world.AboutRumor, Words: theme.Words, Place: theme.Place, Tag: theme.Key, Stance: world.For}
	default:
		turn.Say, turn.Move, turn.Feeling = latest, world.Claim, 1
		if belief, ok := cue.Belief(cue.Subject.ID); ok {
			turn.Say = fmt.Sprintf("I heard %s.", belief.Words)
			turn.Subject = world.Subject{Topic: world.AboutRumor, ID: belief.Rumor, Stance: belief.Stance()}
		}
	}
	return turn
}
