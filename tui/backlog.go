package tui

import (
	"image"
	"slices"

	tea "charm.land/bubbletea/v2"

	"grokbox/tui/cut"
	"grokbox/world"
)

// windowReach is how many entries are read on each side of a viewer's place: a few screens.
const windowReach = 200

// backlog is a viewer's place in the log. However far back they go,
// it holds only a window of the entries around that place.
type backlog struct {
	query   world.LogQuery // which entries; only Who is set
	window  *window        // nil while the viewer is at the live end
	bottom  world.ID       // the last entry in view
	rewind  bool           // the viewer is on the way to the very first entry
	reading bool           // one question to History at a time
}

// window is a run of entries, in the order in which they read best. It is never changed, since panes paint from it.
type window struct {
	entries []world.Entry
	newest  world.ID
	edition int64
	first   bool // there is nothing before it
}

func newWindow(entries []world.Entry, edition int64, first bool) *window {
	return &window{untangled(entries), newestID(entries), edition, first}
}

// through counts the entries up to and including one, and is 0 if it is not there.
func (w *window) through(id world.ID) int {
	return 1 + slices.IndexFunc(w.entries, func(e world.Entry) bool { return e.ID == id })
}

// readMsg is History's answer.
type readMsg struct {
	asked  backlog
	window *window // nil if the reading failed
}

func (b *backlog) held() bool { return b.window != nil }

func (b *backlog) release() { b.window, b.bottom, b.rewind = nil, 0, false }

func (b *backlog) narrow(who world.Key) {
	b.release()
	b.query.Who = who
}

func (b *backlog) pane(studio *Studio) entriesPane {
	return entriesPane{studio: studio, query: b.query, window: b.window, bottom: b.bottom}
}

func (b *backlog) room(c *console) image.Point {
	_, room := c.logRooms(c.plan().log)
	return room.Size()
}

func (b *backlog) move(c *console, by motion) tea.Cmd {
	snap := c.studio.Snapshot()
	if !b.held() {
		entries := matching(snap, b.query)
		whole := len(snap.Log) == 0 || snap.Log[0].Beat == world.BeatOpened
		b.window = newWindow(entries, snap.Edition, whole)
		b.bottom = newestID(b.window.entries)
	}
	entries, room, pane := b.window.entries, b.room(c), b.pane(c.studio)
	end := b.window.through(b.bottom)
	_, shown := pane.set(entries[:end], room, snap)
	least := min(pane.opening(entries, room, snap), end)
	to := cut.Clamp(end+by.steps(shown, len(entries)), least, len(entries))
	wantsOlder := by.steps(1, 1) < 0 && to < windowReach/2 && !b.window.first
	atLiveEnd := to == len(entries) && b.window.newest >= newestID(matching(snap, b.query))
	if to == 0 || by.ends > 0 || atLiveEnd && !wantsOlder {
		b.release()
		return nil
	}
	b.bottom, b.rewind = entries[to-1].ID, by.ends < 0 && wantsOlder
	if wantsOlder || to == len(entries) {
		return b.reread(c)
	}
	return nil
}

// reread asks History for a window around the viewer's place.
func (b *backlog) reread(c *console) tea.Cmd {
	snap := c.studio.Snapshot()
	if b.bottom > snap.Last {
		b.release() // a replay has gone back to before it
	}
	if !b.held() || b.reading {
		return nil
	}
	b.reading = true
	ctx, studio, answer := c.ctx, c.studio, readMsg{asked: *b}
	older, newer, around := b.query, b.query, b.bottom
	if b.rewind {
		around = 1
	}
	older.Before, older.Limit = around+1, windowReach
	newer.After, newer.Before, newer.Limit = around, snap.Last+1, windowReach
	return func() tea.Msg {
		before, err := studio.Log(ctx, older)
		if err != nil {
			return answer
		}
		if since, err := studio.Log(ctx, newer); err == nil {
			answer.window = newWindow(slices.Concat(before, since), snap.Edition, len(before) < windowReach)
		}
		return answer
	}
}

func (b *backlog) receive(c *console, answer readMsg) tea.Cmd {
	b.reading = false
	switch snap := c.studio.Snapshot(); {
	case answer.window == nil:
		c.toast = "older entries cannot be read just now"
	case !b.held():
	case answer.asked.window != b.window, answer.asked.rewind != b.rewind, answer.window.edition != snap.Edition:
		return b.reread(c)
	case b.rewind && len(answer.window.entries) > 0:
		entries := answer.window.entries
		b.window, b.bottom, b.rewind = answer.window, entries[b.pane(c.studio).opening(entries, b.room(c), snap)-1].ID, false
	case answer.window.through(b.bottom) > 0:
		b.window = answer.window
	case answer.window.edition != b.window.edition: // the place is gone, as after a restore
		b.release()
	}
	return nil
}
