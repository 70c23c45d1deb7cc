package tui

import (
	"fmt"
	"image"
	"iter"
	"slices"
	"strings"

	"grokbox/palettes"
	"grokbox/tui/cut"
	"grokbox/tui/grid"
	"grokbox/tui/mosaic"
	"grokbox/tui/text"
	"grokbox/world"
)

// wideLog is the width from which entries hang under their speaker's name.
const wideLog = 56

// logMargin is what the log's rule and margins take of its room.
var logMargin = image.Pt(2, 1)

func (v *view) addLog(t *tiles, room image.Rectangle) {
	ink, title := v.ink(palettes.Background), text.Line{text.Plain("Log").Bold()}
	if who := v.log.query.Who; who != world.Nobody {
		title = append(title, text.Dim(" of "), text.Name(v.stage.Snapshot().State, who))
	}
	var note text.Line
	if v.log.held() {
		note = text.Line{text.In(palettes.Warn, "held"), text.Dim(" · end")}
	}
	t.still(cut.Top(&room, logMargin.Y), func(g grid.Grid) { ink.Rule(g, palettes.Border, title, note) })
	t.pane(cut.Inset(room, logMargin.X/2, 0), v.log.pane())
}

// entriesPane is the log or the chronicle, at its live end or held at an entry.
type entriesPane struct {
	query  world.LogQuery
	window *window
	bottom world.ID
}

func (p entriesPane) Stamp(snap *world.Snapshot) mosaic.Stamp {
	return mosaic.Stamp{int64(newestID(tail(snap, p.query))), hash(string(snap.Source))}
}

func (p entriesPane) Paint(g grid.Grid, look palettes.Look, snap *world.Snapshot) {
	ink := text.Ink{Look: look}
	ink.Clear(g)
	entries := p.entries(snap)
	if len(entries) == 0 && p.window == nil {
		ink.Write(g, 0, 0, text.Line{text.Dim("Nothing yet.").Italic()})
	}
	var lines []text.Line
	for i := len(entries) - 1; i >= 0 && len(lines) < g.H; i-- {
		lines = append(p.set(entries, i, g.W, snap), lines...)
	}
	ink.Lines(g, lines[max(len(lines)-g.H, 0):])
}

// entries lists what may be in view, up to the last that is.
func (p entriesPane) entries(snap *world.Snapshot) []world.Entry {
	query := p.query
	switch {
	case p.window != nil && p.window.edition == snap.Edition:
		return p.window.entries[:upTo(p.window.entries, p.bottom)]
	case p.window != nil: // it may hold words since struck
		query.Before = p.bottom + 1
	case query.Who == world.Nobody:
		return tail(snap, query)
	}
	return matching(snap, query)
}

// filling counts how many of the last entries fit whole in room.
func (p entriesPane) filling(entries []world.Entry, room image.Point, snap *world.Snapshot) int {
	return p.fitting(slices.Backward(entries), entries, room, snap)
}

// opening counts how many of the first entries do, and is at least one.
func (p entriesPane) opening(entries []world.Entry, room image.Point, snap *world.Snapshot) int {
	return max(p.fitting(slices.All(entries), entries, room, snap), 1)
}

func (p entriesPane) fitting(order iter.Seq2[int, world.Entry], entries []world.Entry, room image.Point, snap *world.Snapshot) (n int) {
	for i := range order {
		if room.Y -= len(p.set(entries, i, room.X, snap)); room.Y < 0 {
			break
		}
		n++
	}
	return n
}

// set is the lines of entries[i], under the day's heading if it is that day's first.
func (p entriesPane) set(entries []world.Entry, i, width int, snap *world.Snapshot) []text.Line {
	e, page := &entries[i], text.Page{Width: width}
	if day := e.Tick.Day(); i == 0 || entries[i-1].Tick.Day() != day {
		label := fmt.Sprintf("Day %d ", day)
		page.Add(text.In(palettes.Accent, label), text.In(palettes.Border, strings.Repeat("─", max(width-len(label), 0))))
	}
	lead := text.Line{text.Dim(e.Tick.Clock() + " ")}
	if p.query.Chronicle {
		page.Hang(lead, text.In(beatRole(e.Beat), e.Text))
		return page.Lines
	}
	if i+1 < len(entries) && oneTelling(e, &entries[i+1]) {
		return page.Lines // the last hearer's row speaks for them all
	}
	who, words := spans(snap, e)
	words.Text += oddSource(e.Source, snap) + otherHearers(entries[:i], e)
	if lead = append(lead, who...); width >= wideLog {
		page.Hang(append(lead, text.Plain(text.Spaces(len("00:00 * ")+nameCols-lead.Width()))), words)
		return page.Lines
	}
	if e.Kind == world.KindSay && e.Rumor == 0 {
		lead = append(lead, text.Dim(":")) // or the name runs into words of its own colour
	}
	page.Flow(append(lead, text.Plain(" ")), indent(2), words)
	return page.Lines
}

// beatRole lets the eye pick one thread out of the chronicle, and pass over the ups and downs of bonds.
func beatRole(beat world.Beat) palettes.Role {
	switch beat {
	case world.BeatEveryone, world.BeatRumorDied, world.BeatVigil, world.BeatRitual, world.BeatRitualEnded:
		return palettes.Rumor
	case world.BeatName, world.BeatNameSettled, world.BeatNameDropped:
		return palettes.Good
	case world.BeatRung, world.BeatMissed:
		return palettes.Dim
	default:
		return palettes.Text
	}
}

// oddSource names the kind of mind behind a line, unless it is the kind that the header names.
func oddSource(source world.Source, snap *world.Snapshot) string {
	if source == "" || source == snap.Source {
		return ""
	}
	return " (" + string(source) + ")"
}

// spans is who an entry is from, with a mark for its kind, and its words.
func spans(snap *world.Snapshot, e *world.Entry) (who text.Line, words text.Span) {
	rumor := text.In(palettes.Rumor, "◆")
	switch {
	case e.Kind == world.KindSay && e.Rumor != 0:
		return text.Line{text.Name(snap.State, e.Who), text.Plain(" "), rumor}, text.In(text.RoleOf(snap.State, e.Who), e.Text)
	case e.Kind == world.KindSay:
		return text.Line{text.Name(snap.State, e.Who)}, text.In(text.RoleOf(snap.State, e.Who), e.Text)
	case e.Kind == world.KindReflect:
		return text.Line{text.Name(snap.State, e.Who), text.Dim(" ○")}, text.Plain(e.Text).Italic()
	case e.Kind == world.KindTell:
		return text.Line{text.In(palettes.Rumor, "rumor "), rumor}, text.In(palettes.Rumor, e.Text)
	case e.Kind == world.KindStory:
		return text.Line{text.In(palettes.Accent, "story ►")}, text.Plain(e.Text)
	}
	return text.Line{text.Dim("·")}, text.Dim(e.Text)
}
