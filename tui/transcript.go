package tui

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"grokbox/palettes"
	"grokbox/tui/text"
	"grokbox/world"
)

const (
	// wideLog is the width from which words hang beside their speaker's name.
	wideLog = 60
	// A talk needs about this many cells to be followed: a heading and a few lines.
	talkCells = 260
	// A turning point keeps its row for a while however much is said, and speech outranks a newer notice
	// for longer. Both are counted back from the newest entry, so a still log stays still.
	newsLasts   world.Tick = 80
	speechLasts            = 3 * world.TicksPerHour
	// asideShare is the part of a live log that may go to what is not a talk while one is on.
	asideShare = 5
)

// transcript sets the log: each talk in one piece under a heading, with everything else between.
type transcript struct {
	snap   *world.Snapshot
	lineup *lineup
	width  int
	rows   int // still free
	items  []item

	passages []*passage
	shown    int  // entries
	full     bool // something did not fit
	hidden   int  // talks that are going on and left out
}

type setItem struct {
	item
	lines []text.Line
}

func (s *Studio) transcript(entries []world.Entry, room image.Point, snap *world.Snapshot) *transcript {
	const slack = 60 // for what is folded or left out, and the start of a talk that is in view
	return &transcript{snap: snap, lineup: s.lineupOf(snap), width: room.X, rows: room.Y, items: fold(world.Newest(entries, room.Y+slack))}
}

// fill takes the newest items that are wanted, until one does not fit.
func (t *transcript) fill(wanted func(*item) bool) {
	for i := len(t.items) - 1; i >= 0 && !t.full; i-- {
		if it := &t.items[i]; !it.taken && wanted(it) {
			t.take(it)
		}
	}
}

// follow fills the live end. Speech comes first: that of as many talks as can be read at once, and
// then what there is room for, with few notices.
func (t *transcript) follow(talks []talk) {
	most := max(t.rows*min(t.width, wideLog)/talkCells, 1)
	among := func(talks []talk, id world.ID) bool {
		return slices.ContainsFunc(talks, func(t talk) bool { return t.id == id })
	}
	followed, others := talks[:min(most, len(talks))], talks[min(most, len(talks)):]
	newest := t.items[len(t.items)-1]
	notes, asides := t.rows/textRows, t.rows
	if len(talks) > 0 {
		asides /= asideShare
	}
	t.fill(func(it *item) bool {
		return among(followed, it.talk) && it.Kind != world.KindNote || it.Kind == world.KindStory && it.Tick > newest.Tick-newsLasts
	})
	t.fill(func(it *item) bool {
		switch {
		case among(others, it.talk) || it.Tick < newest.Tick-speechLasts:
			return false
		case it.Kind == world.KindNote:
			notes--
			return notes >= 0 || len(talks) == 0 && it.Entry == newest.Entry
		case it.talk == 0 && it.Kind != world.KindStory:
			asides--
			return asides >= 0
		}
		return true
	})
	t.fill(func(it *item) bool { return !among(others, it.talk) })
	for i, talk := range followed {
		if p, ok := t.passageOf(talk.id); ok {
			p.heed = len(followed) - i
		}
	}
	t.hidden = len(others)
}

func (t *transcript) passageOf(talk world.ID) (*passage, bool) {
	return world.Find(t.passages, func(p *passage) bool { return talk != 0 && p.talk == talk })
}

func (t *transcript) take(it *item) {
	page := t.shared(it)
	in, known := t.passageOf(it.talk)
	room := t.rows - int(flag(!known && it.talk != 0)) // a heading
	if t.full = len(page.Lines) > room; t.full && (len(t.passages) > 0 || room < 1) {
		return
	}
	if !known {
		in = &passage{talk: it.talk}
		t.passages = append(t.passages, in)
	}
	at, _ := slices.BinarySearchFunc(in.items, it.place, func(s setItem, place int) int { return s.place - place })
	in.items = slices.Insert(in.items, at, setItem{*it, page.First(room)})
	it.taken, t.rows, t.shown = true, max(room-len(page.Lines), 0), t.shown+it.entries
}

// lines is what has been taken, in order but for the talks that go on. Those come last and, once the
// room is full, stand on its bottom, so that a reader always finds the next line in one place.
func (t *transcript) lines() (lines []text.Line) {
	slices.SortFunc(t.passages, func(a, b *passage) int { return cmp.Or(a.heed-b.heed, a.items[0].place-b.items[0].place) })
	if t.full {
		lines = make([]text.Line, t.rows)
	}
	for i, p := range t.passages {
		if p.talk != 0 {
			lines = append(lines, t.heading(p, i == len(t.passages)-1))
		}
		for _, it := range p.items {
			lines = append(lines, it.lines...)
		}
	}
	return lines
}

