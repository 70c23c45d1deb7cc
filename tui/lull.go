package tui

import (
	"fmt"
	"strings"
	"time"

	"grokbox/palettes"
	"grokbox/tui/text"
	"grokbox/world"
)

// writeComing fills a lull.
func (p entriesPane) writeComing(page *text.Page, next world.Coming, snap *world.Snapshot) {
	lead, what, when := " Next: ", next.Fixture, "· "+next.Due.Clock()
	if pair := next.Meeting.Pair; what == "" {
		names := world.Mapped(pair, func(who world.Key) string { return text.ShortName(snap.State, who, widestName).Text })
		what = strings.Join(names, " & ") + " " + snap.Site(next.Meeting.Place).At
	}
	switch wait := waitFor(next, snap); {
	case wait == 0:
		lead, when = " Now: ", ""
	case p.studio.options.Transport != nil: // which has a speed of its own
	case wait >= 2*time.Minute:
		when += fmt.Sprintf(", in %.0f min", wait.Minutes())
	default:
		when += fmt.Sprintf(", in %.0f s", wait.Seconds())
	}
	page.Flow(text.Line{text.In(palettes.Good, lead).Bold()}, indent(3), text.In(palettes.Good, what), text.Dim(" "+strings.ReplaceAll(when, " ", "\u00a0")))
}

// coming is what is due next, or fell due so lately that people are still on their way to it.
func coming(snap *world.Snapshot) (world.Coming, bool) {
	return snap.Coming(snap.Tick - world.TicksPerHour)
}

// waitFor is the real time until something, in steps that repaint a quiet log no more than talk does.
func waitFor(next world.Coming, snap *world.Snapshot) time.Duration {
	const step = 5 * time.Second
	wait := time.Duration(max(next.Due-snap.Tick, 0)) * world.TickLength
	if wait > time.Minute*3/2 {
		return wait.Round(time.Minute)
	}
	return (wait + step - 1).Truncate(step)
}
