package world

import (
	"fmt"
	"slices"
	"strconv"
)

// work counts the ticks of labour that have not yet come to anything.
type work struct {
	Corn      Tick `json:"corn"`
	CornToday Tick `json:"corn_today"`
	Bench     Tick `json:"bench"`
}

const (
	cornStageTakes = 5 * TicksPerHour // a little under a day's tending
	cornNeeds      = 3 * TicksPerHour // with less in a day it wilts, and with two such days it dies
	badLuckPercent = 7                // the chance of a day that is bad for corn whatever is done
	benchTakes     = 4 * TicksPerHour
	cluePercent    = 55
	letdownPercent = 30
	trueDoors      = 5
	keepsakesKept  = 12
)

func (t *Town) setMarks(marks Marks) { t.emit(Event{Kind: KindMarks, Marks: &marks}) }

// recall has a bot remember how a chore turned out. With no detail given, one is drawn.
func (t *Town) recall(bot Bot, tag Tag, detail string, importance int) string {
	outcome := happenings.Chore[tag]
	if detail == "" {
		detail = outcome.anyDetail(&t.dice)
	}
	t.remember(bot, outcome.memory(tag, detail, importance))
	return detail
}

func (t *Town) doChores(bot Bot) {
	if !t.arrived(bot) {
		return
	}
	labour := &t.state.Work
	switch t.body(bot).Doing {
	case Tending:
		labour.CornToday += glance
		if labour.Corn += glance; labour.Corn >= cornStageTakes && !t.books.Marks.Wilted {
			labour.Corn = 0
			t.growCorn(bot)
		}
	case Tinkering:
		if labour.Bench += glance; labour.Bench >= benchTakes {
			labour.Bench = 0
			t.workBench(bot)
		}
	}
}

func (t *Town) growCorn(bot Bot) {
	marks := t.books.Marks
	if marks.Corn < CornRipe {
		t.recall(bot, TagCorn, happenings.Chore[TagCorn].Details[marks.Corn], 4)
		marks.Corn++
		t.setMarks(marks)
		return
	}
	ears := 20 + t.dice.roll(60)
	marks.Corn, marks.Harvests = 0, marks.Harvests+1
	t.setMarks(marks)
	t.recall(bot, TagHarvest, strconv.Itoa(ears), 7)
	t.stir(bot, Glad)
	t.chronicle(Event{Beat: BeatHarvest, Who: bot, Place: Rows, Count: ears,
		Text: fmt.Sprintf("%s brings in the corn: %d ears.", bot.Name(), ears)})
}

func (t *Town) reviewCorn() {
	marks, tended := t.books.Marks, t.state.Work.CornToday
	t.state.Work.CornToday = 0
	if marks.Corn == 0 || t.since(Opening) < TicksPerDay {
		return
	}
	ailing := tended < cornNeeds || t.dice.percent(badLuckPercent)
	switch {
	case ailing && marks.Wilted:
		marks.Corn, marks.Wilted, t.state.Work.Corn = 0, false, 0
		t.recall(Root, TagBlight, "", 8)
		t.chronicle(Event{Beat: BeatBlight, Who: Root, Place: Rows, Text: "The corn goes brown and lies down."})
	case ailing == marks.Wilted:
		return
	default:
		marks.Wilted = ailing
	}
	t.setMarks(marks)
}

// workBench takes the bench apart or puts it back. Clues turn up while it is open, and every one of
// them comes to nothing in the end.
func (t *Town) workBench(bot Bot) {
	marks := t.books.Marks
	beat := func(beat Beat, count int, format, detail string) Event {
		return Event{Beat: beat, Who: bot, Place: Bench, Count: count, Text: fmt.Sprintf(format, bot.Name(), detail)}
	}
	if marks.BenchApart = !marks.BenchApart; marks.BenchApart {
		pieces := 11 + t.dice.roll(9)
		t.note(beat(BeatBenchApart, pieces, "%s has the bench in %s pieces.", t.recall(bot, TagBenchApart, strconv.Itoa(pieces), 4)))
		if t.dice.percent(cluePercent) {
			clue := t.recall(bot, TagClue, happenings.Chore[TagClue].Details[marks.Clue], 7)
			marks.Clue++
			t.chronicle(beat(BeatClue, marks.Clue, "%s finds %s inside the bench.", clue))
		}
	} else {
		marks.Rebuilds++
		t.note(beat(BeatBenchWrong, marks.Rebuilds, "%s puts the bench back. It has %s now.", t.recall(bot, TagBenchWrong, "", 5)))
		if marks.Clue == ClueMax || marks.Clue > 0 && t.dice.percent(letdownPercent) {
			t.chronicle(beat(BeatNoLabel, marks.Clue, "What %s took for a label was only %s.", t.recall(bot, TagNoLabel, "", 7)))
			marks.Clue = 0
		}
	}
	t.setMarks(marks)
}

// countDoors ends a loop. Others may walk it, but only Bolt counts.
func (t *Town) countDoors(bot Bot) {
	if bot != Bolt {
		return
	}
	marks := t.books.Marks
	before := marks.Doors
	if before == 0 {
		before = trueDoors
	}
	marks.Doors = before
	if t.dice.percent(t.recountPercent()) {
		marks.Doors = trueDoors - 1 + t.dice.roll(4)
	}
	t.setMarks(marks)
	count := Event{Beat: BeatDoors, Who: bot, Place: Loop, Count: marks.Doors, Text: fmt.Sprintf("Bolt counts %d doors.", marks.Doors)}
	if marks.Doors == before {
		t.recall(bot, TagDoors, strconv.Itoa(marks.Doors), 3)
		t.note(count)
		return
	}
	t.recall(bot, TagDoorsWrong, strconv.Itoa(marks.Doors), 6)
	t.stir(bot, Uneasy)
	count.Beat, count.Text = BeatDoorsWrong, fmt.Sprintf("%s There were %d.", count.Text, before)
	t.chronicle(count)
}

// collect adds an unfinished sentence to Spark's collection.
func (t *Town) collect(bot Bot, subject Subject) {
	marks := t.books.Marks
	if bot != Spark || subject.Stance == Against || subject.Words == "" || slices.Contains(marks.Keepsakes, subject.Words) {
		return
	}
	marks.Keepsakes, marks.Collected = newest(appended(marks.Keepsakes, subject.Words), keepsakesKept), marks.Collected+1
	t.setMarks(marks)
	t.note(Event{Beat: BeatKeepsake, Who: bot, Count: marks.Collected, Quotes: Subject{Topic: AboutKeepsake, Words: subject.Words},
		Text: fmt.Sprintf("Spark keeps sentence number %d: %s", marks.Collected, quote(subject.Words))})
}
