package rules

import (
	"strconv"

	"grokbox/world"
	"grokbox/world/pack"
)

const (
	benchTakes     = 4 * world.TicksPerHour
	cluePercent    = 55
	letdownPercent = 30
)

// bench is taken apart and put back in search of a label. Clues turn up while it is open, and every
// one of them comes to nothing in the end.
type bench struct {
	*Town
	world.Casting
}

func joinBench(t *Town, casting world.Casting) {
	b, s := bench{t, casting}, &t.stories
	s.labour = append(s.labour, b.tinker)
	s.doing = append(s.doing, func(p *actor, place world.Place) world.Activity {
		return when(p.Key == b.Who && place == b.Place, world.Tinkering)
	})
}

func (b bench) tinker(p *actor) {
	if p.Body.Doing != world.Tinkering || p.Body.Place != b.Place {
		return
	}
	work := &b.progress.Work
	if work.Bench += glance; work.Bench >= benchTakes {
		work.Bench = 0
		b.turn(p)
	}
}

func (b bench) turn(p *actor) {
	marks := b.state.Marks
	beat := func(beat world.Beat, count int, sentence pack.Sentence, detail string) world.Event {
		return world.Event{Beat: beat, Who: p.Key, Place: b.Place, Count: count, Text: sentence.Fill(slots{Who: p.Name, Words: detail})}
	}
	if marks.BenchApart = !marks.BenchApart; marks.BenchApart {
		pieces := 11 + b.dice.Roll(9)
		b.note(beat(world.BeatBenchApart, pieces, b.words.BenchApart, b.chore(p, world.TagBenchApart, strconv.Itoa(pieces), 4)))
		if b.dice.Percent(cluePercent) {
			clue := b.chore(p, world.TagClue, b.pack.Chores[world.TagClue].Details[marks.Clue], 7)
			marks.Clue++
			b.chronicle(beat(world.BeatClue, marks.Clue, b.words.Clue, clue))
		}
	} else {
		marks.Rebuilds++
		b.note(beat(world.BeatBenchWrong, marks.Rebuilds, b.words.BenchWrong, b.chore(p, world.TagBenchWrong, "", 5)))
		if marks.Clue == world.ClueMax || marks.Clue > 0 && b.dice.Percent(letdownPercent) {
			b.chronicle(beat(world.BeatNoLabel, marks.Clue, b.words.NoLabel, b.chore(p, world.TagNoLabel, "", 7)))
			marks.Clue = 0
		}
	}
	b.setMarks(marks)
}
