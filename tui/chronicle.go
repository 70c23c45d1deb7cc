package tui

import (
	"fmt"
	"image"
	"strings"

	"grokbox/palettes"
	"grokbox/tui/cut"
	"grokbox/tui/grid"
	"grokbox/tui/mosaic"
	"grokbox/tui/text"
	"grokbox/world"
)

// chronicleChrome is the rows above the entries: which are listed, or what is being typed.
const chronicleChrome = 1

// chroniclePane is the entries around a viewer's place. Those at the live end share it.
type chroniclePane struct {
	place
	zone Zone
}

func (chroniclePane) Stamp(snap *world.Snapshot) mosaic.Stamp {
	return mosaic.Stamp{int64(newestID(snap.Chronicle)), int64(realMinuteOf(snap))}
}

// write sets entries under their days, and returns the entry that each line belongs to: 0 for a day's.
func (p chroniclePane) write(page *text.Page, entries []world.Entry, snap *world.Snapshot) (owners []world.ID) {
	for i, e := range entries {
		if day := e.Tick.Day(); i == 0 || entries[i-1].Tick.Day() != day {
			label, when := fmt.Sprintf("Day %d ", day), ""
			if !snap.Epoch.IsZero() {
				when = " " + p.zone.Ago(snap, e.Tick)
			}
			page.Add(text.In(palettes.Accent, label), text.In(palettes.Border, strings.Repeat("─", max(page.Width-len(label+when), 0))), text.Dim(when))
			owners = append(owners, 0)
		}
		words, before := text.In(beatRole(e.Beat), e.Text), len(page.Lines)
		if p.all && e.Weight >= world.Major {
			words = words.Bold()
		}
		page.Hang(text.Join(indent(2), clock(e.Tick)), words)
		for range len(page.Lines) - before {
			owners = append(owners, e.ID)
		}
	}
	return owners
}

// inView is the lines that fill a room with the chosen entry in the middle, as far as the ends allow.
func (p chroniclePane) inView(room image.Point, snap *world.Snapshot) (lines []text.Line, owners []world.ID, chosen world.ID) {
	entries, at := p.entries(snap)
	if len(entries) == 0 {
		return nil, nil, 0
	}
	page, rows := text.Page{Width: room.X}, max(room.Y-chronicleChrome, 1)
	owners, chosen = p.write(&page, entries[max(at-rows, 0):min(at+rows, len(entries))], snap), entries[at].ID
	first := 0
	for owners[first] != chosen {
		first++
	}
	top := min(cut.Clamp(first-rows/2, 0, len(owners)-rows), first)
	end := min(top+rows, len(owners))
	return page.Lines[top:end], owners[top:end], chosen
}

func (p chroniclePane) Paint(g grid.Grid, look palettes.Look, snap *world.Snapshot) {
	ink := text.Ink{Look: look}
	lines, owners, chosen := p.inView(image.Pt(g.W, g.H), snap)
	ink.Clear(g)
	for y, line := range lines {
		row, rowInk := g.Sub(image.Rect(0, chronicleChrome+y, g.W, chronicleChrome+y+1)), ink
		if owners[y] == chosen {
			rowInk.Paper = palettes.Panel
			rowInk.Clear(row)
		}
		if rowInk.Write(row, 0, 0, line); owners[y] == chosen && (y == 0 || owners[y-1] != chosen) {
			rowInk.Write(row, 0, 0, text.Line{text.In(palettes.Accent, "›").Bold()})
		}
	}
	if lines == nil {
		ink.Write(g, 0, chronicleChrome, text.Line{text.Dim(p.absence()).Italic()})
	}
	head := text.Page{Width: g.W}
	p.writeHead(&head, snap)
	ink.Clear(g.Sub(image.Rect(0, 0, g.W, len(head.Lines))))
	ink.Lines(g, head.Lines)
}

func (p place) absence() string {
	switch {
	case p.leaf == nil && !p.live():
		return "Reading…"
	case p.words != "":
		return "Nothing is found."
	}
	return "Nothing yet."
}

func (p place) writeHead(page *text.Page, snap *world.Snapshot) {
	tab := func(name string, open bool) text.Span {
		if open {
			return text.In(palettes.Accent, name).Chip()
		}
		return text.Dim(" " + name + " ")
	}
	switch line := (text.Line{tab("major", !p.all), tab("all", p.all)}); {
	case p.prompt != noPrompt:
		page.Hang(text.Line{text.In(palettes.Accent, string(p.prompt)).Bold()}, text.Plain(p.typed).Bold(), text.In(palettes.Accent, "_"))
	case p.notice != "":
		page.Wrap(text.In(palettes.Warn, p.notice))
	case p.words != "":
		page.Add(append(line, text.Dim("  with "), text.Plain(p.words).Bold())...)
	default:
		page.Add(line...)
		if entries, at := p.entries(snap); len(entries) > 0 { // since its day's heading may be out of view
			day := fmt.Sprintf("day %d of %d", entries[at].Day, snap.Tick.Day())
			page.Lines[0] = append(line, text.Dim(text.Spaces(page.Width-line.Width()-len(day))+day))
		}
	}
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
