package tui

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"unicode"

	tea "charm.land/bubbletea/v2"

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
	leastDigestPage             = 10
	leastStory                  = 3 // a gap, a heading and a line
)

// storyTurns is how many of the latest turning points a young town's story so far draws on.
const storyTurns = 8

// young is the age until which a town's story so far is its latest news, and not a digest: a real hour.
const young = world.RealDay / 24

// spans are what a digest may cover, after the overlay's own choice.
var spans = [...]struct {
	name  string
	ticks world.Tick
}{1: {"the last 24 hours", world.RealDay}, {"the last week", 7 * world.RealDay}, {"all time", math.MaxInt64}}

var spanKey = action{bind("d", "day, week or all time", "d", "right", "left"), "day, week, all time", (*console).cycleSpan}

func (c *console) openDigest() {
	c.goLive()
	c.overlay, c.span = bootOverlay, 1
}

func (c *console) cycleSpan(pressed string) tea.Cmd {
	n, at := len(spans)-1, c.span
	if at == 0 && c.studio.Snapshot().Tick >= young {
		at = 1
	}
	if pressed == "left" {
		at = max(at, 1) + n - 2
	}
	c.span = at%n + 1
	return nil
}

// story is the boot overlay's page. All who have the same one share its setting.
type story struct {
	span, rows int
	zone       Zone
}

func (v *view) story(cols int) story {
	least := leastBootPage
	if v.span > 0 || v.outline.grown {
		least = leastDigestPage
	}
	rows := cut.Clamp(v.size.Y/2-1-bootChrome, least, mostBootPage)
	if cols < bootCols {
		rows += 2 // for more wrapping
	}
	return story{v.span, min(rows, max(v.size.Y-2-bootChrome, 1)), v.zone}
}

// bootRoom is as tall as the story needs, and sits low like a game's dialogue box, so that the talk shows above it.
func (v *view) bootRoom(p plan) image.Rectangle {
	room := p.body
	if p.log.Min.X >= p.town.Max.X { // so as not to cut into a log beside the picture
		room.Min.X, room.Max.X = p.town.Min.X, p.town.Max.X
	}
	if room.Dx() > floatsFrom {
		room = cut.Centred(room, bootCols, room.Dy())
		cut.Bottom(&room, room.Dy()/10)
	}
	return cut.Bottom(&room, bootChrome+len(bootPane{v.studio, v.story(room.Dx())}.lines(room.Dx()-4, v.studio.Snapshot())))
}

// bootPane is the premise and the story so far.
type bootPane struct {
	studio *Studio
	story  story
}

func (bootPane) Stamp(snap *world.Snapshot) mosaic.Stamp { return storyStamp(snap) }

func storyStamp(snap *world.Snapshot) mosaic.Stamp {
	return mosaic.Stamp{mix(int64(newestID(snap.Log)), int64(snap.SetBy)), rumorsStamp(snap), int64(realMinuteOf(snap)), int64(population(snap))}
}

func (p bootPane) lines(cols int, snap *world.Snapshot) []text.Line {
	return p.studio.pages.get(topic{subject: subject{studio: p.studio}, story: p.story}, cols, snap)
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
	watch, invite := text.Line{text.In(palettes.Accent, "ENTER  WATCH").Chip()}, p.studio.options.Invite
	invited := text.Join(watch, text.Line{text.Dim("  others: "), text.Plain(invite + " ")})
	if invite == "" {
		invited = watch
	}
	ink.Center(g, g.H-1, text.Fitting(room.Dx(), invited, watch))
	cut.Bottom(&room, 1)

	ink.Lines(inside.Sub(room), (&text.Page{Lines: p.lines(room.Dx(), snap)}).First(room.Dy()))
}

// write sets the premise, unless the viewer has asked for a digest, and as much of the story as fits.
func (s story) write(page *text.Page, snap *world.Snapshot) {
	if s.span == 0 {
		page.Wrap(text.Plain(snap.Setting.Premise))
	}
	if s.span == 0 && snap.Tick < young {
		page.Lines = page.First(max(s.rows-leastStory, 2))
		s.writeNews(page, snap)
	} else {
		page.Lines = page.First(max(s.rows/3, 2))
		s.writeDigest(page, snap)
	}
	page.Lines = page.First(s.rows)
}

// writeDigest takes the weightiest that fit, and tells them in order of time.
func (s story) writeDigest(page *text.Page, snap *world.Snapshot) {
	span := spans[max(s.span, 1)]
	page.Heading(fmt.Sprintf("Day %d, the story of %s", snap.Tick.Day(), span.name))
	since := realMinuteOf(snap) - span.ticks
	majors, _ := snap.Answer(world.DigestQuery(since))
	tell := func(page *text.Page, e world.Entry) {
		when := s.zone.Ago(snap, e.Tick)
		page.Hang(text.Line{text.In(palettes.Accent, "► ")}, text.Dim(world.WithFirst(when, unicode.ToUpper)+": "), text.Plain(e.Text))
	}
	var told []world.Entry
	rows := s.rows - len(page.Lines)
	for _, e := range snap.Digest(since, majors, rows) {
		trial := text.Page{Width: page.Width}
		if tell(&trial, e); len(trial.Lines) <= rows || told == nil {
			told, rows = append(told, e), rows-len(trial.Lines)
		}
	}
	slices.SortFunc(told, func(a, b world.Entry) int { return cmp.Compare(a.ID, b.ID) })
	for _, e := range told {
		tell(page, e)
	}
	if told == nil {
		page.Add(text.Dim("· Nothing of note."))
	}
}

func (s story) writeNews(page *text.Page, snap *world.Snapshot) {
	page.Heading(fmt.Sprintf("Day %d, the story so far", snap.Tick.Day()))
	tell := func(mark text.Span, words string) { page.HangWithin(s.rows, text.Line{mark}, text.Plain(words)) }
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
