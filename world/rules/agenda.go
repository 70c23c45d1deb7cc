package rules

import (
	"slices"

	"grokbox/world"
)

// option is something that a person might bring up, and how likely they are to.
type option struct {
	subject world.Subject
	weight  int
}

// The weights of subjects. A belief's goes by its firmness and a memory's by its importance.
const (
	pressing        = 1000 // as good as certain, unless something else is too
	smallTalkWeight = 8
	meetingWeight   = 5
	oldNewsWeight   = 4
	callbackWeight  = 3 // something that passed between these two
	faintWeight     = 1
	crowdNewsWeight = 12

	firmnessPerWeight = 30
)

const (
	airedGap     = 5 * world.TicksPerHour // a subject rests this long before it comes up again
	sinksIn      = 8 * world.TicksPerHour // hearsay is kept this long before it is passed on
	freshForTalk = world.TicksPerDay * 3 / 2
	worthTelling = 3 // the importance from which a memory may be brought up
)

// confidants is how many somebody must have shared a rumor with for it to stop pressing, or a crowd would talk of nothing else.
const confidants = 3

// agenda returns what is most on an actor's mind as they turn to another, or to nil.
func (t *Town) agenda(p, to *actor, in *talk) world.Subject {
	if in != nil && len(in.Raised) == 0 && in.Interlude.Caused && (!t.settings.Scenes || t.shareable(in, p, in.Cause)) {
		return in.Cause
	}
	options := slices.Concat([]option{{world.Subject{}, smallTalkWeight}}, t.rumorOptions(p, to), t.memoryOptions(p, to), t.lastingOptions(p, to), t.proposalOptions(p, to), t.circleOptions(p, in))
	for _, offer := range t.stories.options {
		if o, ok := offer(p, to); ok {
			options = append(options, o)
		}
	}
	options = append(options, t.promiseOptions(p, to)...)
	total := 0
	for i, o := range options {
		raised := func(s world.Subject) bool { return s.Topic == o.subject.Topic && s.ID == o.subject.ID }
		if in != nil && (slices.ContainsFunc(in.Raised, raised) || t.settings.Scenes && !t.shareable(in, p, o.subject)) {
			options[i].weight = 0
		}
		total += options[i].weight
	}
	throw := t.dice.Roll(max(total, 1))
	for _, o := range options {
		if throw -= o.weight; throw < 0 {
			return o.subject
		}
	}
	return world.Subject{}
}

// news returns the firmest rumor that an actor holds and one of the listeners has never had.
func (t *Town) news(p *actor, listeners ...world.Key) (news world.Belief, ok bool) {
	for _, belief := range p.Mind.Beliefs {
		rumor, _ := t.state.Rumor(belief.Rumor)
		sunkIn := belief.From == world.Nobody || t.now-belief.Since >= sinksIn || p.visiting() && t.now-belief.Since >= world.TicksPerHour
		if sunkIn && !t.bygone(belief) && (!ok || belief.Firmness > news.Firmness) && slices.ContainsFunc(listeners, func(who world.Key) bool { return !rumor.HasReached(t.actor(who).Person) }) {
			news, ok = belief, true
		}
	}
	return news, ok
}

func (t *Town) rumorOptions(p, to *actor) []option {
	var options []option
	if news, ok := t.news(p, world.Group{}.With(to.key())...); ok {
		weight := pressing
		if t.pack.Population != nil { // there is always somebody who has not heard
			weight = crowdNewsWeight
		} else if len(news.With) >= confidants {
			weight = oldNewsWeight
		}
		if t.hosts(news) { // who wants everyone to know
			weight = pressing
		}
		if news.Stance() == world.Against {
			weight = faintWeight // one who doubts it may let it drop, and so some rumors die young
		}
		options = append(options, option{news.Subject(), weight})
	}
	for _, belief := range p.Mind.Beliefs {
		switch abides, tonight := t.abides(&belief); {
		case t.bygone(belief), abides && !tonight:
		case to != nil && belief.Place == p.Body.Place && p.Body.Doing == world.Vigil:
			options = append(options, option{belief.Subject(), belief.Firmness})
		case t.now-belief.Aired >= airedGap:
			options = append(options, option{belief.Subject(), belief.Firmness / firmnessPerWeight})
		}
	}
	return options
}

func (t *Town) memoryOptions(p, to *actor) []option {
	var options []option
	for i := range p.Mind.Memories {
		switch m := &p.Mind.Memories[i]; {
		case m.Importance < worthTelling || t.now-m.Tick > freshForTalk || slices.Contains(p.Told, m.ID):
		case m.Tag == world.TagUnfinished && t.pack.Stories.Keepsakes.Casts(p.Key):
			options = append(options, t.keepsakeOption(m))
		case to == nil && t.now-m.Tick > airedGap: // it will keep for company
		case m.Kind == world.Observed && m.Tag != world.TagOverheard && m.Tag != world.TagKept:
			options = append(options, option{m.Subject(), 1 << (m.Importance - 2)})
		case m.Kind == world.Chatted && m.Tag != world.TagTalk && m.Tag != world.TagHearsay && m.Tag != world.TagRift && m.Tag != world.TagGave && m.About == to.key() && t.now-m.Tick > airedGap:
			options = append(options, option{m.Subject(), callbackWeight})
		}
	}
	return options
}

// These keep the meetings few enough to follow.
const (
	peoplePerMeeting = 4
	mostMeetings     = 2
)

func (t *Town) promiseOptions(p, to *actor) []option {
	if to == nil {
		return nil
	}
	if promise, ok := t.unspokenPromise(p, to); ok {
		return []option{{promise.Subject(), pressing}}
	}
	_, mine := t.openPromise(p)
	_, theirs := t.openPromise(to)
	if mine || theirs || p.Mind.Bond(to.Key).Rift != 0 || t.pack.Population != nil && p.Mind.Bond(to.Key).Familiarity == 0 {
		return nil
	}
	if len(t.state.Promises) < mostMeetings && len(t.state.Promises)*peoplePerMeeting < len(t.stage) {
		return []option{{world.Subject{Topic: world.AboutPromise}, meetingWeight}}
	}
	return []option{{world.Subject{Topic: world.AboutPromise}, faintWeight}}
}
