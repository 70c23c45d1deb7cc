package tui

import (
	"fmt"
	"image"

	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/tui/mosaic"
	"grokbox/tui/text"
	"grokbox/world"
)

// rosterPane names those on stage who have no card.
type rosterPane struct {
	studio *Studio
	carded int       // how many of the lineup have one,
	but    world.Key // and who else does
	paper  palettes.Role
}

// label is a span in its place, and whose name it is.
type label struct {
	text.Span
	at  image.Rectangle
	who world.Key
}

func (p rosterPane) people(snap *world.Snapshot, each func(*world.Person)) {
	skip, people := p.carded, snap.Stage
	if skip > 0 {
		people = p.studio.lineupOf(snap).people
	}
	for _, who := range people {
		if who.Key == p.but {
			continue
		}
		if skip--; skip < 0 {
			each(who)
		}
	}
}

func (p rosterPane) Stamp(snap *world.Snapshot) mosaic.Stamp {
	var sum int64
	p.people(snap, func(who *world.Person) { sum = mix(sum, int64(who.Number), flag(who.Body.Doing == world.Sleeping)) })
	return mosaic.Stamp{sum, p.studio.lineupOf(snap).names}
}

func (p rosterPane) Paint(g grid.Grid, look palettes.Look, snap *world.Snapshot) {
	ink := text.Ink{Look: look, Paper: p.paper}
	ink.Clear(g)
	for _, l := range p.set(image.Pt(g.W, g.H), snap) {
		ink.Write(g, l.at.Min.X, l.at.Min.Y, text.Line{l.Span})
	}
}

// set places a count and then as many names as fit. If some do not, it ends with the key that lists all.
func (p rosterPane) set(room image.Point, snap *world.Snapshot) (labels []label) {
	var people []*world.Person
	p.people(snap, func(who *world.Person) { people = append(people, who) })
	var at image.Point
	place := func(span text.Span, who world.Key, keep int) bool {
		width := grid.Width(span.Text)
		if at.X > 0 && at.X+width > room.X && at.Y < room.Y-1 {
			at = image.Pt(0, at.Y+1)
		}
		if at.Y >= room.Y-1 && at.X+width+keep > room.X {
			return false
		}
		labels, at.X = append(labels, label{span, image.Rect(at.X, at.Y, at.X+width, at.Y+1), who}), at.X+width+1
		return true
	}
	if p.carded > 0 && len(people) > 0 {
		place(text.Dim(fmt.Sprintf("%d more:", len(people))), world.Nobody, 0)
	}
	more := text.In(palettes.Accent, "/ all")
	for i, who := range people {
		name, keep := text.ShortName(snap.State, who.Key, widestName), 0
		if name.Attr = 0; who.Body.Doing == world.Sleeping {
			name.Role = palettes.Dim
		}
		if i < len(people)-1 {
			name.Text, keep = name.Text+",", 1+len(more.Text)
		}
		if !place(name, who.Key, keep) {
			place(more, world.Nobody, 0)
			break
		}
	}
	return labels
}
