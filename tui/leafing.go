package tui

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"grokbox/tui/cut"
	"grokbox/tui/text"
	"grokbox/world"
)

const (
	// leafReach is how many entries are read on each side of the chosen one.
	leafReach = 100
	// leastMajors is how many major events a town needs before its chronicle opens on them alone.
	leastMajors = 3
)

// chronicle is a viewer's way through the town's history.
type chronicle struct {
	place
	day     int  // to go to, once it is read
	reading bool // one question to History at a time
	failed  bool // nothing more is asked until the viewer does something
}

// place is all that the chronicle's pane shows of it.
type place struct {
	listing
	leaf   *leaf
	chosen world.ID // 0 for the newest
	prompt prompt
	typed  string
	notice string
}

// listing is which entries are listed.
type listing struct {
	all   bool
	words string
}

func (l listing) query() world.LogQuery {
	return world.LogQuery{Chronicle: true, Major: !l.all, Words: l.words, Limit: leafReach}
}

// leaf is a run of a listing's entries. It is never changed, since panes paint from it.
type leaf struct {
	of          listing
	edition     int64
	entries     []world.Entry
	first, last bool // there was nothing before it, or after it
}

// prompt is what a viewer is typing.
type prompt string

const (
	noPrompt     prompt = ""
	searchPrompt prompt = "Search for: "
	dayPrompt    prompt = "Go to day: "
)

var promptKeys = []action{
	{bind("enter", "go", "enter"), "go", simply(func(c *console) { c.chronicle.submit(c.studio.Snapshot()) })},
	{bind("esc", "cancel", "esc"), "cancel", simply(func(c *console) { c.chronicle.prompt = noPrompt })},
	redrawKey,
}

func (v *view) chronicleKeys() []action {
	other := "all"
	if v.chronicle.all {
		other = "major"
	}
	keys := []action{helpKey, closeKey}
	if v.studio.options.Recordings != nil {
		keys = append(keys, action{bind("enter", "replay that moment", "enter"), "replay", simply((*console).replayChosen)})
	}
	return append(keys, []action{
		{bind("a", "all entries, or the major", "a"), other, simply(func(c *console) { c.chronicle.toggleAll() })},
		{bind("/", "search the chronicle", "/"), "search", simply(func(c *console) { c.chronicle.ask(searchPrompt, "") })},
		{bind("1-9", "type a day to go to", strings.Split("123456789", "")...), "day", func(c *console, digit string) tea.Cmd {
			c.chronicle.ask(dayPrompt, digit)
			return nil
		}},
		{bind("← →", "the day before, or after", "left", "right"), "days", func(c *console, pressed string) tea.Cmd {
			c.chronicle.stepDay(pressed == "left", c.studio.Snapshot())
			return nil
		}},
		quitKey, scrollKey.unhinted(),
	}...)
}

func (v *view) prompting() bool {
	return v.panel == chroniclePanel && v.chronicle.prompt != noPrompt && v.overlay == noOverlay && !v.admin.Open()
}

func (c chronicle) reopened(snap *world.Snapshot) chronicle {
	return chronicle{place: place{listing: listing{all: len(snap.Majors) < leastMajors}}, reading: c.reading}
}

// live reports whether the snapshot's own entries are shown, as they come.
func (p place) live() bool { return p.leaf == nil && p.chosen == 0 && p.words == "" }

// entries returns those at hand, and the place of the chosen one or of the nearest before it.
func (p place) entries(snap *world.Snapshot) (entries []world.Entry, at int) {
	switch tail := snap.Tail(p.query()); {
	case p.leaf != nil && p.leaf.edition == snap.Edition: // any other may hold words since struck
		entries = p.leaf.entries
	case p.live(), p.words == "" && upTo(tail, p.chosen) > 0:
		entries = tail
	}
	if p.chosen == 0 {
		return entries, len(entries) - 1
	}
	return entries, max(upTo(entries, p.chosen)-1, 0)
}

// choose goes to an entry that is at hand, and holds on to those around it.
func (c *chronicle) choose(id world.ID, snap *world.Snapshot) {
	if c.live() {
		c.leaf = &leaf{of: c.listing, edition: snap.Edition, entries: snap.Tail(c.query()), last: true}
	}
	c.chosen, c.notice, c.failed = id, "", false
}

// leap goes to an entry that has yet to be read, or with 0 to the newest.
func (c *chronicle) leap(id world.ID) {
	c.leaf, c.chosen, c.day, c.notice, c.failed = nil, id, 0, "", false
}

func (c *chronicle) move(by motion, room image.Point, snap *world.Snapshot) {
	entries, at := c.entries(snap)
	_, owners, _ := chroniclePane{place: c.place}.inView(room, snap)
	to := at + by.steps(len(slices.Compact(world.Only(owners, func(id world.ID) bool { return id != 0 }))), 0)
	switch {
	case by.ends < 0:
		c.leap(1)
	case by.ends > 0, to >= len(entries) && (c.live() || c.leaf != nil && c.leaf.last && c.words == ""):
		c.leap(0)
	case len(entries) > 0:
		c.choose(entries[cut.Clamp(to, 0, len(entries)-1)].ID, snap)
	}
}

