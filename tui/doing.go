package tui

import (
	"cmp"
	"strings"
	"unicode"

	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/tui/mosaic"
	"grokbox/tui/text"
	"grokbox/world"
)

// doingPane is what a person is doing, their last thought and, if there is room, what they believe.
type doingPane struct{ subject }

func (p doingPane) Stamp(snap *world.Snapshot) mosaic.Stamp {
	who := p.in(snap)
	if who == nil {
		return mosaic.Stamp{}
	}
	return mosaic.Stamp{doingStamp(snap, &who.Body), hash(lastThought(&who.Mind)), hash(firmestBelief(&who.Mind)), p.studio.lineupOf(snap).names}
}

func (p doingPane) Paint(g grid.Grid, look palettes.Look, snap *world.Snapshot) {
	ink, page, who := text.Ink{Look: look}, text.Page{Width: g.W}, p.in(snap)
	if ink.Clear(g); who == nil {
		return
	}
	if snap.Person(who.Key) == nil {
		page.Wrap(text.Plain(lastSeen(p.filed)))
	} else {
		page.Wrap(text.Plain(sentence(doingWithin(snap, &who.Body, g.W))))
	}
	if thought := lastThought(&who.Mind); thought != "" && g.H-len(page.Lines) > 1 { // one row of it would be a stump
		page.Wrap(text.Dim(thought).Italic())
	}
	if words := firmestBelief(&who.Mind); words != "" {
		page.HangWithin(g.H, text.Line{text.In(palettes.Rumor, "◆ ")}, text.In(palettes.Rumor, words))
	}
	ink.Lines(g, page.First(g.H))
}

func lastThought(mind *world.Mind) string {
	if line := mind.LastLine(); line != nil && line.Tick >= mind.Thought.Tick {
		return cmp.Or(line.Thought, mind.Thought.Text)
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
	if clause == "" {
		return ""
	}
	return world.WithFirst(strings.TrimSuffix(clause, "."), unicode.ToUpper) + "."
}

// doing is a body's intent, except that nobody is said to be at a place while still on the way.
func doing(snap *world.Snapshot, body *world.Body) string {
	switch {
	case body.Thinking != 0 && snap.Setting.Language != "":
		return "… " + body.Intent
	case body.Thinking != 0:
		return "thinking"
	case !enRoute(snap, body):
		return body.Intent
	case snap.Setting.Language != "":
		return "→ " + snap.Site(body.Place).Name
	}
	return "off to " + snap.Site(body.Place).Name
}

// doingWithin is doing with a long name cut short, if it would not fit on one line.
func doingWithin(snap *world.Snapshot, body *world.Body, cols int) string {
	words := doing(snap, body)
	if over := grid.Width(words) - cols; over > 0 && body.With != world.Nobody {
		name := snap.NameOf(body.With)
		return strings.Replace(words, name, text.Short(name, max(grid.Width(name)-over, widestName), snap.Stage), 1)
	}
	return words
}

func doingStamp(snap *world.Snapshot, body *world.Body) int64 {
	if body.Thinking != 0 {
		return hash("…" + body.Intent)
	}
	if enRoute(snap, body) {
		return hash(string(body.Place))
	}
	return hash(body.Intent)
}

// enRoute tells a walk to a place from pottering about in it.
func enRoute(snap *world.Snapshot, body *world.Body) bool {
	switch body.Doing {
	case world.Patrol, world.Following, world.Seeking, world.Talking: // whose intents name no place to be
		return false
	default:
	}
	if body.Place == "" || !body.Walk.Moving(snap.Tick) {
		return false
	}
	atlas, tile := snap.Setting.Map, body.Walk.Tile(snap.Tick)
	site := atlas.Site(body.Place)
	within := site.Holds(tile) && site != &atlas.Sites[len(atlas.Sites)-1] && (site.Indoors || atlas.RoomAt(tile) == atlas.RoomAt(body.Walk.End()))
	return body.Doing == world.Sleeping || !within && atlas.SiteAt(tile) != site
}
