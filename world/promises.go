package world

import "fmt"

const (
	setOutBefore = TicksPerHour // time to cross the map
	waitFor      = TicksPerHour
	grudgeLasts  = 2 * TicksPerDay // a settled promise that neither brings up is let go
	promisesKept = 6
)

// Invites reports whether a line asks the listener to meet.
func (h Heard) Invites() bool {
	s := h.Subject
	return s.Topic == AboutPromise && s.ID == 0 && s.Place != "" && s.Stance != Against &&
		(h.Move == Offer || h.Move == Propose || h.Move == Pledge || h.Move == Ask)
}

// Due returns when an invitation's meeting would be if it were accepted now: the next time that its
// hour strikes, unless that is too soon to get there.
func (s Subject) Due(now Tick) Tick { return (now + setOutBefore/2).nextHour(s.Hour) }

// agrees reports whether a line says yes to the one before.
func (h Heard) agrees() bool { return h.Move == Accept || h.Move == Pledge }

// promise records that two have agreed to meet, and returns the subject that now names it.
func (t *Town) promise(asker, taker Bot, invitation Subject) Subject {
	promise := Promise{
		ID: t.nextID(), Pair: GroupOf(asker, taker), Place: invitation.Place, Why: invitation.Words, Outcome: Open,
		Due: invitation.Due(t.state.Now),
	}
	if promise.Pair.Len() < 2 || len(t.books.Promises) >= promisesKept {
		return Subject{}
	}
	t.emit(Event{Kind: KindPromise, Promise: &promise})
	t.note(Event{Beat: BeatPromised, Who: asker, To: taker, Place: promise.Place, Ref: promise.ID,
		Text: fmt.Sprintf("%s agree to meet %s at %s.", promise.Pair.Names(), promise.Place.Site().At, promise.Due.Clock())})
	return promise.Subject()
}

// reconsider lets a mind decide against keeping an open promise, or for it after all.
func (t *Town) reconsider(bot Bot, subject Subject) {
	life := t.life(bot)
	switch promise, _ := byID(t.books.Promises, subject.ID); {
	case promise.Outcome != Open:
	case subject.Stance == Against:
		life.Skips = promise.ID
	case subject.Stance == For && life.Skips == promise.ID:
		life.Skips = 0
	}
}

// openPromise returns the next meeting that a bot has agreed to.
func (t *Town) openPromise(bot Bot) (next Promise, ok bool) {
	for _, p := range t.books.Promises {
		if p.Outcome == Open && p.Pair.Has(bot) && (!ok || p.Due < next.Due) {
			next, ok = p, true
		}
	}
	return next, ok
}

// promiseToKeep returns the meeting that a body should be at, or on its way to. One that has just
// been kept still holds the two, so that they get to talk.
func (t *Town) promiseToKeep(bot Bot) (Promise, bool) {
	now := t.state.Now
	return find(t.books.Promises, func(p Promise) bool {
		return p.Pair.Has(bot) && p.ID != t.life(bot).Skips && now >= p.Due-setOutBefore && now < p.Due+waitFor
	})
}

// dueElsewhere reports whether a meeting calls a bot away from some company: it should be on its
// way there, or the one it came to meet is waiting.
func (t *Town) dueElsewhere(bot Bot, company Group) bool {
	promise, ok := t.promiseToKeep(bot)
	if ok && promise.Outcome == Kept {
		return !company.Has(promise.Other(bot))
	}
	return ok && promise.Outcome == Open && t.where(bot) != promise.Place
}

// unspokenPromise returns a meeting, kept or broken, that two have not yet talked about.
func (t *Town) unspokenPromise(a, b Bot) (Promise, bool) {
	return find(t.books.Promises, func(p Promise) bool { return p.Outcome != Open && p.Pair == GroupOf(a, b) })
}

// keepPromises settles each meeting when both have come, or when it is too late.
func (t *Town) keepPromises() {
	now := t.state.Now
	for _, promise := range t.books.Promises {
		if promise.Outcome != Open || now < promise.Due-setOutBefore {
			continue
		}
		absent := promise.Pair
		for bot := range promise.Pair.All() {
			if t.body(bot).Place == promise.Place && t.arrived(bot) && t.awake(bot) {
				absent = absent.Without(bot)
			}
		}
		if absent == 0 || now >= promise.Due+waitFor-glance {
			promise.Absent = absent
			t.settle(promise)
		}
	}
}

func (t *Town) settle(promise Promise) {
	at, absent := promise.Place.Site().At, promise.Absent
	first := promise.Pair.First()
	beat := Event{Beat: BeatKept, Who: first, To: promise.Other(first), Place: promise.Place, Ref: promise.ID,
		Text: fmt.Sprintf("%s meet %s, as promised.", promise.Pair.Names(), at)}
	if promise.Outcome = Kept; absent != 0 {
		promise.Outcome, beat.Beat = Broken, BeatBroken
		beat.Who, beat.To = absent.First(), promise.Other(absent.First())
		beat.Text = fmt.Sprintf("%s waits %s. %s does not come.", beat.To.Name(), at, beat.Who.Name())
		if absent == promise.Pair {
			beat.Text = fmt.Sprintf("%s were to meet %s. Neither comes.", absent.Names(), at)
		}
	}
	t.emit(Event{Kind: KindPromise, Promise: &promise})
	t.note(beat)
	for bot := range promise.Pair.All() {
		other := promise.Other(bot)
		memory := Memory{Importance: 6, About: other, Place: promise.Place}
		switch {
		case absent.Has(bot):
			memory.Tag, memory.Text = TagBroke, fmt.Sprintf("Did not go to meet %s %s.", other.Name(), at)
		case absent.Has(other):
			memory.Tag, memory.Text = TagStoodUp, fmt.Sprintf("Waited %s. %s did not come.", at, other.Name())
			t.stir(bot, Cross)
		default:
			memory.Tag, memory.Text = TagKept, fmt.Sprintf("Met %s %s, as promised.", other.Name(), at)
			if promise.Why != "" {
				memory.Text += " The reason: " + quote(promise.Why)
			}
			memory.Importance, memory.Circle = 5, promise.Pair
			t.markFirsts(bot, memory)
		}
		t.remember(bot, memory)
	}
}

func (t *Town) reviewPromises() {
	for _, promise := range t.books.Promises {
		if t.state.Now-promise.Due > grudgeLasts {
			t.emit(Event{Kind: KindPromise, Drop: promise.ID})
		}
	}
}
