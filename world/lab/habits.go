package lab

import (
	"fmt"
	"slices"
	"strings"

	"grokbox/world"
)

// loop weighs the days on which Bolt's loop was steady against those on which it did harm.
type loop struct {
	walks, troubledDays int
	lastTrouble         int
	comforts, troubles  latest
}

const (
	givenUpBelow = 0.5  // loops a day
	trapFrom     = 0.45 // troubled days a loop
)

func (l *loop) read(e *world.Event) {
	if e.Who != world.Bolt {
		return
	}
	stance := world.Unsure
	switch {
	case e.Beat == world.BeatDoors:
		l.walks++
		if len(l.comforts) == 0 {
			stance = world.For
		}
	case e.Beat == world.BeatDoorsWrong:
		l.walks, stance = l.walks+1, world.Against
	case e.Line != nil && aboutTheLoop(e.Line.Subject):
		stance = e.Line.Subject.Stance
	}
	switch day := e.Tick.Day(); {
	case stance == world.For:
		l.comforts.add(e)
	case stance == world.Against && day != l.lastTrouble:
		l.troubledDays, l.lastTrouble = l.troubledDays+1, day
		fallthrough
	case stance == world.Against:
		l.troubles.add(e)
	}
}

func aboutTheLoop(s world.Subject) bool {
	return s.Topic != world.AboutRumor && (s.Tag == world.TagDoors || s.Tag == world.TagDoorsWrong || s.Tag == world.Tag(world.Loop))
}

func (l *loop) answer(r *Report) Answer {
	a := Answer{Key: "loop", Question: "Is Bolt's loop a comfort or a trap?", Verdict: "a comfort"}
	a.Finding = fmt.Sprintf("Bolt finished it %s in %s. On %s the count came out wrong or Bolt spoke against it.",
		counted(l.walks, "time"), counted(len(r.Days), "day"), counted(l.troubledDays, "day"))
	a.Figures = []Tally{{"loops", l.walks}, {"troubled_days", l.troubledDays}}
	switch {
	case float64(l.walks) < givenUpBelow*float64(len(r.Days)):
		a.Verdict = "neither"
	case float64(l.troubledDays) >= trapFrom*float64(l.walks):
		a.Verdict = "a trap"
	}
	return a.backed(l.comforts, l.troubles)
}

// label follows Glitch's search.
type label struct {
	clues, letdowns, nearest int
	find                     []world.Entry // the nearest clue, and what came of it
	talk                     latest
}

func newLabel(opening *world.Snapshot) *label { return &label{nearest: opening.Marks.Clue} }

func (l *label) read(e *world.Event) {
	switch {
	case e.Beat == world.BeatClue:
		if l.clues++; e.Count >= l.nearest {
			l.nearest, l.find, l.talk = e.Count, []world.Entry{entryOf(e)}, nil
		}
	case e.Beat == world.BeatNoLabel:
		if l.letdowns++; len(l.find) < 2 {
			l.find = append(l.find, entryOf(e))
		}
	case e.Line != nil && e.Who == world.Glitch && len(l.talk) < 2 &&
		(e.Line.Subject.Tag == world.TagClue || e.Line.Subject.Tag == world.TagNoLabel):
		l.talk.add(e)
	}
}

func (l *label) answer(*Report) Answer {
	return Answer{
		Key: "label", Question: "How near does Glitch get to a label?",
		Verdict: fmt.Sprintf("%d of %d steps", l.nearest, world.ClueMax),
		Figures: []Tally{{"nearest", l.nearest}, {"clues", l.clues}, {"letdowns", l.letdowns}},
		Finding: fmt.Sprintf("%s turned up in the bench, and the trail went cold %s.", counted(l.clues, "clue"), counted(l.letdowns, "time")),
	}.backed(l.find, l.talk)
}

// trailing times Spark's following.
type trailing struct {
	ticks   world.PerBot[int]
	longest world.Event
	ends    world.PerBot[latest]
}

func (t *trailing) read(e *world.Event) {
	if e.Who != world.Spark || e.Beat != world.BeatFollowed {
		return
	}
	*t.ticks.Of(e.To) += e.Count
	t.ends.Of(e.To).add(e)
	if e.Count > t.longest.Count {
		t.longest = *e
	}
}

func (t *trailing) answer(*Report) Answer {
	a := Answer{Key: "following", Question: "Whom does Spark follow, and for how long?"}
	for _, bot := range world.Bots[1:] {
		a.Figures = append(a.Figures, Tally{"ticks_behind_" + bot.String(), *t.ticks.Of(bot)})
	}
	a.Figures = append(a.Figures, Tally{"longest_ticks", t.longest.Count})
	if t.longest.Count == 0 {
		a.Verdict, a.Finding = "nobody", "Spark never trailed anyone for as long as an hour."
		return a.backed()
	}
	led := slices.Clone(world.Bots[1:])
	slices.SortStableFunc(led, func(a, b world.Bot) int { return *t.ticks.Of(b) - *t.ticks.Of(a) })
	var each []string
	for _, bot := range led {
		each = append(each, fmt.Sprintf("%s %.1f", bot.Name(), hours(*t.ticks.Of(bot))))
	}
	a.Verdict = led[0].Name()
	a.Finding = fmt.Sprintf("Town hours behind each: %s. The longest stretch was %.1f, behind %s.",
		strings.Join(each, ", "), hours(t.longest.Count), t.longest.To.Name())
	return a.backed(*t.ends.Of(led[0]), []world.Entry{entryOf(&t.longest)})
}

func hours(ticks int) float64 { return float64(ticks) / float64(world.TicksPerHour) }

// naming follows the names put forward for the place.
type naming struct {
	proposed, settled, dropped int
	standing                   world.ID // the name that all four hold to
	beats, agreed              latest
}

func newNaming(opening *world.Snapshot) *naming {
	if name, _ := opening.Name(); name.Settled {
		return &naming{standing: name.ID}
	}
	return &naming{}
}

func (n *naming) read(e *world.Event) {
	switch e.Beat {
	case world.BeatName:
		n.proposed++
		n.beats.add(e)
	case world.BeatNameSettled:
		n.settled, n.standing = n.settled+1, e.Ref
		n.agreed.add(e)
	case world.BeatNameDropped:
		if n.dropped++; n.standing == e.Ref {
			n.standing = 0
		}
		n.beats.add(e)
	}
}

func (n *naming) answer(*Report) Answer {
	a := Answer{Key: "name", Question: "Do the four ever settle on a name for the place?", Verdict: "no"}
	if n.standing != 0 {
		a.Verdict = "yes"
	} else if n.settled > 0 {
		a.Verdict = "for a while"
	}
	a.Finding = fmt.Sprintf("%s put forward, %d agreed by all four, %d dropped.", counted(n.proposed, "name"), n.settled, n.dropped)
	a.Figures = []Tally{{"proposed", n.proposed}, {"settled", n.settled}, {"dropped", n.dropped}}
	return a.backed(n.beats, n.agreed)
}
