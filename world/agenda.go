package world

import "slices"

// option is something that a bot might bring up, and how likely it is to.
type option struct {
	subject Subject
	weight  int
}

// The weights of subjects. A belief's goes by its firmness and a memory's by its importance.
const (
	pressing        = 1000 // as good as certain, unless something else is too
	newRuleWeight   = 14
	smallTalkWeight = 8
	keepsakeWeight  = 6
	nameWeight      = 5
	meetingWeight   = 5
	callbackWeight  = 3 // something that passed between these two
	faintWeight     = 1

	firmnessPerWeight = 30
)

const (
	newRuleGap   = TicksPerDay * 3 / 2
	newNameGap   = 5 * TicksPerDay
	airedGap     = 5 * TicksPerHour // a subject rests this long before it comes up again
	nameRests    = 2 * TicksPerDay  // and a name longer, so that settling on one takes a while
	sinksIn      = 8 * TicksPerHour // hearsay is kept this long before it is passed on
	freshForTalk = TicksPerDay * 3 / 2
	worthTelling = 3 // the importance from which a memory may be brought up
)

// agenda returns what is most on a bot's mind as it turns to another, or to nobody.
func (t *Town) agenda(bot, to Bot, in *talk) Subject {
	options := slices.Concat(
		[]option{{Subject{}, smallTalkWeight}},
		t.rumorOptions(bot, to), t.memoryOptions(bot, to), t.proposalOptions(bot, to), t.promiseOptions(bot, to),
	)
	total := 0
	for i, o := range options {
		if in != nil && (slices.ContainsFunc(in.Raised, o.subject.same) || t.settings.Scenes && !t.shareable(bot, o.subject, in)) {
			options[i].weight = 0
		}
		total += options[i].weight
	}
	throw := t.dice.roll(max(total, 1))
	for _, o := range options {
		if throw -= o.weight; throw < 0 {
			return o.subject
		}
	}
	return Subject{}
}

func (s Subject) same(other Subject) bool { return s.Topic == other.Topic && s.ID == other.ID }

// news returns the firmest rumor that a bot holds and one of the listeners has never had.
func (t *Town) news(bot Bot, listeners Group) (news Belief, ok bool) {
	for _, belief := range t.mind(bot).Beliefs {
		rumor, _ := t.books.Rumor(belief.Rumor)
		sunkIn := belief.From == Nobody || t.state.Now-belief.Since >= sinksIn
		if sunkIn && listeners&^rumor.Reached() != 0 && (!ok || belief.Firmness > news.Firmness) {
			news, ok = belief, true
		}
	}
	return news, ok
}

func (t *Town) rumorOptions(bot, to Bot) []option {
	var options []option
	if news, ok := t.news(bot, GroupOf(to)); ok {
		weight := pressing
		if news.Stance() == Against {
			weight = faintWeight // one who doubts it may let it drop, and so some rumors die young
		}
		options = append(options, option{news.Subject(), weight})
	}
	for _, belief := range t.mind(bot).Beliefs {
		switch {
		case to != Nobody && belief.Place == t.body(bot).Place && t.body(bot).Doing == Vigil:
			options = append(options, option{belief.Subject(), belief.Firmness})
		case t.state.Now-belief.Aired >= airedGap:
			options = append(options, option{belief.Subject(), belief.Firmness / firmnessPerWeight})
		}
	}
	return options
}

func (t *Town) memoryOptions(bot, to Bot) []option {
	var options []option
	for _, m := range t.mind(bot).Memories {
		switch {
		case m.Importance < worthTelling || t.state.Now-m.Tick > freshForTalk || slices.Contains(t.life(bot).Told, m.ID):
		case m.Tag == TagUnfinished && bot == Spark:
			if !slices.Contains(t.books.Marks.Keepsakes, m.Detail) {
				options = append(options, option{Subject{Topic: AboutKeepsake, Words: m.Detail, Tag: m.Tag}, keepsakeWeight})
			}
		case to == Nobody && t.state.Now-m.Tick > airedGap: // it will keep for company
		case m.Kind == Observed && m.Tag != TagOverheard && m.Tag != TagKept:
			options = append(options, option{m.Subject(), 1 << (m.Importance - 2)})
		case m.Kind == Chatted && m.Tag != TagTalk && m.Tag != TagHearsay && m.About == to && t.state.Now-m.Tick > airedGap:
			options = append(options, option{m.Subject(), callbackWeight})
		}
	}
	return options
}

func (t *Town) proposalOptions(bot, to Bot) []option {
	var options []option
	var lastRule, lastName Tick
	for _, p := range t.books.Proposals {
		weight, rests := faintWeight, airedGap
		if p.Kind == AboutName {
			lastName, weight, rests = max(lastName, p.Since), nameWeight, nameRests
		} else {
			lastRule = max(lastRule, p.Since)
		}
		if to == Nobody || *p.Stances.Of(bot) != For || t.state.Now-p.Aired < rests {
			continue
		}
		if !p.Heard.Has(to) {
			weight *= 3
		} else if *p.Stances.Of(to) != Unsure {
			weight /= 4
		}
		options = append(options, option{Subject{Topic: p.Kind, ID: p.ID, Words: p.Words, Stance: For}, weight})
	}
	if bot == Bolt && (lastRule == 0 || t.state.Now-lastRule > newRuleGap) {
		options = append(options, option{Subject{Topic: AboutRule}, newRuleWeight})
	}
	if name, _ := t.books.Name(); to != Nobody && !name.Settled && (lastName == 0 || t.state.Now-lastName > newNameGap) {
		options = append(options, option{Subject{Topic: AboutName}, nameWeight})
	}
	return options
}

func (t *Town) promiseOptions(bot, to Bot) []option {
	if to == Nobody {
		return nil
	}
	if promise, ok := t.unspokenPromise(bot, to); ok {
		return []option{{promise.Subject(), pressing}}
	}
	_, mine := t.openPromise(bot)
	_, theirs := t.openPromise(to)
	if mine || theirs {
		return nil
	}
	if len(t.books.Promises) == 0 {
		return []option{{Subject{Topic: AboutPromise}, meetingWeight}}
	}
	return []option{{Subject{Topic: AboutPromise}, faintWeight}} // one meeting at a time is enough to follow
}
