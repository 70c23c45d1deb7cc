package tui

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/tui/mosaic"
	"grokbox/tui/text"
	"grokbox/world"
)

// overlay is what lies over the running town.
type overlay uint8

const (
	noOverlay overlay = iota
	bootOverlay
	helpOverlay
)

var bootSize = image.Pt(66, 20)

// storyTurns is how many turning points the story so far tells.
const storyTurns = 4

var logo = [...]string{
	"▄▀▀▀ █▀▀▄ ▄▀▀▄ █ ▄▀ █▀▀▄ ▄▀▀▄ █  █",
	"█ ▀█ █▄▄▀ █  █ █▀▄  █▀▀▄ █  █ ▄▀▀▄",
	" ▀▀▀ ▀  ▀  ▀▀  ▀  ▀ ▀▀▀   ▀▀  ▀  ▀",
}

// addOverlay comes last, as only the last tile may lie over a pane.
func (v *view) addOverlay(t *tiles, body image.Rectangle) {
	switch v.overlay {
	case bootOverlay:
		rows := min(bootSize.Y, max(body.Dy()-6, 16))
		t.pane(centred(inset(body, 1, 0), bootSize.X, rows), bootPane{v.stage.options.Invite})
	case helpOverlay:
		v.addHelp(t, body)
	case noOverlay:
	}
}

// bootPane is the premise and the story so far.
type bootPane struct{ invite string }

func (bootPane) Stamp(snap *world.Snapshot) mosaic.Stamp {
	return mosaic.Stamp{int64(snap.Last), int64(snap.Tick.Day())}
}

func (p bootPane) Paint(g grid.Grid, look palettes.Look, snap *world.Snapshot) {
	ink := text.Ink{Look: look, Paper: palettes.Panel}
	inside := ink.Frame(g, palettes.Accent, nil, nil)
	room := inside.Bounds()
	if roomy := room.Dy() >= bootSize.Y-2; roomy {
		room = inset(room, 1, 1)
	}
	title := []string{"GROKBOX"}
	if room.Dx() >= grid.Width(logo[0]) && room.Dy() >= 12 {
		title = logo[:]
	}
	for _, row := range title {
		ink.Center(inside.Sub(cutTop(&room, 1)), 0, text.Line{text.In(palettes.Accent, row)})
	}
	watch := text.Line{text.In(palettes.Accent, "ENTER  WATCH").Chip()}
	invited := text.Join(watch, text.Line{text.Dim("   others: "), text.Plain(p.invite)})
	if p.invite == "" {
		invited = watch
	}
	ink.Center(inside.Sub(cutBottom(&room, 1)), 0, text.Fitting(room.Dx(), invited, watch))
	cutBottom(&room, 1)

	page := text.Page{Width: room.Dx()}
	page.Wrap(text.Plain(premise))
	writeStory(&page, snap, room.Dy())
	ink.Lines(inside.Sub(room), page.First(room.Dy()))
}

// writeStory adds as much of the story so far as keeps the page within rows.
func writeStory(page *text.Page, snap *world.Snapshot, rows int) {
	page.Heading(fmt.Sprintf("Day %d, the story so far", snap.Tick.Day()))
	tell := func(mark text.Span, words string) { page.HangWithin(rows, text.Line{mark}, text.Plain(words)) }
	if rumor, ok := widestRumor(snap); ok {
		tell(text.In(palettes.Rumor, "◆ "), fmt.Sprintf("%s heard that %s.", have(rumor.Reached()), rumor.Words()))
	}
	if name, ok := snap.Name(); ok {
		tell(text.Dim("· "), fmt.Sprintf("%s would call the place %s.", cmp.Or(name.Taking(world.For).Names(), name.By.Name()), name.Words))
	}
	for _, turn := range slices.Backward(snap.Chronicle[max(len(snap.Chronicle)-storyTurns, 0):]) {
		if turn.Beat != world.BeatEveryone { // which the rumor's line has just said
			tell(text.In(palettes.Accent, "► "), turn.Text)
		}
	}
	if len(snap.Chronicle) == 0 {
		tell(text.Dim("· "), "They have only just woken up.")
	}
}

// widestRumor is the living rumor that has reached the most, if any has been passed on.
func widestRumor(snap *world.Snapshot) (widest world.Rumor, ok bool) {
	for _, rumor := range snap.Rumors {
		if reach := rumor.Reached().Len(); rumor.Alive() && reach > 1 && reach >= widest.Reached().Len() {
			widest, ok = rumor, true
		}
	}
	return widest, ok
}

func have(group world.Group) string {
	if group == world.Everyone {
		return "All four have"
	}
	return group.Names() + " have"
}
