package tui

import (
	"fmt"
	"slices"

	"grokbox/palettes"
	"grokbox/tui/text"
	"grokbox/world"
)

// writeRumors puts the living before the dead, and the newest first.
func writeRumors(page *text.Page, snap *world.Snapshot) {
	for _, alive := range []bool{true, false} {
		for _, rumor := range slices.Backward(snap.Rumors) {
			if rumor.Alive() == alive && len(rumor.Tellings) > 0 {
				writeRumor(page, snap, &rumor)
			}
		}
	}
	if len(page.Lines) == 0 {
		page.Wrap(text.Dim("No rumors yet. One forms in somebody's mind each day."))
	}
}

// rumorsStamp sums up the trees, and how their tellings stand with those on stage.
func rumorsStamp(snap *world.Snapshot) (sum int64) {
	for i := range snap.Rumors {
		r := &snap.Rumors[i]
		sum = mix(sum, int64(r.ID), int64(len(r.Tellings)), int64(r.Unlisted), int64(r.Ritual), int64(r.Ended))
	}
	for _, p := range snap.Stage {
		for i := range p.Mind.Beliefs {
			b := &p.Mind.Beliefs[i]
			sum = mix(sum, int64(p.Number), int64(b.Rumor), int64(b.Telling), int64(b.Stance()))
		}
	}
	return mix(sum, int64(snap.Population))
}

func writeRumor(page *text.Page, snap *world.Snapshot, rumor *world.Rumor) {
	role := palettes.Rumor
	if !rumor.Alive() {
		role = palettes.Dim
	}
	page.Gap()
	page.Hang(text.Line{text.In(role, "◆ ")}, text.In(role, sentence(rumor.Words())).Bold())
	page.Hang(indent(2), text.Dim(standing(snap, rumor)))
	branch{page, snap, rumor}.write(0, "  ", "  ")
	if rumor.Unlisted > 0 {
		page.Hang(indent(2), text.Dim(fmt.Sprintf("And %d more since, whom the log names.", rumor.Unlisted)))
	}
}

func standing(snap *world.Snapshot, rumor *world.Rumor) string {
	reach := fmt.Sprintf("Reached %s of %s", figure(rumor.Reach()), figure(max(population(snap), rumor.Reach())))
	switch place := snap.Site(rumor.Place).Name; {
	case !rumor.Alive():
		return fmt.Sprintf("%s. Died out on day %d.", reach, rumor.Ended.Day())
	case rumor.Ritual != 0:
		return fmt.Sprintf("%s. A ritual %s since day %d.", reach, snap.Site(rumor.Place).At, rumor.Ritual.Day())
	case place != "":
		return fmt.Sprintf("%s. Draws walks to %s.", reach, place)
	}
	return reach + "."
}

// branch writes the tellings of one rumor.
type branch struct {
	page  *text.Page
	snap  *world.Snapshot
	rumor *world.Rumor
}

// deepestTwig is the widest that a tree's lines grow. Past it a chain goes straight down.
const deepestTwig = 14

// write puts telling i after twig, and everything that hangs from it after trunk.
func (b branch) write(i int, twig, trunk string) {
	telling, children := &b.rumor.Tellings[i], b.children(i)
	stem := trunk + "  "
	if len(children) > 0 {
		stem = trunk + "│ "
	}
	under := text.Line{text.In(palettes.Border, stem)}
	b.page.Flow(text.Line{text.In(palettes.Border, twig)}, under, append(teller(b.snap, telling), text.Dim(b.circumstances(i)))...)
	if telling.Changed && i > 0 {
		b.page.Flow(under, under, text.In(palettes.Rumor, "“"+telling.Words+"”").Italic())
	}
	if lines := []rune(trunk); len(lines) > deepestTwig {
		trunk = string(lines[:deepestTwig])
	}
	for n, child := range children {
		if n < len(children)-1 {
			b.write(child, trunk+"├─ ", trunk+"│  ")
		} else {
			b.write(child, trunk+"╰─ ", trunk+"   ")
		}
	}
}

func (b branch) children(parent int) (children []int) {
	for i := parent + 1; i < len(b.rumor.Tellings); i++ {
		if b.rumor.Tellings[i].Parent == parent {
			children = append(children, i)
		}
	}
	return children
}

func teller(snap *world.Snapshot, t *world.Telling) text.Line {
	switch {
	case t.From == world.Nobody || t.From == t.To:
		return text.Line{text.Name(snap.State, t.To), text.Plain(" thought of it ")}
	case t.Overheard:
		return text.Line{text.Name(snap.State, t.To), text.Plain(" overheard "), text.Name(snap.State, t.From), text.Plain(" ")}
	}
	return text.Line{text.Name(snap.State, t.From), text.Plain(" told "), text.Name(snap.State, t.To), text.Plain(" ")}
}

// circumstances is where and when, and how the version stands with its hearer now.
func (b branch) circumstances(i int) string {
	t := &b.rumor.Tellings[i]
	words := dayAndClock(t.Tick)
	if at := b.snap.Site(t.Place).At; at != "" {
		words = at + ", " + words
	}
	if hearer := b.snap.Person(t.To); hearer != nil {
		if belief, ok := hearer.Mind.Belief(b.rumor.ID); ok && belief.Telling == i {
			words += "; " + belief.Conviction()
		}
	}
	return words
}
