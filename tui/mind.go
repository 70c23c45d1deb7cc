package tui

import (
	"cmp"
	"fmt"
	"slices"

	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/tui/text"
	"grokbox/world"
)

// What comes first is kept short, so that a panel opens on some memories. The rest of each comes after.
const (
	bioRows       = 5
	memoriesOnTop = 3
	linesOnTop    = 2
)

func writeMind(page *text.Page, snap *world.Snapshot, p *world.Dossier) {
	mind, bio := &p.Mind, text.Page{Width: page.Width}
	bio.Wrap(text.Dim(p.Bio))
	page.Lines = append(page.Lines, bio.First(bioRows)...)
	olderLines := max(len(mind.Lines)-linesOnTop, 0)
	latest, rest := notable(mind.Memories)
	page.Heading(fmt.Sprintf("Memories (%d)", len(mind.Memories)))
	writeMemories(page, latest)
	writeReflection(page, &mind.Reflection)
	writeTraits(page, mind.Traits)
	writeBonds(page, snap, p.Person)
	writeLines(page, "Said, and thought", snap, p.Profile, mind.Lines[olderLines:])
	writeLasting(page, mind.Lasting)
	writeBeliefs(page, snap, mind.Beliefs)
	writeParticulars(page, p.Profile, len(bio.Lines) > bioRows)
	if len(rest) > 0 {
		page.Heading("Other memories")
		writeMemories(page, rest)
	}
	writeShared(page, p.Shared)
	writeLines(page, "Said earlier", snap, p.Profile, mind.Lines[:olderLines])
	if mind.Thought.Text != "" {
		page.Heading("Left unsaid")
		page.Hang(clock(mind.Thought.Tick), text.Plain(mind.Thought.Text).Italic())
	}
	writeLandmarks(page, p.Landmarks)
}

// notable picks the latest few memories that are more than a glimpse of somebody, or failing those any.
func notable(memories []world.Memory) (latest, rest []world.Memory) {
	latest = world.Only(memories, func(m world.Memory) bool { return m.Tag != world.TagSighting })
	if latest == nil {
		latest = memories
	}
	latest = world.Newest(latest, memoriesOnTop)
	return latest, world.Only(memories, func(m world.Memory) bool {
		return !slices.ContainsFunc(latest, func(top world.Memory) bool { return top.ID == m.ID })
	})
}

func writeReflection(page *text.Page, r *world.Reflection) {
	page.Heading("Last reflection")
	if r.Text == "" {
		page.Wrap(text.Dim("None yet. It comes at night."))
		return
	}
	page.Wrap(text.Plain(r.Text).Italic())
	writeGrounds(page, 0, r.RestsOn)
}

func writeTraits(page *text.Page, traits []world.Trait) {
	if len(traits) > 0 {
		page.Heading("Has grown")
	}
	for _, trait := range traits {
		page.Wrap(text.In(palettes.Accent, string(trait.Manner)), text.Dim(fmt.Sprintf(" since day %d", trait.Since.Day())))
		if trait.Belief != "" {
			page.Hang(indent(2), text.Plain(trait.Belief).Italic())
		}
		writeGrounds(page, 2, trait.RestsOn)
	}
}

// writeLasting sets each beside what really happened, which the mind no longer knows.
func writeLasting(page *text.Page, memories []world.Memory) {
	if len(memories) > 0 {
		page.Heading("Lasting memories")
	}
	for _, m := range slices.SortedFunc(slices.Values(memories), func(a, b world.Memory) int { return cmp.Compare(a.Tick, b.Tick) }) {
		told := []text.Span{text.Plain(m.Text)}
		if m.Legend.Told > 0 {
			told = append(told, text.Dim(" (told "+counted(m.Legend.Told, "time")+")"))
		}
		page.Flow(text.Line{text.In(palettes.Accent, fmt.Sprintf("day %d ", m.Tick.Day()))}, indent(2), told...)
		if m.Legend.Was != "" {
			writeGrounds(page, 2, []string{"At the time: " + m.Legend.Was})
		}
	}
}

func writeGrounds(page *text.Page, depth int, memories []string) {
	for _, memory := range memories {
		page.Hang(append(indent(depth), text.Dim("└ ")), text.Dim(memory))
	}
}

func writeLines(page *text.Page, heading string, snap *world.Snapshot, who *world.Profile, lines []world.Line) {
	if len(lines) > 0 {
		page.Heading(heading)
	}
	for _, line := range slices.Backward(lines) {
		lead := clock(line.Tick)
		page.Hang(lead, text.In(text.RoleFor(who), "“"+line.Text+"”"+oddSource(line.Source, snap)))
		if line.Thought != "" {
			page.Hang(indent(lead.Width()), text.Plain(line.Thought).Italic())
		}
		writeGrounds(page, lead.Width(), line.RestsOn)
	}
}

// writeBonds keeps a small cast in its order. Of a large one it has the dearest first, and only counts the strangers.
func writeBonds(page *text.Page, snap *world.Snapshot, p *world.Person) {
	const gaugeCols, smallCast = 8, 6
	page.Heading("Bonds")
	bonds := snap.BondsOf(p)
	all, cols := len(bonds), 0
	if all > smallCast {
		bonds = world.Only(bonds, func(b world.Bond) bool { return b.Familiarity != 0 || b.Warmth() != 0 })
		slices.SortStableFunc(bonds, func(a, b world.Bond) int { return b.Warmth() - a.Warmth() })
	}
	names := world.Mapped(bonds, func(bond world.Bond) text.Span {
		name := text.Name(snap.State, bond.With)
		if snap.Person(bond.With) == nil {
			name.Text = cmp.Or(bond.Name, name.Text)
		}
		if page.Width > 0 {
			name.Text = text.Short(name.Text, page.Width/3, snap.Stage)
		}
		cols = max(cols, grid.Width(name.Text))
		return name
	})
	for i, name := range names {
		name.Text = text.Pad(name.Text, cols+1)
		warmth := text.Gauge(float64(bonds[i].Warmth())/world.BondMax, gaugeCols, name.Role)
		page.Hang(text.Join(text.Line{name}, warmth, indent(1)), text.Plain(bonds[i].Feeling()))
	}
	if all > len(bonds) {
		page.Add(text.Dim(counted(all-len(bonds), "stranger") + " yet to meet."))
	} else if all == 0 {
		page.Add(text.Dim("None yet."))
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

// newestLandmark changes whenever somebody gets a landmark.
func newestLandmark(snap *world.Snapshot, who world.Key) int64 {
	for i := len(snap.Landmarks) - 1; i >= 0; i-- {
		if landmark := &snap.Landmarks[i]; landmark.Pair.Has(who) {
			return mix(int64(landmark.Tick), hash(landmark.Text))
		}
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
	for _, m := range slices.Backward(memories) {
		importance := text.Dim(fmt.Sprintf("%2d/10 ", m.Importance))
		if m.Importance >= weighty {
			importance.Role = palettes.Accent
		}
		lead := text.Line{importance, text.Dim(fmt.Sprintf("%-7s d%d %s ", m.Kind, m.Tick.Day(), m.Tick.Clock()))}
		page.Flow(lead, indent(3), text.Plain(m.Text))
	}
}
