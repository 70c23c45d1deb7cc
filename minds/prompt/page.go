package prompt

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"grokbox/minds/provider"
	"grokbox/world"
)

// A rank says how soon a line gets room on a page: lower is sooner.
type rank int

// vital lines are kept whatever the room. The town clips every text, so they are bounded too.
const vital rank = 0

// needless lines are left out whatever the room.
const needless rank = -1

// page gathers more lines than will fit, and keeps the ones that matter most.
type page struct {
	lines   []line
	heading string
}

type line struct {
	rank          rank
	heading, text string
}

// under puts the lines that follow beneath a heading, which shows only if one of them does.
func (p *page) under(heading string) { p.heading = heading }

func (p *page) add(r rank, format string, args ...any) {
	if r != needless {
		p.lines = append(p.lines, line{r, p.heading, world.Clean(fmt.Sprintf(format, args...))})
	}
}

// fit returns the lines that fit in room tokens, in the order that they were added.
func (p *page) fit(room int) string {
	byRank := make([]*line, len(p.lines))
	for i := range p.lines {
		byRank[i] = &p.lines[i]
	}
	slices.SortStableFunc(byRank, func(a, b *line) int { return cmp.Compare(a.rank, b.rank) })
	headed := map[string]bool{"": true}
	for _, l := range byRank {
		need := provider.Tokens(l.text + "\n")
		if !headed[l.heading] {
			need += provider.Tokens(l.heading + "\n")
		}
		if need > room && l.rank != vital {
			l.text = ""
			continue
		}
		room -= need
		headed[l.heading] = true
	}
	return p.text()
}

func (p *page) text() string {
	var out []string
	var heading string
	for _, l := range p.lines {
		if l.text == "" {
			continue
		}
		if l.heading != heading && l.heading != "" {
			out = append(out, l.heading)
		}
		heading, out = l.heading, append(out, l.text)
	}
	return strings.Join(out, "\n")
}
