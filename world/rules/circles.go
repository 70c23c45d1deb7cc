package rules

import (
	"cmp"
	"slices"

	"grokbox/world"
	"grokbox/world/pack"
	"grokbox/world/recall"
)

// meeting is the one circle that is meeting, or about to.
type meeting struct {
	Circle string      `json:"circle"`
	Place  world.Place `json:"place"`
	Until  world.Tick  `json:"until"`
	Called world.Group `json:"called"`
	Heard  bool        `json:"heard,omitempty"` // it has had its first talk
	Begun  bool        `json:"begun,omitempty"`
}

const (
	meetingLasts = 3 * world.TicksPerHour
	// A few stand for the circle, however large it is. What they make of the meeting, all remember.
	visitorsCalled = 3
	sharedWeight   = 3  // of one of its memories, as something to bring up
	todaysWeight   = 40 // and of the one that this meeting made
	staleFor       = 5  // how many memories a circle makes before the same can happen to it again
)

func (t *Town) called(p *actor) bool { return t.progress.Meeting.Called.Has(p.Key) }

// keepCircles calls each circle together when it is due, and notes when enough have come.
func (t *Town) keepCircles() {
	switch m := &t.progress.Meeting; {
	case m.Circle != "" && t.now >= m.Until:
		*m = meeting{}
		fallthrough
	case m.Circle == "" || m.Begun: // one that has begun gives way to the next
		t.convene()
	default:
		come := company(world.Only(t.company(m.Called), func(p *actor) bool { return p.Body.Place == m.Place && t.arrived(p) }))
		if late := t.now >= m.Until-meetingLasts+world.TicksPerHour/2; len(come) > 1 && late || len(come) == len(m.Called) {
			m.Begun = true
			t.begin(come)
		}
	}
}

func (t *Town) convene() {
	soon := t.now + t.lead() + world.TicksPerHour/2
	due := func(hour world.Hour) bool { return soon-hour.Last(soon) < glance }
	circle, ok := world.Find(t.pack.Circles, func(c pack.Circle) bool { return due(c.Hour) && c.MeetsOn(soon.Day()) })
	if !ok && t.progress.Meeting.Circle == "" && due(pack.UsualMeeting) {
		circle, ok = t.unscheduled()
	}
	if !ok {
		return
	}
	m := meeting{Circle: circle.Name, Place: circle.Place, Until: soon + meetingLasts}
	m.Called = company(world.Only(t.stage, func(p *actor) bool { return slices.Contains(p.Circles, m.Circle) && !p.abed() })).keys()
	for tries, came := 0, 0; t.pack.Population != nil && tries < 3*visitorsCalled && came < visitorsCalled; tries++ {
		if r := t.drawFrom(m.Circle, faithful, faithfulPercent); r != nil {
			v := t.visitFor(r, t.errand(world.ForCircle, m.Circle))
			v.Place, v.Moves, v.Until = m.Place, m.Until, m.Until+world.Tick(t.dice.Roll(int(2*world.TicksPerHour)))
			m.Called, came = m.Called.With(t.arrive(r, v, t.gate()).Key), came+1
		}
	}
	if len(m.Called) > 1 {
		t.progress.Meeting = m
	}
}

// unscheduled may return the circle of somebody on stage to which the pack gives no time of its own.
func (t *Town) unscheduled() (pack.Circle, bool) {
	var names []string
	for _, p := range t.stage {
		names = append(names, world.Only(p.Circles, func(name string) bool {
			return !slices.ContainsFunc(t.pack.Circles, func(c pack.Circle) bool { return c.Name == name })
		})...)
	}
	if len(names) == 0 || t.dice.Percent(50) {
		return pack.Circle{}, false
	}
	name := world.Pick(&t.dice, names)
	return pack.Circle{Name: name, Place: t.pack.Meetings[int(world.Fingerprint(name))%len(t.pack.Meetings)]}, true
}

// begin logs a meeting and gives its circle something to remember it by.
func (t *Town) begin(come company) {
	m := &t.progress.Meeting
	all := slots{Who: t.names(come.keys()), Words: m.Circle, Site: t.site(m.Place)}
	t.note(world.Event{Beat: world.BeatMeeting, Who: come[0].Key, To: come[1].Key, Place: m.Place, Count: len(come), Text: t.words.CircleMeets.Fill(all)})
	memory, lately := world.Memory{Tag: world.TagMeeting, Importance: 4, Text: t.words.CircleMet.Fill(all)}, t.offstage.Shared(m.Circle)
	lately = lately[max(len(lately)-staleFor, 0):]
	if fresh := world.Only(t.pack.Happenings, func(h pack.Happening) bool {
		return h.Circle == m.Circle && !slices.ContainsFunc(lately, func(old world.Memory) bool { return old.Tag == h.Tag })
	}); len(fresh) > 0 {
		h := world.Pick(&t.dice, fresh)
		memory = memoryOf(h, h.Tag, t.anyDetail(h), 5)
	}
	t.shareWithCircle(memory)
}

// minute keeps, for the whole circle, the longest line of a talk that was all its own.
func (t *Town) minute(in *talk) {
	if m := &t.progress.Meeting; m.Begun && m.Called.Covers(in.Members...) && in.Place == m.Place {
		line := slices.MaxFunc(in.Heard, func(a, b world.Heard) int { return len(a.Text) - len(b.Text) })
		t.shareWithCircle(world.Memory{Kind: world.Chatted, Tag: world.TagTalk, Importance: 3, About: line.Who, Detail: line.Text,
			Text: t.words.Said.Fill(slots{Other: t.state.NameOf(line.Who), Words: line.Text})})
	}
}

func (t *Town) shareWithCircle(memory world.Memory) {
	m := &t.progress.Meeting
	memory.ID, memory.Tick, memory.Kind, memory.Of, memory.Place = t.nextID(), t.now, cmp.Or(memory.Kind, world.Observed), m.Circle, m.Place
	t.emit(world.Event{Kind: world.KindShare, Memory: &memory})
}

// sharedBy returns the memories of the circles that all of a group are in.
func (t *Town) sharedBy(readers world.Group) []world.Memory {
	return recall.Shared(&t.state, readers, t.offstage.Shared)
}

// recollection returns a memory of an actor's own, or of their circles, as those of a talk may read it.
func (t *Town) recollection(p *actor, id world.ID, readers world.Group) (world.Memory, bool) {
	if memory, ok := world.Find(p.Mind.Lasting, func(m world.Memory) bool { return m.ID == id && t.now-m.Tick > freshForTalk }); ok {
		return memory, true
	}
	if memory, ok := p.Mind.Memory(id); ok {
		return memory, true
	}
	return world.Find(t.sharedBy(readers), func(m world.Memory) bool { return m.ID == id })
}

// circleOptions lets members of a circle bring up what it remembers.
func (t *Town) circleOptions(p *actor, in *talk) (options []option) {
	if in == nil {
		return nil
	}
	for _, m := range t.sharedBy(in.Members) {
		told := slices.ContainsFunc(t.company(in.Members), func(other *actor) bool { return slices.Contains(other.Told, m.ID) })
		switch {
		case m.Kind != world.Observed || m.Tag == world.TagMeeting || told:
		case t.now-m.Tick < meetingLasts && t.called(p):
			options = append(options, option{m.Subject(), todaysWeight})
		default:
			options = append(options, option{m.Subject(), sharedWeight})
		}
	}
	return options
}
