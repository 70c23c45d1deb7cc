package tui

import (
	"image"
	"sort"

	"grokbox/palettes"
	"grokbox/tui/cut"
	"grokbox/tui/grid"
	"grokbox/tui/mosaic"
	"grokbox/tui/text"
	"grokbox/world"
)

// logRooms divides the log's room into a title, which only a held or narrowed one has, and its entries.
func (v *view) logRooms(room image.Rectangle) (title, entries image.Rectangle) {
	title = cut.Top(&room, int(flag(v.log.held() || v.log.query.Who != world.Nobody)))
	return title, room
}

func (v *view) addLog(t *tiles, room image.Rectangle) {
	ink, title := v.ink(palettes.Background), text.Line{text.Plain("Log").Bold()}
	if who := v.log.query.Who; who != world.Nobody {
		title = append(title, text.Dim(" of "), v.selectedName(widestName))
	}
	var note text.Line
	if v.log.held() {
		note = text.Line{text.In(palettes.Warn, "held"), text.Dim(" · end")}
	}
	top, room := v.logRooms(room)
	t.still(top, func(g grid.Grid) { ink.Rule(g, palettes.Border, title, note) })
	pane := v.log.pane(v.studio)
	if v.outline.cast > fewCards && !v.outline.away { // a small cast seldom has two talks, and so can share one log
		pane.heeded = v.selected
	}
	t.pane(room, pane)
}

// entriesPane is the log, at its live end or held at an entry.
type entriesPane struct {
	studio *Studio
	query  world.LogQuery
	window *window
	bottom world.ID
	heeded world.Key // whose talk comes before the director's
}

// live reports whether the pane is the whole log as it comes, which follows talks and fills lulls.
func (p entriesPane) live() bool { return p.window == nil && p.query == world.LogQuery{} }

func (p entriesPane) Stamp(snap *world.Snapshot) mosaic.Stamp {
	newest := int64(newestID(snap.Log))
	now := p.studio.lineupOf(snap)
	stamp := mosaic.Stamp{newest, mix(hash(string(snap.Source)), int64(snap.Tick.Day()), now.names)}
	if !p.live() {
		return stamp
	}
	for _, talk := range heeding(now.talks, p.heeded) {
		stamp[2] = mix(stamp[2], int64(talk.id))
	}
	if next, ok := coming(snap); ok && len(now.talks) == 0 {
		stamp[3] = mix(int64(next.Due), int64(next.Meeting.ID), int64(waitFor(next, snap)))
	}
	return stamp
}

func (p entriesPane) Paint(g grid.Grid, look palettes.Look, snap *world.Snapshot) {
	ink, entries, room := text.Ink{Look: look}, p.entries(snap), image.Pt(g.W, g.H)
	var lines []text.Line
	switch {
	case len(entries) == 0 && p.window == nil:
		lines = []text.Line{{text.Dim("Nothing yet.").Italic()}}
	case p.live():
		lines = p.follow(entries, room, snap)
	default:
		lines, _ = p.set(entries, room, snap)
	}
	ink.Clear(g)
	ink.Lines(g, lines)
}

// follow sets the live end. In a lull its last words are what comes next.
func (p entriesPane) follow(entries []world.Entry, room image.Point, snap *world.Snapshot) []text.Line {
	talks, lull := heeding(p.studio.lineupOf(snap).talks, p.heeded), text.Page{Width: room.X}
	if next, ok := coming(snap); ok && len(talks) == 0 {
		p.writeComing(&lull, next, snap)
	}
	last := lull.First(room.Y / 2)
	t := p.studio.transcript(entries, room.Sub(image.Pt(0, len(last))), snap)
	t.follow(talks)
	return append(t.lines(), last...)
}

// entries lists what may be in view, up to the last that is.
func (p entriesPane) entries(snap *world.Snapshot) []world.Entry {
	query := p.query
	switch {
	case p.window != nil && p.window.edition == snap.Edition:
		return p.window.entries[:p.window.through(p.bottom)]
	case p.window != nil: // it may hold words since struck
		query.Before = p.bottom + 1
	case query.Who == world.Nobody:
		return snap.Log
	}
	return matching(snap, query)
}

// set is the last of some entries, leaving none out, and how many of them fit whole.
func (p entriesPane) set(entries []world.Entry, room image.Point, snap *world.Snapshot) (lines []text.Line, shown int) {
	t := p.studio.transcript(entries, room, snap)
	t.fill(func(*item) bool { return true })
	return t.lines(), t.shown
}

// opening counts how many of the first entries fit in room, and is at least one.
func (p entriesPane) opening(entries []world.Entry, room image.Point, snap *world.Snapshot) int {
	return max(sort.Search(min(len(entries), 2*room.Y), func(last int) bool {
		_, shown := p.set(entries[:last+1], room, snap)
		return shown <= last
	}), 1)
}
