package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"grokbox/tui/text"
	"grokbox/world"
)

// lastSeen says how long somebody has been off stage.
func lastSeen(p *world.Dossier) string {
	if p.Left == 0 {
		return "Dormant, and has yet to be seen here."
	}
	return "Dormant. This is the mind that left on " + dayAndClock(p.Left) + "."
}

// writeParticulars writes those that the pack gives, and a bio that was too long for the top.
func writeParticulars(page *text.Page, p *world.Profile, bio bool) {
	rows := text.Page{Width: page.Width}
	if bio {
		rows.Wrap(text.Plain(p.Bio))
	}
	row := func(label string, items ...string) {
		if len(items) > 0 {
			rows.Hang(text.Line{text.Dim(label + ": ")}, text.Plain(strings.Join(items, ", ")))
		}
	}
	tied := func(friends bool) []string {
		ties := world.Only(p.Ties, func(t world.Tie) bool { return friends == (t.Kind == world.Befriended) })
		return world.Mapped(ties, func(t world.Tie) string { return strings.TrimSuffix(t.Called()+" ("+t.As+")", " ()") })
	}
	if p.Age > 0 {
		row("Age", fmt.Sprint(p.Age))
	}
	row("Interests", p.Interests...)
	row("Roles", p.Roles...)
	row("Circles", p.Circles...)
	row("Family", tied(false)...)
	row("Old friends", tied(true)...)
	if len(rows.Lines) > 0 {
		page.Heading("Particulars")
		page.Lines = append(page.Lines, rows.Lines...)
	}
}

// writeShared writes the memories of a person's circles, the newest first.
func writeShared(page *text.Page, shared []world.Memory) {
	if len(shared) > 0 {
		page.Heading("Shared with their circles")
	}
	for _, m := range slices.SortedFunc(slices.Values(shared), func(a, b world.Memory) int { return cmp.Compare(b.ID, a.ID) }) {
		page.Flow(text.Line{text.Dim(fmt.Sprintf("%s, day %d ", m.Of, m.Tick.Day()))}, indent(3), text.Plain(m.Text))
	}
}
