package tui

import (
	"image"
	"slices"

	tea "charm.land/bubbletea/v2"

	"grokbox/world"
)

// motion is a scroll, negative for up. At most one field is set.
type motion struct{ lines, pages, ends int }

var motions = map[string]motion{
	"up": {lines: -1}, "k": {lines: -1}, "down": {lines: 1}, "j": {lines: 1},
	"pgup": {pages: -1}, "pgdown": {pages: 1},
	"home": {ends: -1}, "g": {ends: -1}, "end": {ends: 1}, "G": {ends: 1},
}

// steps is how far the motion goes through a total of which page are in view.
func (m motion) steps(page, total int) int { return m.lines + m.pages*max(page-1, 1) + m.ends*total }

func (c *console) scrollByKey(pressed string) tea.Cmd { return c.move(motions[pressed]) }

// move scrolls the open sheet, or else the log.
func (c *console) move(by motion) tea.Cmd {
	switch {
	case c.adminOpen():
	case c.sheet == noSheet:
		return c.log.move(c, by)
	case c.sheet == chronicleSheet:
		return c.chronicle.move(c, by)
	default:
		_, room := c.sheetRooms(c.plan().sheet)
		total := len(c.pagePane().lines(room.Dx(), c.stage.Snapshot()))
		most := total - room.Dy()
		c.scroll = clamp(min(c.scroll, most)+by.steps(room.Dy(), total), 0, most)
	}
	return nil
}

// windowReach is how many entries are read on each side of a viewer's place: a few screens.
const windowReach = 200

// backlog is a viewer's place in the log or the chronicle. However far back
// they go, it holds only a window of the entries around that place.
type backlog struct {
	query   world.LogQuery // which entries; only Who and Chronicle are set
	window  *window        // nil while the viewer is at the live end
	bottom  world.ID       // the last entry in view
	reading bool           // one question to History at a time
}

// window is a run of entries. It is never changed, since panes paint from it.
type window struct {
	entries []world.Entry
	edition int64
	first   bool // there is nothing before it
}

// readMsg is History's answer.
type readMsg struct {
	into   *backlog
	asked  backlog
	window *window // nil if the reading failed
}

func (b *backlog) held() bool { return b.window != nil }

func (b *backlog) release() { b.window, b.bottom = nil, 0 }

func (b *backlog) narrow(bot world.Bot) {
	b.release()
	b.query.Who = bot
}

func (b *backlog) pane() entriesPane { return entriesPane{b.query, b.window, b.bottom} }

func (b *backlog) room(c *console) image.Point {
	if b.query.Chronicle {
		_, room := c.sheetRooms(c.plan().sheet)
		return room.Size()
	}
	return c.plan().log.Size().Sub(logMargin)
}

func (b *backlog) move(c *console, by motion) tea.Cmd {
	snap, room := c.stage.Snapshot(), b.room(c)
	if !b.held() {
		entries := matching(snap, b.query)
		b.window, b.bottom = &window{entries: entries, edition: snap.Edition}, newestID(entries)
	}
	entries := b.window.entries
	end := upTo(entries, b.bottom)
	shown := b.pane().filling(entries[:end], room, snap)
	least := min(b.pane().opening(entries, room, snap), end)
	to := clamp(end+by.steps(shown, len(entries)), least, len(entries))
	if to == 0 || by.ends > 0 || to == len(entries) && newestID(entries) >= newestID(matching(snap, b.query)) {
		b.release()
		return nil
	}
	b.bottom = entries[to-1].ID
	if to < windowReach/2 && !b.window.first || to == len(entries) {
		return b.reread(c)
	}
	return nil
}

// reread asks History for a window around the viewer's place.
func (b *backlog) reread(c *console) tea.Cmd {
	snap := c.stage.Snapshot()
	if b.bottom > snap.Last {
		b.release() // a replay has gone back to before it
	}
	if !b.held() || b.reading {
		return nil
	}
	b.reading = true
	ctx, stage, answer := c.ctx, c.stage, readMsg{into: b, asked: *b}
	older, newer := b.query, b.query
	older.Before, older.Limit = b.bottom+1, windowReach
	newer.After, newer.Before, newer.Limit = b.bottom, snap.Last+1, windowReach
	return func() tea.Msg {
		before, err := stage.Log(ctx, older)
		if err != nil {
			return answer
		}
		if since, err := stage.Log(ctx, newer); err == nil {
			answer.window = &window{slices.Concat(before, since), snap.Edition, len(before) < windowReach}
		}
		return answer
	}
}

func (b *backlog) receive(c *console, answer readMsg) tea.Cmd {
	b.reading = false
	switch {
	case answer.window == nil:
		c.toast = "older entries cannot be read just now"
	case !b.held():
	case answer.asked.window != b.window || answer.window.edition != c.stage.Snapshot().Edition:
		return b.reread(c)
	case upTo(answer.window.entries, b.bottom) > 0:
		b.window = answer.window
	}
	return nil
}
