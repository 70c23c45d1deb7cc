package tui

import (
	"fmt"
	"strings"

	"grokbox/tui/text"
	"grokbox/world"
)

func clock(t world.Tick) text.Line { return text.Line{text.Dim(t.Clock() + " ")} }

func dayAndClock(t world.Tick) string { return fmt.Sprintf("day %d %s", t.Day(), t.Clock()) }

func indent(n int) text.Line { return text.Line{text.Plain(text.Spaces(n))} }

// listed returns names as prose.
func listed(names []string) string {
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}

// figure is a number with its thousands marked.
func figure(n int) string {
	if n < 1000 {
		return fmt.Sprint(n)
	}
	return fmt.Sprintf("%s,%03d", figure(n/1000), n%1000)
}

// counted is so many of a thing whose plural ends in s.
func counted(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return figure(n) + " " + thing
}

// population counts everyone in the town, on stage or not.
func population(snap *world.Snapshot) int { return max(snap.Population, len(snap.Stage)) }

// kindOf names a kind of mind for a newcomer, to whom "offline" beside LIVE would read as a fault.
func kindOf(source world.Source) string {
	if source == world.FromModel {
		return "model"
	}
	return "scripted"
}

// oddSource names the kind of mind behind a line, unless it is the kind that the header names.
func oddSource(source world.Source, snap *world.Snapshot) string {
	if source == "" || kindOf(source) == kindOf(snap.Source) {
		return ""
	}
	return " (" + kindOf(source) + ")"
}
