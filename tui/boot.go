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
	// bootChrome is the overlay's rows besides its page: the frame, with the button on it, the logo and a gap.
	bootChrome = 2 + logoRows + 1
	// The page has at least the premise and a line of the story, and at most a quick read.
	leastBootPage, mostBootPage = 6, 12
	leastStory                  = 3 // a gap, a heading and a line
)

// storyTurns is how many of the latest turning points the story so far draws on.
const storyTurns = 8

// bootRoom is as tall as the story needs, and sits low like a game's dialogue box, so that the talk shows above it.
func (v *view) bootRoom(p plan) image.Rectangle {
	room := p.body
	most := cut.Clamp(room.Dy()/2-bootChrome, leastBootPage, mostBootPage)
	if p.log.Min.X >= p.town.Max.X { // so as not to cut into a log beside the picture
		room.Min.X, room.Max.X = p.town.Min.X, p.town.Max.X
	}
	if room.Dx() > floatsFrom {
		room = cut.Centred(room, bootCols, room.Dy())
		cut.Bottom(&room, room.Dy()/10)
	}
	if room.Dx() < bootCols {
		most += 2 // for more wrapping
	}
	return cut.Bottom(&room, bootChrome+min(len(bootPage(v.stage.Snapshot(), room.Dx()-4, most).Lines), most))
}

// bootPane is the premise and the story so far.
type bootPane struct{ invite string }

func (bootPane) Stamp(snap *world.Snapshot) mosaic.Stamp {
	return mosaic.Stamp{mix(int64(newestID(snap.Log)), int64(snap.SetBy)), rumorsStamp(snap), int64(snap.Tick.Day()), int64(population(snap))}
}

func (p bootPane) Paint(g grid.Grid, look palettes.Look, snap *world.Snapshot) {
	ink := text.Ink{Look: look, Paper: palettes.Panel}
	kind := "a sealed town of "
	if snap.Setting.Open {
		kind = "an open town of "
	}
	inside := ink.Frame(g, palettes.Accent, nil, text.Line{text.Dim(kind + figure(population(snap)))})
	room, title := inside.Bounds(), logo(snap.Setting.Name, inside.W)
	heading := cut.Centred(cut.Top(&room, logoRows), room.Dx(), len(title))
	for y, row := range title {
		ink.Center(inside.Sub(heading), y, text.Line{text.In(palettes.Accent, row).Bold()})
	}
	watch := text.Line{text.In(palettes.Accent, "ENTER  WATCH").Chip()}
	invited := text.Join(watch, text.Line{text.Dim("  others: "), text.Plain(p.invite + " ")})
	if p.invite == "" {
		invited = watch
	}
	ink.Center(g, g.H-1, text.Fitting(room.Dx(), invited, watch))
	cut.Bottom(&room, 1)

	ink.Lines(inside.Sub(room), bootPage(snap, room.Dx(), room.Dy()).First(room.Dy()))
}

// bootPage is the premise, and as much of the story so far as keeps it within rows.
func bootPage(snap *world.Snapshot, cols, rows int) *text.Page {
	page := &text.Page{Width: cols}
	page.Wrap(text.Plain(snap.Setting.Premise))
	page.Lines = page.First(max(rows-leastStory, 2))
	page.Heading(fmt.Sprintf("Day %d, the story so far", snap.Tick.Day()))
	tell := func(mark text.Span, words string) { page.HangWithin(rows, text.Line{mark}, text.Plain(words)) }
	rumor, spread := widestRumor(snap)
	if spread {
		tell(text.In(palettes.Rumor, "◆ "), fmt.Sprintf("%s heard that %s.", have(snap, &rumor), rumor.Words()))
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
		if reach := rumor.Reach(); rumor.Alive() && reach > 1 && reach >= widest.Reach() {
			widest, ok = rumor, true
		}
	}
	return widest, ok
}

func have(snap *world.Snapshot, rumor *world.Rumor) string {
	const mostNamed = 3
	switch n := rumor.Reach(); {
	case n >= population(snap):
		return "They have all"
	case n > mostNamed:
		return figure(n) + " of them have"
	}
	return listed(world.Mapped(rumor.Reached(), func(who world.Key) string { return text.ShortName(snap.State, who, widestName).Text })) + " have"
}
