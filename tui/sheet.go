package tui

import (
	"cmp"
	"image"

	"grokbox/palettes"
	"grokbox/tui/cut"
	"grokbox/tui/grid"
	"grokbox/tui/mosaic"
	"grokbox/tui/picture"
	"grokbox/tui/text"
	"grokbox/world"
)

// sheet is what is open beside the town.
type sheet uint8

const (
	noSheet sheet = iota
	mindSheet
	rumorSheet
	chronicleSheet
	aboutSheet
)

// The least widths of the sheets. In less, a sheet takes the whole screen.
const (
	mindCols    = 40
	readingCols = 64
	adminCols   = 100
	widestSheet = 72 // longer lines are hard to read
)

// portraitFrom is the room inside the mind panel from which it has a portrait rather than a face.
var portraitFrom = image.Pt(40, 26)

func (s sheet) cols(screen int) int {
	least := readingCols
	if s == mindSheet {
		least = mindCols
	}
	return cut.Clamp(screen*3/8, least, widestSheet)
}

// sheetRooms divides the inside of a sheet's frame into a head that stays and a body that scrolls.
func (v *view) sheetRooms(frame image.Rectangle) (head, body image.Rectangle) {
	body = cut.Inset(frame, 2, 1)
	if v.sheet == mindSheet {
		rows := vitalsRows
		if body.Dx() >= portraitFrom.X && body.Dy() >= portraitFrom.Y {
			rows = picture.PortraitRows
		}
		head = cut.Top(&body, min(rows, body.Dy()/2))
		cut.Top(&body, min(body.Dy()/8, 1))
	}
	if v.sheet != chronicleSheet {
		body.Max.X++ // the scroll bar goes in the margin
	}
	return head, body
}

func (v *view) addSheet(t *tiles, room image.Rectangle) {
	if v.admin.Open() {
		v.addAdmin(t, room)
		return
	}
	if v.sheet == noSheet {
		return
	}
	ink, border := v.ink(palettes.Background), palettes.Border
	title := text.Line{text.In(palettes.Accent, [...]string{"", "", "Rumors", "Chronicle", "About"}[v.sheet]).Bold()}
	if v.sheet == mindSheet {
		border = text.RoleOf(v.stage.Snapshot().State, v.selected)
		title = text.Line{text.In(border, cmp.Or(personOf(v.stage.Snapshot(), v.selected).Badge, personOf(v.stage.Snapshot(), v.selected).Name)).Bold(), text.Dim(" mind")}
	}
	t.still(room, func(g grid.Grid) { ink.Frame(g, border, title, text.Line{text.Dim("esc")}) })
	head, body := v.sheetRooms(room)
	v.addMindHead(t, head)
	if v.sheet == chronicleSheet {
		t.pane(body, v.chronicle.pane())
	} else {
		t.pane(body, v.pagePane())
	}
}

func (v *view) addMindHead(t *tiles, room image.Rectangle) {
	if room.Empty() {
		return
	}
	if room.Dy() < picture.PortraitRows {
		v.addCard(t, room, vitalsPane{who: v.selected}, room.Dy() >= picture.FaceRows)
		return
	}
	t.pane(cut.Left(&room, picture.PortraitCols), likenessPane{painter: &v.stage.painter, who: v.selected})
	cut.Left(&room, 2)
	v.addCard(t, room, vitalsPane{who: v.selected}, false)
}

// addAdmin paints the operator's panel now, on the goroutine that owns its state.
func (v *view) addAdmin(t *tiles, room image.Rectangle) {
	painted, ink := grid.New(room.Dx(), room.Dy()), v.ink(palettes.Background)
	title := text.Line{text.In(palettes.Warn, "Operator").Bold()}
	v.admin.Paint(ink.Frame(painted, palettes.Warn, title, nil), ink, v.stage.Snapshot())
	t.still(room, func(g grid.Grid) { g.Draw(0, 0, painted) })
}

// pagePane is a scrolled page with a scroll bar in its last column.
type pagePane struct {
	stage  *Stage
	topic  topic
	scroll int
}

func (v *view) pagePane() pagePane {
	pane := pagePane{stage: v.stage, topic: topic{sheet: v.sheet}, scroll: v.scroll}
	if v.sheet == mindSheet {
		pane.topic.who = v.selected
	}
	return pane
}

func (p pagePane) Stamp(snap *world.Snapshot) mosaic.Stamp { return p.topic.stamp(snap) }

func (p pagePane) lines(cols int, snap *world.Snapshot) []text.Line {
	return p.stage.page(p.topic, max(cols-2, 1), snap)
}

func (p pagePane) Paint(g grid.Grid, look palettes.Look, snap *world.Snapshot) {
	ink, lines := text.Ink{Look: look}, p.lines(g.W, snap)
	ink.Clear(g)
	hidden := len(lines) - g.H
	top := cut.Clamp(p.scroll, 0, hidden)
	ink.Lines(g.Sub(image.Rect(0, 0, g.W-1, g.H)), lines[top:])
	if hidden > 0 {
		thumb := max(g.H*g.H/len(lines), 1)
		y := (g.H - thumb) * top / hidden
		g.Fill(image.Rect(g.W-1, y, g.W, y+thumb), ink.Of(palettes.Border).Cell('▐'))
	}
}
