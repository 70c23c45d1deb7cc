package tui

import (
	"image"

	"grokbox/palettes"
	"grokbox/tui/cut"
	"grokbox/tui/grid"
	"grokbox/tui/mosaic"
	"grokbox/tui/picture"
	"grokbox/tui/text"
	"grokbox/world"
)

// panel is what a viewer has opened. A mind goes beside the town; the rest float over it, as tall as they need.
type panel uint8

const (
	noPanel panel = iota
	mindPanel
	rumorPanel
	chroniclePanel
	aboutPanel
	peoplePanel
)

var panelTitles = [...]string{rumorPanel: "Rumors", chroniclePanel: "Chronicle", aboutPanel: "About", peoplePanel: "People"}

// portraitFrom is the room inside the mind panel from which it has a portrait rather than a face.
var portraitFrom = image.Pt(40, 26)

func (v *view) floating() bool { return v.panel != noPanel && v.panel != mindPanel && !v.admin.Open() }

// panelRows is how many rows a floating panel's contents would fill.
func (v *view) panelRows(snap *world.Snapshot, o outline) int {
	switch {
	case v.panel == noPanel, v.panel == mindPanel:
		return 0
	case v.panel == peoplePanel:
		return searchChrome + o.cast
	case v.panel == chroniclePanel && len(snap.Chronicle) >= world.ChronicleTail:
		return v.size.Y
	}
	cols := insideFrame(image.Rect(0, 0, floatCols(v.size.X), v.size.Y)).Dx() - scrollBarCols
	return min(max(len(v.studio.pages.get(v.topic(), cols, snap)), 1), v.size.Y)
}

// insideFrame is the room for a panel's contents. A scroll bar goes in its right margin.
func insideFrame(frame image.Rectangle) image.Rectangle {
	room := cut.Inset(frame, 1, 1)
	cut.Left(&room, 1)
	return room
}

// panelRooms divides the inside of a panel into a head that stays and a body that scrolls.
func (v *view) panelRooms(frame image.Rectangle) (head, body image.Rectangle) {
	body = insideFrame(frame)
	switch v.panel {
	case mindPanel:
		rows := vitalsRows
		if body.Dx() > portraitFrom.X && body.Dy() >= portraitFrom.Y {
			rows = picture.PortraitRows
		}
		head = cut.Top(&body, min(rows, body.Dy()/2))
		cut.Right(&head, 1)
		cut.Top(&body, min(body.Dy()/8, 1))
		body = cut.Top(&body, coarse(body.Dy()))
	case chroniclePanel, peoplePanel:
		cut.Right(&body, scrollBarCols)
	default:
	}
	return head, body
}

func (v *view) addMind(t *tiles, room image.Rectangle) {
	ink, name := v.ink(palettes.Background), v.selectedName(room.Dx()-len("+- mind -- esc -+"))
	if p := v.subject().in(v.studio.Snapshot()); p != nil && p.Badge != "" {
		name.Text = p.Badge
	}
	t.still(room, func(g grid.Grid) { ink.Frame(g, name.Role, text.Line{name, text.Dim(" mind")}, closeNote) })
	head, body := v.panelRooms(room)
	t.pane(body, v.pagePane())
	face := head.Dy() >= picture.FaceRows
	if head.Dy() >= picture.PortraitRows {
		t.pane(cut.Left(&head, picture.PortraitCols), likenessPane{subject: v.subject()})
		cut.Left(&head, 2)
		face = false
	}
	v.addCard(t, head, vitalsPane{subject: v.subject()}, face)
}

var closeNote = text.Line{text.Dim("esc")}

// addAdmin paints the operator's panel now, on the goroutine that owns its state.
func (v *view) addAdmin(t *tiles, room image.Rectangle) {
	painted, ink := grid.New(room.Dx(), room.Dy()), v.ink(palettes.Background)
	title := text.Line{text.In(palettes.Warn, "Operator").Bold()}
	v.admin.Paint(ink.Frame(painted, palettes.Warn, title, nil), ink, v.town().Snapshot())
	t.still(room, func(g grid.Grid) { g.Draw(0, 0, painted) })
}

// floatingPane is a panel's frame and contents in one, since only one tile may lie over others.
type floatingPane struct {
	mosaic.Pane
	title string
	body  image.Rectangle
}

func (v *view) floatingPane(size image.Point) floatingPane {
	pane := floatingPane{Pane: v.pagePane(), title: panelTitles[v.panel]}
	switch _, pane.body = v.panelRooms(image.Rectangle{Max: size}); v.panel {
	case chroniclePanel:
		pane.Pane = chroniclePane{v.chronicle.place, v.zone}
	case peoplePanel:
		pane.Pane = v.search.results
	default:
	}
	return pane
}

func (p floatingPane) Paint(g grid.Grid, look palettes.Look, snap *world.Snapshot) {
	text.Ink{Look: look}.Frame(g, palettes.Accent, text.Line{text.In(palettes.Accent, p.title).Bold()}, closeNote)
	p.Pane.Paint(g.Sub(p.body), look, snap)
}
