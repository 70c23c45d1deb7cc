package tui

import (
	"fmt"
	"image"
	"strings"

	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/tui/mosaic"
	"grokbox/tui/text"
	"grokbox/world"
)

// searchChrome is the rows above the results: the query and a count.
const searchChrome = 2

// resultsPane is a query and those whom it finds. With none it is everyone on stage, and what they are doing.
type resultsPane struct {
	query  string
	found  *world.Found
	failed bool
	chosen world.Key // Nobody for the first
}

func (p resultsPane) Stamp(snap *world.Snapshot) mosaic.Stamp {
	var sum int64
	for _, who := range snap.Stage {
		sum = mix(sum, doingStamp(snap, &who.Body))
	}
	return mosaic.Stamp{sum, hashNames(snap.Stage...), int64(snap.Population)}
}

// inView is the screenful of people that holds the chosen one.
func (p resultsPane) inView(rows int, snap *world.Snapshot) (people []*world.Profile, chosen, all int) {
	people, chosen = p.people(snap)
	rows = max(rows-searchChrome, 1)
	top := min(chosen/rows*rows, max(len(people)-rows, 0))
	return people[top:min(top+rows, len(people))], chosen - top, len(people)
}

func (p resultsPane) Paint(g grid.Grid, look palettes.Look, snap *world.Snapshot) {
	ink := text.Ink{Look: look}
	people, chosen, all := p.inView(g.H, snap)
	ink.Clear(g)
	prompt := text.Line{text.In(palettes.Accent, "/ ").Bold(), text.Plain(p.query).Bold(), text.In(palettes.Accent, "_")}
	if p.query == "" {
		prompt = append(prompt, text.Dim(" type a name, trade or interest").Italic())
	}
	ink.Write(g, min(g.W-prompt[:3].Width(), 0), 0, prompt) // a long query keeps its end in view
	ink.Write(g, 0, 1, text.Line{p.tally(all, snap)})
	cols := 0
	for _, who := range people {
		cols = max(cols, min(grid.Width(who.Name), g.W*2/5))
	}
	for i, who := range people {
		row, rowInk, mark := g.Sub(image.Rect(0, searchChrome+i, g.W, searchChrome+i+1)), ink, " "
		if i == chosen {
			rowInk.Paper, mark = palettes.Panel, "›"
		}
		number, about := "", text.Dim(strings.TrimPrefix(who.Trade+" · "+world.Clip(who.Bio, g.W), " · "))
		if here := snap.Person(who.Key); here != nil {
			number, about = fmt.Sprint(numberOf(snap, who.Key)), text.Plain(doingWithin(snap, &here.Body, g.W-cols-len("> 25   ")))
		}
		rowInk.Clear(row)
		rowInk.Write(row, 0, 0, text.Line{
			text.In(palettes.Accent, mark).Bold(), text.Dim(fmt.Sprintf("%2s ", number)),
			text.In(text.RoleFor(who), text.Pad(text.Clip(who.Name, cols), cols+2)).Bold(), about,
		})
	}
}

func (p resultsPane) tally(listed int, snap *world.Snapshot) text.Span {
	switch {
	case p.failed:
		return text.In(palettes.Warn, "The search cannot be made just now.")
	case p.found == nil && snap.Population > 0:
		return text.Dim(fmt.Sprintf("%d here, of %s", listed, figure(snap.Population)))
	case p.found == nil:
		return text.Dim(fmt.Sprintf("%d here", listed))
	case listed == 0:
		return text.Dim("Nobody is found.")
	case p.found.Total > len(p.found.People):
		return text.Dim(fmt.Sprintf("The first %d of %s. Add a word.", listed, figure(p.found.Total)))
	}
	return text.Dim(fmt.Sprintf("%d found", listed))
}
