package tui

import (
	"fmt"
	"image"
	"slices"

	"grokbox/palettes"
	"grokbox/tui/cut"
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

const (
	bootCols = 72
	// bootChrome is the overlay's rows besides its page: the frame, the logo, a gap and the button.
	bootChrome = 2 + len(logo) + 2
	// The page has at least the premise and a line of the story, and at most a quick read.
	leastBootPage, mostBootPage = 6, 12
)

// storyTurns is how many of the latest turning points the story so far draws on.
const storyTurns = 8

var logo = [...]string{
	"▄▀▀▀ █▀▀▄ ▄▀▀▄ █ ▄▀ █▀▀▄ ▄▀▀▄ █  █",
	"█ ▀█ █▄▄▀ █  █ █▀▄  █▀▀▄ █  █ ▄▀▀▄",
	" ▀▀▀ ▀  ▀  ▀▀  ▀  ▀ ▀▀▀   ▀▀  ▀  ▀",
}

// addOverlay comes last, as only the last tile may lie over a pane.
func (v *view) addOverlay(t *tiles, p plan) {
	switch v.overlay {
	case bootOverlay:
		t.pane(v.bootRoom(p), bootPane{v.stage.options.Invite})
	case helpOverlay:
		v.addHelp(t, p.body)
	case noOverlay:
	}
}

// bootRoom is as tall as the story needs, and sits low like a game's dialogue
// box, so that the talk in the square shows above it.
func (v *view) bootRoom(p plan) image.Rectangle {
	body, room := p.body, p.body
	if p.town.Dx() >= bootCols { // so as not to cut into a log beside it
		room.Min.X, room.Max.X = p.town.Min.X, p.town.Max.X
	}
	if body.Dx() > usualSize.X { // any less would leave slivers of what is beneath
		room = cut.Centred(room, bootCols, room.Dy())
	}
	most := cut.Clamp(body.Dy()/2-bootChrome, leastBootPage, mostBootPage)
	rows := bootChrome + min(v.bootLines, most)
	if room.Dx() < bootCols {
		rows += 2 // for more wrapping
	}
	cut.Bottom(&room, (body.Dy()/2-rows)/2)
	return cut.Bottom(&room, rows)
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
	title := []string{"GROKBOX"}
	if room.Dx() >= grid.Width(logo[0]) {
		title = logo[:]
	}
	for _, row := range title {
		ink.Center(inside.Sub(cut.Top(&room, 1)), 0, text.Line{text.In(palettes.Accent, row)})
	}
	watch := text.Line{text.In(palettes.Accent, "ENTER  WATCH").Chip()}
	invited := text.Join(watch, text.Line{text.Dim("   others: "), text.Plain(p.invite)})
	if p.invite == "" {
		invited = watch
	}
	ink.Center(inside.Sub(cut.Bottom(&room, 1)), 0, text.Fitting(room.Dx(), invited, watch))
	cut.Bottom(&room, 1)

	ink.Lines(inside.Sub(room), bootPage(snap, room.Dx(), room.Dy()).First(room.Dy()))
}

// bootPage is the premise, and as much of the story so far as keeps it within rows.
func bootPage(snap *world.Snapshot, cols, rows int) *text.Page {
	page := &text.Page{Width: cols}
	page.Wrap(text.Plain(snap.Setting.Premise))
	page.Heading(fmt.Sprintf("Day %d, the story so far", snap.Tick.Day()))
	tell := func(mark text.Span, words string) { page.HangWithin(rows, text.Line{mark}, text.Plain(words)) }
	rumor, spread := widestRumor(snap)
	if spread {
		tell(text.In(palettes.Rumor, "◆ "), fmt.Sprintf("%s heard that %s.", have(snap, rumor.Reached()), rumor.Words()))
	}
	if name, ok := snap.TownName(); ok && name.Settled {
		tell(text.Dim("· "), fmt.Sprintf("They have agreed to call the place %s.", name.Words))
	}
	told := map[world.Beat]bool{world.BeatEveryone: spread} // one of each kind
	for _, turn := range slices.Backward(snap.Chronicle[max(len(snap.Chronicle)-storyTurns, 0):]) {
		if !told[turn.Beat] {
			told[turn.Beat] = true
			tell(text.In(palettes.Accent, "► "), turn.Text)
		}
	}
	if len(snap.Chronicle) == 0 {
		tell(text.Dim("· "), "Nothing has happened yet.")
	}
	return page
}

// widestRumor is the living rumor that has reached the most, if any has been passed on.
func widestRumor(snap *world.Snapshot) (widest world.Rumor, ok bool) {
	for _, rumor := range snap.Rumors {
		if reach := len(rumor.Reached()); rumor.Alive() && reach > 1 && reach >= len(widest.Reached()) {
			widest, ok = rumor, true
		}
	}
	return widest, ok
}

func have(snap *world.Snapshot, group world.Group) string {
	if len(group) >= len(snap.Stage) {
		return "They have all"
	}
	return listed(world.Mapped(group, snap.NameOf)) + " have"
}
