package tui

import (
	"cmp"
	"fmt"
	"strings"

	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/tui/mosaic"
	"grokbox/tui/text"
	"grokbox/world"
)

// doingPane is what a person is doing, its last thought and, if there is room, what it believes.
type doingPane struct{ who world.Key }

func (p doingPane) Stamp(snap *world.Snapshot) mosaic.Stamp {
	mind := &personOf(snap, p.who).Mind
	return mosaic.Stamp{doingStamp(&personOf(snap, p.who).Body, snap.Tick), hash(lastThought(mind)), hash(firmestBelief(mind))}
}

func (p doingPane) Paint(g grid.Grid, look palettes.Look, snap *world.Snapshot) {
	ink, page := text.Ink{Look: look}, text.Page{Width: g.W}
	page.Wrap(text.Plain(sentence(doing(snap, &personOf(snap, p.who).Body, snap.Tick))))
	mind := &personOf(snap, p.who).Mind
	page.Wrap(text.Dim(lastThought(mind)).Italic())
	if words := firmestBelief(mind); words != "" {
		page.HangWithin(g.H, text.Line{text.In(palettes.Rumor, "◆ ")}, text.In(palettes.Rumor, words))
	}
	ink.Clear(g)
	ink.Lines(g, page.First(g.H))
}

func lastThought(mind *world.Mind) string {
	if n := len(mind.Lines); n > 0 && mind.Lines[n-1].Tick >= mind.Thought.Tick {
		return cmp.Or(mind.Lines[n-1].Thought, mind.Thought.Text)
	}
	return mind.Thought.Text
}

func firmestBelief(mind *world.Mind) string {
	var firmest world.Belief
	for _, belief := range mind.Beliefs {
		if belief.Stance() == world.For && belief.Firmness > firmest.Firmness {
			firmest = belief
		}
	}
	return firmest.Words
}

// sentence gives a clause its capital and its full stop.
func sentence(clause string) string {
	for _, first := range clause {
		return fmt.Sprintf("%s%s.", strings.ToUpper(string(first)), strings.TrimSuffix(strings.TrimPrefix(clause, string(first)), "."))
	}
	return ""
}

// doing is a body's intent, except that nobody sleeps or eats while still on the way.
func doing(snap *world.Snapshot, body *world.Body, now world.Tick) string {
	if enRoute(body, now) {
		return "off to " + snap.Site(body.Place).Name
	}
	return body.Intent
}

func doingStamp(body *world.Body, now world.Tick) int64 {
	if enRoute(body, now) {
		return hash(string(body.Place))
	}
	return hash(body.Intent)
}

func enRoute(body *world.Body, now world.Tick) bool {
	switch body.Doing {
	case world.Sleeping, world.Resting, world.Eating, world.Gathering, world.Working:
		return body.Place != "" && body.Walk.Moving(now)
	default:
		return false
	}
}

// personOf returns one who is on stage or, since a screen can outlast their leaving, a blank in their name.
func personOf(snap *world.Snapshot, who world.Key) *world.Person {
	if p := snap.Person(who); p != nil {
		return p
	}
	return &world.Person{Profile: &world.Profile{Key: who, Number: 1, Name: snap.NameOf(who)}}
}
