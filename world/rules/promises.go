package rules

import (
	"cmp"

	"grokbox/world"
)

const (
	waitFor      = world.TicksPerHour
	grudgeLasts  = 2 * world.TicksPerDay // a settled promise that neither brings up is let go
	promisesKept = 6                     // or one for each person, if that is more
)

// agrees reports whether a line says yes to the one before.
func agrees(h world.Heard) bool { return h.Move == world.Accept || h.Move == world.Pledge }

// promise records that two have agreed to meet, and returns the subject that now names it.
func (t *Town) promise(asker, taker world.Key, invitation world.Subject) world.Subject {
	promise := world.Promise{
		ID: t.nextID(), Pair: t.company(world.Group{asker, taker}).keys(), Place: invitation.Place, Why: invitation.Words, Outcome: world.Open,
		Due: invitation.Due(t.now),
	}
	if len(promise.Pair) < 2 || len(t.state.Promises) >= max(promisesKept, len(t.stage)) {
		return world.Subject{}
	}
	if t.pack.Population != nil {
		promise.Names = world.Mapped(promise.Pair, t.state.NameOf)
	}
	t.emit(world.Event{Kind: world.KindPromise, Promise: &promise})
	t.note(world.Event{Beat: world.BeatPromised, Who: asker, To: taker, Place: promise.Place, Ref: promise.ID,
		Text: t.words.Promised.Fill(slots{Who: t.names(promise.Pair), Site: t.site(promise.Place), Words: promise.Due.Clock()})})
	return promise.Subject()
}

// reconsider lets a mind decide against keeping an open promise, or for it after all.
func (t *Town) reconsider(p *actor, subject world.Subject) {
	switch promise, _ := t.state.Promise(subject.ID); {
	case promise.Outcome != world.Open:
	case subject.Stance == world.Against:
		p.Skips = promise.ID
	case subject.Stance == world.For && p.Skips == promise.ID:
		p.Skips = 0
	}
}

// openPromise returns the next meeting that an actor has agreed to.
func (t *Town) openPromise(p *actor) (next world.Promise, ok bool) {
	for _, promise := range t.state.Promises {
		if promise.Outcome == world.Open && promise.Pair.Has(p.Key) && (!ok || promise.Due < next.Due) {
			next, ok = promise, true
		}
	}
	return next, ok
}

// promiseToKeep returns the meeting that a body should be at, or on its way to. One that has just
// been kept still holds the two, so that they get to talk.
func (t *Town) promiseToKeep(p *actor) (*world.Promise, bool) {
	for i := range t.state.Promises {
		promise := &t.state.Promises[i]
		if t.now >= promise.Due-t.ways.setOut && t.now < promise.Due+waitFor && promise.ID != p.Skips && promise.Pair.Has(p.Key) {
			return promise, true
		}
	}
	return nil, false
}

// dueElsewhere reports whether a meeting calls an actor away from some company: they should be on
// their way there, or the one they came to meet is waiting.
func (t *Town) dueElsewhere(p *actor, with world.Group) bool {
	promise, ok := t.promiseToKeep(p)
	if place, attending := t.attending(p); attending && !ok {
		return t.where(p).Key != place
	}
	if ok && promise.Outcome == world.Kept {
		return !with.Has(promise.Other(p.Key))
	}
	return ok && promise.Outcome == world.Open && t.where(p).Key != promise.Place
}

// unspokenPromise returns a meeting, kept or broken, that two have not yet talked about.
func (t *Town) unspokenPromise(a, b *actor) (world.Promise, bool) {
	return world.Find(t.state.Promises, func(p world.Promise) bool { return p.Outcome != world.Open && p.Pair.Same(a.Key, b.Key) })
}

// keepPromises settles each meeting when both have come, or when it is too late.
func (t *Town) keepPromises() {
	for _, promise := range t.state.Promises {
		if promise.Outcome != world.Open || t.now < promise.Due-t.ways.setOut {
			continue
		}
		absent := world.Only(promise.Pair, func(who world.Key) bool {
			p := t.actor(who)
			return p == nil || p.Body.Place != promise.Place || !t.arrived(p) || !t.awake(p)
		})
		if len(absent) == 0 || t.now >= promise.Due+waitFor-glance {
			promise.Absent = absent
			t.settle(promise)
		}
	}
}

func (t *Town) settle(promise world.Promise) {
	w, site, absent := t.words, t.site(promise.Place), promise.Absent
	both := slots{Who: t.names(promise.Pair), Site: site}
	beat := world.Event{Beat: world.BeatKept, Who: cmp.Or(absent.First(), promise.Pair.First()), Place: promise.Place, Ref: promise.ID, Text: w.Kept.Fill(both)}
	beat.To = promise.Other(beat.Who)
	if promise.Outcome = world.Kept; len(absent) > 0 {
		promise.Outcome, beat.Beat, beat.Text = world.Broken, world.BeatBroken, w.NeitherCame.Fill(both)
	}
	if len(absent) == 1 {
		beat.Text = w.Broken.Fill(slots{Who: t.state.NameOf(beat.To), Other: t.state.NameOf(beat.Who), Site: site})
	}
	t.emit(world.Event{Kind: world.KindPromise, Promise: &promise})
	t.note(beat)
	for _, p := range t.company(promise.Pair) {
		memory := world.Memory{Importance: 6, About: promise.Other(p.Key), Place: promise.Place}
		switch with := (slots{Other: t.state.NameOf(memory.About), Site: site}); {
		case absent.Has(p.Key):
			memory.Tag, memory.Text = world.TagBroke, w.Broke.Fill(with)
		case absent.Has(memory.About):
			memory.Tag, memory.Text = world.TagStoodUp, w.StoodUp.Fill(with)
			t.stir(p, world.Cross)
		default:
			memory.Tag, memory.Text = world.TagKept, w.Met.Fill(with)
			if promise.Why != "" {
				memory.Text += " " + w.Reason.Fill(slots{Words: promise.Why})
			}
			memory.Importance, memory.Circle = 5, promise.Pair
		}
		t.markFirsts(p, t.remember(p, memory))
	}
}

func (t *Town) reviewPromises() {
	for _, promise := range t.state.Promises {
		if t.now-promise.Due > grudgeLasts {
			t.emit(world.Event{Kind: world.KindPromise, Drop: promise.ID})
		}
	}
}
