package tui

import (
	"cmp"
	"fmt"
	"image"

	"grokbox/palettes"
	"grokbox/tui/admin"
	"grokbox/tui/cut"
	"grokbox/tui/grid"
	"grokbox/tui/mosaic"
	"grokbox/tui/picture"
	"grokbox/tui/text"
	"grokbox/world"
)

var (
	// usualSize is taken for a terminal that does not know its own.
	usualSize = image.Pt(80, 24)
	// smallest is the least that holds the header, a picture, a row of names and a line of the log.
	smallest = image.Pt(40, 14)
	// largest more than holds the whole town at the top scale. A larger terminal is left partly blank.
	largest = image.Pt(512, 200)
)

// view is everything that a viewer has chosen about their screen.
type view struct {
	studio  *Studio    // what is shown: the town's, or a rerun's
	rerun   *rerun     // nil but while the viewer of a live town looks back
	shared  world.Tick // the moment of the rerun that they are offered to share
	size    image.Point
	wipes   int
	look    palettes.Look
	upright bool
	admin   *admin.Pane // nil for a spectator

	outline    outline
	overlay    overlay
	panel      panel
	scroll     int // lines of the panel above its top
	helpScroll int
	selected   world.Key // whom the camera follows; stays after the mind panel closes
	file       file
	search     search
	zoom       picture.Scale // 0 leaves it to the director
	pinned     bool          // the picture keeps to the whole town
	muted      bool
	replay     bool
	toast      string // what the last key did, if the screen does not show it

	log       backlog
	chronicle chronicle
	span      int // which of the digest's spans the boot overlay tells; 0 until one is chosen
	zone      Zone
}

func newView(studio *Studio, size Size) view {
	v := view{studio: studio}
	v.resize(size)
	return v
}

func (v *view) resize(claimed Size) {
	v.size = image.Pt(
		min(cmp.Or(max(claimed.W, 0), usualSize.X), largest.X),
		min(cmp.Or(max(claimed.H, 0), usualSize.Y), largest.Y))
	v.wipes++
}

func (v *view) ink(paper palettes.Role) text.Ink { return text.Ink{Look: v.look, Paper: paper} }

// tiles gathers a screen. A still must not refer to the view, which goes on changing, and may say
// nothing of the town that is not in the outline.
type tiles []mosaic.Tile

func (t *tiles) pane(at image.Rectangle, pane mosaic.Pane) {
	if !at.Empty() {
		*t = append(*t, mosaic.Tile{At: at, Pane: pane})
	}
}

func (t *tiles) still(at image.Rectangle, paint func(grid.Grid)) {
	if !at.Empty() {
		*t = append(*t, mosaic.Tile{At: at, Still: paint})
	}
}

// arrange turns the view into tiles.
func (v *view) arrange() *arrangement {
	screen := image.Rectangle{Max: v.size}
	var t tiles
	t.still(screen, v.ink(palettes.Background).Clear)
	switch {
	case v.size.X < smallest.X || v.size.Y < smallest.Y:
		v.addNote(&t, screen, fmt.Sprintf("Needs %dx%d.", smallest.X, smallest.Y),
			fmt.Sprintf("This window is %dx%d. Make it larger, or press q to leave Grokbox.", v.size.X, v.size.Y))
	case !v.outline.begun:
		v.addNote(&t, screen, "Waiting for the town…", "It will appear by itself.")
		v.addHints(&t, cut.Bottom(&screen, 1))
	default:
		plan := v.plan()
		v.addHeader(&t, plan.header)
		t.pane(plan.town, v.townPane(plan))
		v.addCards(&t, plan.cards)
		v.addLog(&t, plan.log)
		v.addHints(&t, plan.hints)
		v.addSharing(&t, plan.sharing)
		v.addPanel(&t, plan)
	}
	return &arrangement{
		Layout: mosaic.Layout{Size: v.size, Look: v.look, Upright: v.upright, Tiles: t, Wipes: v.wipes},
		of:     *v,
	}
}

// addPanel adds what is open. Only the last tile may lie over a pane, so an overlay hides a floating panel.
func (v *view) addPanel(t *tiles, p plan) {
	if v.admin.Open() {
		v.addAdmin(t, p.panel)
	} else if v.panel == mindPanel {
		v.addMind(t, p.panel)
	}
	switch {
	case v.overlay == bootOverlay:
		t.pane(p.boot, bootPane{v.studio, v.story(p.boot.Dx())})
	case v.overlay == helpOverlay:
		v.addHelp(t, p.body)
	case v.floating():
		t.pane(p.panel, v.floatingPane(p.panel.Size()))
	}
}

// addNote fills the screen with why the town is not on it.
func (v *view) addNote(t *tiles, screen image.Rectangle, why, advice string) {
	ink, page := v.ink(palettes.Background), text.Page{Width: screen.Dx()}
	page.Wrap(text.Plain(why).Bold())
	page.Wrap(text.Dim(advice))
	t.still(cut.Centred(screen, screen.Dx(), len(page.Lines)), func(g grid.Grid) {
		ink.Clear(g)
		for y, line := range page.Lines {
			ink.Center(g, y, line)
		}
	})
}
