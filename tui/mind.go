package tui

import (
	"cmp"
	"fmt"
	"slices"

	"grokbox/palettes"
	"grokbox/tui/text"
	"grokbox/world"
)

// linesOnTop is how many of a person's lines come before its memories. The rest come after.
const linesOnTop = 2

func writeMind(page *text.Page, snap *world.Snapshot, p *world.Dossier) {
	who, mind := p.Key, &p.Mind
	page.Wrap(text.Dim(p.Bio))
	writeParticulars(page, p.Profile)
	writeReflection(page, &mind.Reflection)
	earlier := max(len(mind.Lines)-linesOnTop, 0)
	writeBonds(page, snap, p.Person)
	writeLines(page, "Said, and thought", snap, who, mind.Lines[earlier:])
	writeBeliefs(page, snap, mind.Beliefs)
	writeMemories(page, mind.Memories)
	writeShared(page, p.Shared)
	writeLines(page, "Said earlier", snap, who, mind.Lines[:earlier])
	if mind.Thought.Text != "" {
		page.Heading("Left unsaid")
		page.Hang(clock(mind.Thought.Tick), text.Plain(mind.Thought.Text).Italic())
	}
	writeLandmarks(page, p.Landmarks)
}

func clock(t world.Tick) text.Line { return text.Line{text.Dim(t.Clock() + " ")} }

func dayAndClock(t world.Tick) string { return fmt.Sprintf("day %d %s", t.Day(), t.Clock()) }

func indent(n int) text.Line { return text.Line{text.Plain(text.Spaces(n))} }

func writeReflection(page *text.Page, r *world.Reflection) {
	page.Heading("Last reflection")
	if r.Text == "" {
		page.Wrap(text.Dim("None yet. It comes at night."))
		return
	}
	page.Wrap(text.Plain(r.Text).Italic())
	writeGrounds(page, 0, r.RestsOn)
}

func writeGrounds(page *text.Page, depth int, memories []string) {
	for _, memory := range memories {
		page.Hang(append(indent(depth), text.Dim("└ ")), text.Dim(memory))
	}
}

func writeLines(page *text.Page, heading string, snap *world.Snapshot, who world.Key, lines []world.Line) {
	if len(lines) > 0 {
		page.Heading(heading)
	}
	for _, line := range slices.Backward(lines) {
		lead := clock(line.Tick)
		page.Hang(lead, text.In(text.RoleOf(snap.State, who), "“"+line.Text+"”"+oddSource(line.Source, snap)))
		if line.Thought != "" {
			page.Hang(indent(lead.Width()), text.Plain(line.Thought).Italic())
		}
		writeGrounds(page, lead.Width(), line.RestsOn)
	}
}

func writeBonds(page *text.Page, snap *world.Snapshot, p *world.Person) {
	const gaugeCols = 8
	page.Heading("Bonds")
	for _, bond := range snap.BondsOf(p) {
		other := bond.With
		name := text.Name(snap.State, other)
		if snap.Person(other) == nil {
			name.Text = cmp.Or(bond.Name, name.Text)
		}
		name.Text = text.Pad(name.Text, nameCols)
		warmth := text.Gauge(float64(bond.Warmth())/world.BondMax, gaugeCols, text.RoleOf(snap.State, other))
		page.Hang(text.Join(text.Line{name}, warmth, indent(1)), text.Plain(bond.Feeling()))
	}
}

func writeLandmarks(page *text.Page, own []world.Landmark) {
	if len(own) > 0 {
		page.Heading("Landmarks")
	}
	for _, landmark := range slices.Backward(own) {
		page.Hang(text.Line{text.Dim(fmt.Sprintf("day %d ", landmark.Tick.Day()))}, text.Plain(landmark.Text))
	}
}

// newestLandmark changes whenever a pair gets a landmark.
func newestLandmark(snap *world.Snapshot) int64 {
	if n := len(snap.Landmarks); n > 0 {
		return int64(snap.Landmarks[n-1].Tick) ^ hash(snap.Landmarks[n-1].Text)
	}
	return 0
}

func writeBeliefs(page *text.Page, snap *world.Snapshot, beliefs []world.Belief) {
	if len(beliefs) > 0 {
		page.Heading("Rumors held")
	}
	for _, belief := range beliefs {
		how := belief.Conviction()
		if belief.From != world.Nobody {
			how += ", from " + snap.NameOf(belief.From)
		}
		page.Hang(text.Line{text.In(palettes.Rumor, "◆ ")}, text.Plain(fmt.Sprintf("%s (%s)", belief.Words, how)))
	}
}

func writeMemories(page *text.Page, memories []world.Memory) {
	const weighty = 7 // importance from which a memory stands out
	page.Heading(fmt.Sprintf("Memories (%d)", len(memories)))
	for _, m := range slices.Backward(memories) {
		importance := text.Dim(fmt.Sprintf("%2d/10 ", m.Importance))
		if m.Importance >= weighty {
			importance.Role = palettes.Accent
		}
		lead := text.Line{importance, text.Dim(fmt.Sprintf("%-7s d%d %s ", m.Kind, m.Tick.Day(), m.Tick.Clock()))}
		page.Flow(lead, indent(3), text.Plain(m.Text))
	}
}