// heading says where a talk is, who is in it and when. Its corner is open if the beginning is out of view.
func (t *transcript) heading(p *passage, last bool) text.Line {
	var members world.Group
	var names []string
	var place world.Place
	top := p.items[0]
	for _, it := range t.items {
		if it.Talk != p.talk {
			continue
		}
		if len(members) == 0 {
			place = it.Place
		}
		for _, who := range []world.Key{it.Who, it.To} {
			if who != world.Nobody && !members.Has(who) {
				members, names = members.With(who), append(names, t.name(it.Entry, who).Text)
			}
		}
	}
	corner, when := "├", top.Tick.Clock()
	if top.Opens {
		corner = "╭"
	}
	if top.Tick.Day() != t.snap.Tick.Day() {
		when = dayAndClock(top.Tick)
	}
	if last && t.hidden > 0 {
		when = counted(t.hidden, "more talk")
	}
	where := text.In(palettes.Accent, " "+t.snap.Site(place).At)
	people := text.Dim(" · " + strings.Join(names, ", "))
	room := t.width - len("+   ") - len(when)
	caption := text.Fitting(room, text.Line{where, people}, text.Line{text.In(where.Role, text.Clip(where.Text, room))})
	rule := " " + strings.Repeat("─", max(room-caption.Width(), 0))
	return text.Join(text.Line{text.In(palettes.Border, corner)}, caption, text.Line{text.In(palettes.Border, rule), text.Dim(" " + when)})
}

// name is that of an entry's speaker or listener, as it was at the time.
func (t *transcript) name(e *world.Entry, who world.Key) text.Span {
	name := e.Name
	if who != e.Who {
		name = e.ToName
	}
	return text.In(text.RoleOf(t.snap.State, who), t.short(name))
}

func (t *transcript) short(name string) string {
	return text.Short(name, min(widestName, t.width/3), t.snap.Stage)
}

func (t *transcript) shared(it *item) *text.Page {
	type key struct {
		id, talk       world.ID
		entries, width int
	}
	as := key{it.ID, it.talk, it.entries, t.width}
	page, known := t.lineup.set.Load(as)
	if !known {
		page, _ = t.lineup.set.LoadOrStore(as, new(t.set(it)))
	}
	return page.(*text.Page)
}

// set keeps colour for names and marks, so that the words are easy on the eye.
func (t *transcript) set(it *item) text.Page {
	page, lead := text.Page{Width: t.width}, text.Join(indent(1), clock(it.Tick))
	rest := indent(3)
	if it.talk != 0 {
		lead = text.Line{text.In(palettes.Border, "│")}
		rest = text.Join(lead, indent(2))
		if t.width >= wideLog {
			lead = append(lead, text.Plain(" "))
		}
	}
	words := text.Line{text.Plain(it.Text + oddSource(it.Source, t.snap))}
	switch it.Kind {
	case world.KindSay:
		if lead = append(lead, t.name(it.Entry, it.Who).Bold()); it.To != world.Nobody {
			lead = append(lead, text.Dim(" › "), t.name(it.Entry, it.To))
		}
		lead, words = append(lead, text.Dim(":")), append(words, t.reach(it)...)
	case world.KindReflect:
		lead, words[0] = append(lead, t.name(it.Entry, it.Who).Bold(), text.Dim(" ○")), words[0].Italic()
	case world.KindTell:
		lead, words[0].Role = append(lead, text.In(palettes.Rumor, "◆")), palettes.Rumor
		if it.entries > 1 {
			words = append(words, t.reach(it)...)
		}
	case world.KindStory:
		lead, words[0] = append(lead, text.In(palettes.Accent, "►")), words[0].Bold()
	default:
		lead, words[0].Role = append(lead, text.Dim("·")), palettes.Dim
	}
	if lead = append(lead, text.Plain(" ")); t.width >= wideLog && lead.Width() <= t.width/4 {
		rest = text.Join(rest, indent(lead.Width()-rest.Width()))
	}
	page.Flow(lead, rest, words...)
	return page
}

// reach marks a line that carries a rumor, and says who has it now.
func (t *transcript) reach(it *item) text.Line {
	const mostNamed = 3
	var whom string
	switch n := len(it.hearers); {
	case it.Rumor == 0:
		return nil
	case it.everyone:
		whom = "\u00a0now all have heard"
	case n > mostNamed:
		whom = fmt.Sprintf("\u00a0reaches %d more", n)
	case n > 0:
		whom = "\u00a0reaches " + listed(world.Mapped(it.hearers, t.short))
	}
	return text.Line{text.In(palettes.Rumor, " ◆"+whom)}
}
