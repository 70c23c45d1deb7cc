package tui

import (
	"image"
	"sync"

	"grokbox/palettes"
	"grokbox/tui/cut"
	"grokbox/tui/grid"
	"grokbox/tui/mosaic"
	"grokbox/tui/text"
	"grokbox/world"
)

const (
	// pagesKept is enough for every mind at every usual width. Past it, the cache starts afresh.
	pagesKept     = 256
	scrollBarCols = 2 // with the gap before it
)

// topic is what a page is about.
type topic struct {
	panel panel
	subject
	absence string // why there is nothing on the subject
	story   story  // or else it is the boot overlay's
}

func (v *view) topic() topic {
	if v.panel != mindPanel {
		return topic{panel: v.panel, subject: subject{studio: v.studio}}
	}
	return topic{panel: v.panel, subject: v.subject(), absence: v.file.absence}
}

func (t topic) stamp(snap *world.Snapshot) mosaic.Stamp {
	names := t.studio.lineupOf(snap).names
	switch t.panel {
	case noPanel:
		return storyStamp(snap)
	case mindPanel:
		if p := snap.Person(t.who); p != nil {
			return mosaic.Stamp{int64(p.Mind.Changed), newestLandmark(snap, t.who), hash(string(snap.Source)), names}
		}
		return mosaic.Stamp{3: names}
	case rumorPanel:
		return mosaic.Stamp{rumorsStamp(snap), names, int64(snap.SetBy)}
	case chroniclePanel:
		return mosaic.Stamp{int64(newestID(snap.Chronicle))}
	default:
		return mosaic.Stamp{int64(snap.Population), names, int64(snap.SetBy)}
	}
}

func (t topic) write(page *text.Page, snap *world.Snapshot) {
	switch p := snap.Person(t.who); {
	case t.panel == rumorPanel:
		writeRumors(page, snap)
	case t.panel == chroniclePanel:
		for range chronicleChrome { // it is set only to be measured
			page.Add()
		}
		chroniclePane{}.write(page, snap.Chronicle, snap)
	case t.story != story{}:
		t.story.write(page, snap)
	case t.panel == aboutPanel:
		writeAbout(page, snap, t.studio.options.Invite)
	case p != nil:
		writeMind(page, snap, snap.DossierOf(p).With(t.filed))
	case t.filed != nil:
		writeMind(page, snap, t.filed)
	default:
		page.Wrap(text.Dim(t.absence))
	}
}

// pageCache keeps pages that have been set, so that panes of one width and many
// heights, looks and scroll positions wrap their words once.
type pageCache struct {
	mu    sync.Mutex
	pages map[pageKey]cachedPage
}

type pageKey struct {
	topic
	width int
}

type cachedPage struct {
	stamp   mosaic.Stamp
	edition int64
	lines   []text.Line
}

func (c *pageCache) forget() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pages = nil
}

func (c *pageCache) get(t topic, width int, snap *world.Snapshot) []text.Line {
	key, stamp := pageKey{t, max(width, 1)}, t.stamp(snap)
	c.mu.Lock()
	defer c.mu.Unlock()
	if kept, ok := c.pages[key]; ok && kept.stamp == stamp && kept.edition == snap.Edition {
		return kept.lines
	}
	page := text.Page{Width: key.width}
	t.write(&page, snap)
	if c.pages == nil || len(c.pages) >= pagesKept {
		c.pages = map[pageKey]cachedPage{}
	}
	c.pages[key] = cachedPage{stamp, snap.Edition, page.Lines}
	return page.Lines
}

// pagePane is a scrolled page.
type pagePane struct {
	topic
	scroll int
}

func (v *view) pagePane() pagePane { return pagePane{v.topic(), v.scroll} }

func (p pagePane) Stamp(snap *world.Snapshot) mosaic.Stamp { return p.stamp(snap) }

func (p pagePane) lines(cols int, snap *world.Snapshot) []text.Line {
	return p.studio.pages.get(p.topic, cols-scrollBarCols, snap)
}

func (p pagePane) Paint(g grid.Grid, look palettes.Look, snap *world.Snapshot) {
	paintScrolled(g, text.Ink{Look: look}, p.lines(g.W, snap), p.scroll)
}

// paintScrolled shows lines from one on, with a scroll bar in the last column if any are hidden.
func paintScrolled(g grid.Grid, ink text.Ink, lines []text.Line, scroll int) {
	ink.Clear(g)
	hidden := len(lines) - g.H
	top := cut.Clamp(scroll, 0, hidden)
	ink.Lines(g.Sub(image.Rect(0, 0, g.W-1, g.H)), lines[top:])
	if hidden > 0 {
		thumb := max(g.H*g.H/len(lines), 1)
		y := (g.H - thumb) * top / hidden
		g.Fill(image.Rect(g.W-1, y, g.W, y+thumb), ink.Of(palettes.Dim).Cell('▐'))
	}
}
