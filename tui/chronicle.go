package tui

import (
	"fmt"
	"image"
	"strings"

	"grokbox/palettes"
	"grokbox/tui/text"
	"grokbox/world"
)

// setChronicle is the last of some turning points under their days, and how many of them fit whole.
func setChronicle(entries []world.Entry, room image.Point) (lines []text.Line, shown int) {
	for i := len(entries) - 1; i >= 0 && len(lines) < room.Y; i-- {
		e, page := &entries[i], text.Page{Width: room.X}
		if day := e.Tick.Day(); i == 0 || entries[i-1].Tick.Day() != day {
			label := fmt.Sprintf("Day %d ", day)
			page.Add(text.In(palettes.Accent, label), text.In(palettes.Border, strings.Repeat("─", max(room.X-len(label), 0))))
		}
		page.Hang(clock(e.Tick), text.In(beatRole(e.Beat), e.Text))
		if lines = append(page.Lines, lines...); len(lines) <= room.Y {
			shown++
		}
	}
	return world.Newest(lines, room.Y), shown
}

// beatRole lets the eye pick one thread out of the chronicle, and pass over the ups and downs of bonds.
func beatRole(beat world.Beat) palettes.Role {
	switch beat {
	case world.BeatEveryone, world.BeatRumorDied, world.BeatVigil, world.BeatRitual, world.BeatRitualEnded:
		return palettes.Rumor
	case world.BeatName, world.BeatNameSettled, world.BeatNameDropped:
		return palettes.Good
	case world.BeatRung, world.BeatMissed:
		return palettes.Dim
	default:
		return palettes.Text
	}
}
