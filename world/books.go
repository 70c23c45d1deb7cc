package world

import "unicode/utf8"

// linesKept is how many of a bot's lines the mind panel shows.
const linesKept = 6

// Books is everything about the town that an audience can see. Apply never writes through a slice
// or a pointer, so a plain copy of the struct is a snapshot that stays as it was.
type Books struct {
	Last      ID           `json:"last"` // the newest event applied
	Bodies    PerBot[Body] `json:"bodies"`
	Minds     PerBot[Mind] `json:"minds"`
	Rumors    []Rumor      `json:"rumors,omitempty"` // the living and a few of the dead, oldest first
	Promises  []Promise    `json:"promises,omitempty"`
	Proposals []Proposal   `json:"proposals,omitempty"`
	Landmarks []Landmark   `json:"landmarks,omitempty"`
	Marks     Marks        `json:"marks"`
}

// Mind is what the mind panel shows of one bot.
type Mind struct {
	Changed    ID           `json:"changed"`            // the newest event that altered it
	Memories   []Memory     `json:"memories,omitempty"` // oldest first
	Lines      []Line       `json:"lines,omitempty"`    // the last few, oldest first
	Thought    Thought      `json:"thought,omitzero"`   // the last one that went unsaid
	Reflection Reflection   `json:"reflection,omitzero"`
	Beliefs    []Belief     `json:"beliefs,omitempty"`
	Bonds      PerBot[Bond] `json:"bonds"`
}

// Apply brings the books up to date with the next event.
func (b *Books) Apply(e *Event) {
	b.Last = e.ID
	switch e.Kind {
	case KindBody:
		*b.Bodies.Of(e.Who) = *e.Body
	case KindSay, KindReflect, KindThink, KindRemember, KindBonds, KindBeliefs:
		b.Minds.Of(e.Who).apply(e)
	case KindTell:
		if rumor, ok := b.Rumor(e.Telling.Rumor); ok {
			rumor.Tellings = appended(rumor.Tellings, *e.Telling)
			b.Rumors = revised(b.Rumors, &rumor, 0)
		}
	case KindRumor:
		rumor := *e.Rumor
		known, _ := b.Rumor(rumor.ID)
		rumor.Tellings = known.Tellings
		b.Rumors = revised(b.Rumors, &rumor, e.Drop)
	case KindPromise:
		b.Promises = revised(b.Promises, e.Promise, e.Drop)
	case KindProposal:
		b.Proposals = revised(b.Proposals, e.Proposal, e.Drop)
	case KindLandmark:
		b.Landmarks = appended(only(b.Landmarks, func(l Landmark) bool { return !l.same(*e.Landmark) }), *e.Landmark)
	case KindMarks:
		b.Marks = *e.Marks
	case KindNote, KindStory:
	}
}

func (m *Mind) apply(e *Event) {
	m.Changed = e.ID
	switch e.Kind {
	case KindSay:
		m.Lines = newest(appended(m.Lines, *e.Line), linesKept)
	case KindReflect:
		m.Reflection = *e.Reflection
	case KindThink:
		m.Thought = *e.Thought
	case KindRemember:
		m.Memories = revised(m.Memories, e.Memory, e.Drop)
	case KindBonds:
		m.Bonds = *e.Bonds
	case KindBeliefs:
		m.Beliefs = e.Beliefs
	}
}

// record is something that the books list by ID.
type record interface{ id() ID }

func (m Memory) id() ID   { return m.ID }
func (r Rumor) id() ID    { return r.ID }
func (p Promise) id() ID  { return p.ID }
func (p Proposal) id() ID { return p.ID }
func (n Notion) id() ID   { return n.ID }
func (b Belief) id() ID   { return b.Rumor }

func byID[T record](list []T, id ID) (T, bool) {
	return find(list, func(item T) bool { return item.id() == id })
}

// revised returns a copy of list without the record drop, and with item, if there is one, in
// place of the record with its ID or else at the end.
func revised[T record](list []T, item *T, drop ID) []T {
	next := make([]T, 0, len(list)+1)
	for _, old := range list {
		switch id := old.id(); {
		case item != nil && id == (*item).id():
			next, item = append(next, *item), nil
		case id != drop:
			next = append(next, old)
		}
	}
	if item != nil {
		next = append(next, *item)
	}
	if len(next) == 0 {
		return nil // as it reads back from JSON
	}
	return next
}

// Rumor returns the rumor with an ID.
func (b *Books) Rumor(id ID) (Rumor, bool) { return byID(b.Rumors, id) }

// Belief returns the mind's belief in a rumor.
func (m *Mind) Belief(rumor ID) (Belief, bool) { return byID(m.Beliefs, rumor) }

// Name returns the best backed name for the place, if anyone has put one forward.
func (b *Books) Name() (best Proposal, ok bool) {
	for _, p := range b.Proposals {
		if p.Kind == AboutName && (!ok || p.Taking(For).Len() > best.Taking(For).Len()) {
			best, ok = p, true
		}
	}
	return best, ok
}

// Rules returns the rules that stand, oldest first.
func (b *Books) Rules() []Proposal {
	return only(b.Proposals, func(p Proposal) bool { return p.Kind == AboutRule })
}

// Bubble is what hangs over a body's head.
type Bubble struct {
	Text       string // at most MaxBubble characters, in the case that it was said in
	From       Tick
	Until      Tick
	Source     Source
	Rumor      bool
	Reflection bool  // thought, not spoken
	Hearers    Group // empty when said to nobody
}

// Bubble returns a bot's bubble at a tick, if it has one.
func (b *Books) Bubble(bot Bot, now Tick) (Bubble, bool) {
	mind := b.Minds.Of(bot)
	if n := len(mind.Lines); n > 0 && now < mind.Lines[n-1].Until {
		line := &mind.Lines[n-1]
		return Bubble{
			Text: Clip(line.Text, MaxBubble), From: line.Tick, Until: line.Until, Source: line.Source,
			Rumor: line.Subject.Topic == AboutRumor, Hearers: line.Hearers,
		}, true
	}
	if r := &mind.Reflection; r.Text != "" && now < r.Tick+readingTime(r.Text) {
		return Bubble{
			Text: Clip(r.Text, MaxBubble), From: r.Tick, Until: r.Tick + readingTime(r.Text), Source: r.Source, Reflection: true,
		}, true
	}
	return Bubble{}, false
}

// readingTime gives a reader a second and a half to find a bubble, then 20 characters a second.
func readingTime(text string) Tick {
	return 15 + Tick(min(utf8.RuneCountInString(text), MaxBubble))/2
}