// stepDay goes to the first entry of the nearest other day that has one.
func (c *chronicle) stepDay(back bool, snap *world.Snapshot) {
	entries, at := c.entries(snap)
	if len(entries) == 0 {
		return
	}
	firstFrom := func(day int) int { return slices.IndexFunc(entries, func(e world.Entry) bool { return e.Day >= day }) }
	to := firstFrom(entries[at].Day + 1)
	if back {
		to = firstFrom(entries[max(firstFrom(entries[at].Day)-1, 0)].Day)
	} else if to < 0 {
		to = len(entries) - 1
	}
	c.choose(entries[to].ID, snap)
}

func (c *chronicle) toggleAll() {
	c.all = !c.all
	c.leap(c.chosen)
}

func (c *chronicle) ask(p prompt, typed string) { c.prompt, c.typed, c.notice = p, typed, "" }

func (c *chronicle) typeInto(key, characters string) {
	c.typed = strings.TrimLeft(text.Typed(c.typed, key, characters, world.MaxSearch), " ")
}

// submit looks through all entries, since few days or words have a major one.
func (c *chronicle) submit(snap *world.Snapshot) {
	asked, typed := c.prompt, strings.TrimSpace(c.typed)
	c.prompt = noPrompt
	switch day, err := strconv.Atoi(typed); {
	case typed == "":
	case asked == searchPrompt && world.Keywords(typed) == nil:
		c.notice = "A search needs a letter or a digit."
	case asked == searchPrompt:
		c.listing = listing{all: true, words: typed}
		c.leap(0)
	case err != nil || day < 1 || day > snap.Tick.Day():
		c.notice = fmt.Sprintf("The days run from 1 to %d.", snap.Tick.Day())
	default:
		c.listing = listing{all: true}
		c.leap(snap.Last)
		c.day = day
	}
}

func (c *console) clickChronicle(at, room image.Point) {
	snap := c.studio.Snapshot()
	_, owners, chosen := chroniclePane{place: c.chronicle.place}.inView(room, snap)
	switch row := at.Y - chronicleChrome; {
	case row < 0:
		c.chronicle.toggleAll()
	case row >= len(owners) || owners[row] == 0:
	case owners[row] == chosen && c.studio.options.Recordings != nil:
		c.replayChosen()
	default:
		c.chronicle.choose(owners[row], snap)
	}
}

// leafMsg is History's answer. It has no leaf if the reading failed.
type leafMsg struct {
	asked  chronicle
	leaf   *leaf
	chosen world.ID // the first entry from the day that was asked for
}

// keepChronicle reads the entries around the viewer's place, when they are not at hand or soon will not be.
func (c *console) keepChronicle(snap *world.Snapshot) tea.Cmd {
	ch := &c.chronicle
	if ch.leaf != nil && (ch.leaf.of != ch.listing || ch.leaf.edition != snap.Edition) {
		ch.leaf = nil
	}
	const margin = leafReach / 4
	entries, at := ch.entries(snap)
	atHand := ch.live() && len(entries) > 0 ||
		ch.leaf != nil && (ch.leaf.first || at >= margin) && (ch.leaf.last || at < len(entries)-margin)
	if c.panel != chroniclePanel || atHand || ch.reading || ch.failed {
		return nil
	}
	ch.reading = true
	ctx, studio, asked := c.ctx, c.studio, *ch
	return func() tea.Msg {
		read, chosen, err := studio.readLeaf(ctx, asked, snap)
		if err != nil {
			return leafMsg{asked: asked}
		}
		return leafMsg{asked, read, chosen}
	}
}

func (s *Studio) readLeaf(ctx context.Context, c chronicle, snap *world.Snapshot) (_ *leaf, chosen world.ID, err error) {
	read := func(query world.LogQuery) ([]world.Entry, error) {
		if entries, whole := snap.Answer(query); whole {
			return entries, nil
		}
		return s.Log(ctx, query)
	}
	older, newer := c.query(), c.query()
	older.Before, newer.Before, newer.After = snap.Last+1, snap.Last+1, c.chosen
	if c.day > 0 {
		newer.After, newer.FromDay = 1, c.day
	}
	var since []world.Entry
	if newer.After > 0 {
		if since, err = read(newer); err != nil {
			return nil, 0, err
		}
	}
	if len(since) > 0 {
		older.Before, chosen = since[0].ID, since[0].ID
	}
	before, err := read(older)
	return &leaf{c.listing, snap.Edition, slices.Concat(before, since), len(before) < leafReach, len(since) < leafReach}, chosen, err
}

func (c *chronicle) receive(answer leafMsg) {
	switch c.reading = false; {
	case answer.asked.listing != c.listing || answer.asked.day != c.day || answer.asked.leaf != c.leaf,
		c.leaf == nil && answer.asked.chosen != c.chosen: // the viewer has gone elsewhere
	case answer.leaf == nil:
		c.failed, c.notice = true, "The chronicle cannot be read just now."
	case c.day > 0:
		c.leaf, c.chosen, c.day = answer.leaf, answer.chosen, 0
	default:
		c.leaf = answer.leaf
	}
}
