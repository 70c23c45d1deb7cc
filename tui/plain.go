package tui

import (
	"cmp"
	"fmt"

	"grokbox/tui/text"
	"grokbox/world"
)

// LogLine is an entry as one line of plain text, in words that a screen reader can say.
func LogLine(e world.Entry) string {
	var lead string
	switch e.Kind {
	case world.KindSay:
		lead = e.Name
		if e.To != world.Nobody {
			lead += " to " + e.ToName
		}
		lead += ": "
	case world.KindReflect:
		lead = e.Name + " reflects: "
	case world.KindTell:
		lead = "Rumor: "
	default:
	}
	line := fmt.Sprintf("Day %d %s  %s%s", e.Tick.Day(), e.Tick.Clock(), lead, world.Clean(e.Text))
	if e.Source == world.FromFallback {
		line += " (fallback)"
	}
	return line
}

// MindText is a person's mind panel as plain text, wrapped to width unless that is 0.
func MindText(snap *world.Snapshot, p *world.Dossier, width int) string {
	page, body := text.Page{Width: width}, &p.Body
	page.Add(text.Plain(fmt.Sprintf("%s (%s), %s", p.Name, cmp.Or(p.Badge, string(p.Key)), cmp.Or(p.Trade, p.Temperament))))
	if snap.Person(p.Key) == nil {
		page.Wrap(text.Plain(lastSeen(p)))
	} else {
		page.Wrap(text.Plain(fmt.Sprintf("Now: %s. Mood: %s. Energy %d, social %d.",
			doing(snap, body), body.Mood, body.Energy.At(snap.Tick), body.Social.At(snap.Tick))))
	}
	page.Gap()
	writeMind(&page, snap, p)
	return page.String()
}

// RumorTrees is every rumor as a tree of who told whom and how the words
// changed, in plain text, wrapped to width unless that is 0.
func RumorTrees(snap *world.Snapshot, width int) string {
	page := text.Page{Width: width}
	writeRumors(&page, snap)
	return page.String()
}
