package lab

import (
	"fmt"
	"slices"
	"strings"

	"grokbox/world"
)

// loop weighs the days on which the round was steady against those on which it did harm.
type loop struct {
	lead
	walks, troubledDays int
	lastTrouble         int
	comforts, troubles  latest
}

const (
	givenUpBelow = 0.5  // loops a day
	trapFrom     = 0.45 // troubled days a loop
)

func (l *loop) read(e *world.Event) {
	if e.Who != l.Who {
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
	case e.Line != nil && l.about(e.Line.Subject):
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

func (l *loop) about(s world.Subject) bool {
	return s.Topic != world.AboutRumor && (s.Tag == world.TagDoors || s.Tag == world.TagDoorsWrong || s.Tag == world.Tag(l.Place))
}

func (l *loop) answer(r *Report) Answer {
	a := Answer{Key: "loop", Question: "Is " + l.name + "'s loop a comfort or a trap?", Verdict: "a comfort"}
	a.Finding = fmt.Sprintf("%s finished it %s in %s. On %s the count came out wrong or %[1]s spoke against it.",
		l.name, Counted(l.walks, "time"), Counted(len(r.Days), "day"), Counted(l.troubledDays, "day"))
	a.Figures = []Tally{{"loops", l.walks}, {"troubled_days", l.troubledDays}}
	switch {
	case float64(l.walks) < givenUpBelow*float64(len(r.Days)):
		a.Verdict = "neither"
	case float64(l.troubledDays) >= trapFrom*float64(l.walks):
		a.Verdict = "a trap"
	}
	return a.backed(l.comforts, l.troubles)
}

// label follows the search of the bench.
type label struct {
	lead
	clues, letdowns, nearest int
	find                     []world.Entry // the nearest clue, and what came of it
	talk                     latest
}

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
	case e.Line != nil && e.Who == l.Who && len(l.talk) < 2 &&
		(e.Line.Subject.Tag == world.TagClue || e.Line.Subject.Tag == world.TagNoLabel):
		l.talk.add(e)
	}
}

func (l *label) answer(*Report) Answer {
	return Answer{
		Key: "label", Question: "How near does " + l.name + " get to a label?",
		Verdict: fmt.Sprintf("%d of %d steps", l.nearest, world.ClueMax),
		Figures: []Tally{{"nearest", l.nearest}, {"clues", l.clues}, {"letdowns", l.letdowns}},
		Finding: fmt.Sprintf("%s turned up in the bench, and the trail went cold %s.", Counted(l.clues, "clue"), Counted(l.letdowns, "time")),
	}.backed(l.find, l.talk)
}

// trailing times the following done by the one who keeps what others drop.
type trailing struct {
	lead
	others  []*world.Person
	ticks   map[world.Key]int
	longest world.Event
	ends    map[world.Key]latest
}

func newTrailing(l lead, opening *world.Snapshot) *trailing {
	others := world.Only(opening.Stage, func(p *world.Person) bool { return p.Key != l.Who })
	return &trailing{lead: l, others: others, ticks: map[world.Key]int{}, ends: map[world.Key]latest{}}
}

func (t *trailing) read(e *world.Event) {
	known := func(p *world.Person) bool { return p.Key == e.Who }
	if e.Kind == world.KindEnter && e.Who != t.Who && e.Person.Home != "" && !slices.ContainsFunc(t.others, known) {
		t.others = append(t.others, e.Person)
	}
	if e.Who != t.Who || e.Beat != world.BeatFollowed {
		return
	}
	ends := t.ends[e.To]
	ends.add(e)
	t.ticks[e.To], t.ends[e.To] = t.ticks[e.To]+e.Count, ends
	if e.Count > t.longest.Count {
		t.longest = *e
	}
}

func (t *trailing) answer(*Report) Answer {
	a := Answer{Key: "following", Question: "Whom does " + t.name + " follow, and for how long?"}
	for _, p := range t.others {
		a.Figures = append(a.Figures, Tally{"ticks_behind_" + string(p.Key), t.ticks[p.Key]})
	}
	a.Figures = append(a.Figures, Tally{"longest_ticks", t.longest.Count})
	if t.longest.Count == 0 {
		a.Verdict, a.Finding = "nobody", t.name+" never trailed anyone for as long as an hour."
		return a.backed()
	}
	led := slices.SortedStableFunc(slices.Values(t.others), func(a, b *world.Person) int { return t.ticks[b.Key] - t.ticks[a.Key] })
	each := world.Mapped(led, func(p *world.Person) string { return fmt.Sprintf("%s %.1f", p.Name, hours(t.ticks[p.Key])) })
	longest := entryOf(&t.longest)
	a.Verdict = led[0].Name
	a.Finding = fmt.Sprintf("Town hours behind each: %s. The longest stretch was %.1f, behind %s.",
		strings.Join(each, ", "), hours(t.longest.Count), longest.ToName)
	return a.backed(t.ends[led[0].Key], []world.Entry{longest})
}

func hours(ticks int) float64 { return float64(ticks) / float64(world.TicksPerHour) }

// naming follows the names put forward for the place.
type naming struct {
	proposed, settled, dropped int
	standing                   world.ID // the name that is settled
	beats, agreed              latest
}

func newNaming(opening *world.Snapshot) *naming {
	if name, _ := opening.TownName(); name.Settled {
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
	a := Answer{Key: "name", Question: "Do they ever settle on a name for the place?", Verdict: "no"}
	if n.standing != 0 {
		a.Verdict = "yes"
	} else if n.settled > 0 {
		a.Verdict = "for a while"
	}
	a.Finding = fmt.Sprintf("%s put forward, %d agreed, %d dropped.", Counted(n.proposed, "name"), n.settled, n.dropped)
	a.Figures = []Tally{{"proposed", n.proposed}, {"settled", n.settled}, {"dropped", n.dropped}}
	return a.backed(n.beats, n.agreed)
}
