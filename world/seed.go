package world

import (
	"cmp"
	"slices"
)

const (
	// The day's rumor forms at some hour from seedsFrom until seedsUntil.
	seedsFrom  = 7
	seedsUntil = 18

	recentThemes    = 50 // a theme waits this many seeds before it comes round again
	factualPercent  = 30 // the chance that a rumor grows from something that happened
	strikingFrom    = 4  // the importance that such a thing needs
	strikingFor     = 2 * TicksPerDay
	seedFirmness    = 48 // half believed, before the stance that its mind takes
	seedStanceWorth = 24
	deadKept        = 4 // dead rumors stay on show for a while
)

// askForSeed gives the day's one rumor to a mind that chance picks, at an hour that chance picks.
func (t *Town) askForSeed(bot Bot) bool {
	now := t.state.Now
	if t.state.Seeded >= now.Day() {
		return false
	}
	daily := diceFor(t.state.Seed+1, uint64(now.Day()))
	if pick(&daily, Bots[:]) != bot || now.Day() > 1 && now.Hour() < seedsFrom+daily.roll(seedsUntil-seedsFrom) {
		return false
	}
	t.state.Seeded = now.Day()
	t.ask(Cue{Kind: CueSeed, Who: bot, Subject: t.seedSubject(bot)})
	return true
}

// seedSubject returns what a new rumor should grow from: sometimes a thing that really happened.
func (t *Town) seedSubject(bot Bot) Subject {
	striking := only(t.mind(bot).Memories, func(m Memory) bool {
		return m.Kind == Observed && m.Importance >= strikingFrom && m.Tag != TagNote && m.Tag != TagUnfinished &&
			m.Tag != TagOverheard && t.state.Now-m.Tick < strikingFor && !slices.Contains(t.state.Themes, m.Tag)
	})
	if len(striking) > 0 && t.dice.percent(factualPercent) {
		return pick(&t.dice, striking).Subject()
	}
	theme := pick(&t.dice, only(themes, func(theme Theme) bool {
		return !slices.Contains(t.state.Themes, theme.Key)
	}))
	return Subject{Topic: AboutRumor, Tag: theme.Key, Words: theme.Words, Place: theme.Place}
}

// seed starts the day's rumor from a turn, and returns the turn with its subject naming that rumor.
func (t *Town) seed(cue *Cue, turn Turn) *Turn {
	bot, given := cue.Who, turn.Subject
	words, theme := clause(given.Words), cmp.Or(given.Tag, cue.Subject.Tag)
	living := only(t.books.Rumors, func(r Rumor) bool { return r.Alive() })
	if words == "" || slices.ContainsFunc(living, func(r Rumor) bool { return gist(r.Words()) == gist(words) }) {
		return &turn
	}
	if slices.ContainsFunc(living, func(r Rumor) bool { return r.Theme == theme }) {
		theme = "" // two rumors on one theme could be retold into the same words
	}
	place := cmp.Or(given.Place, cue.Subject.Place)
	if place == "" || place == Loop {
		place = Square
	}
	t.state.Themes = newest(appended(t.state.Themes, slices.Compact([]Tag{cue.Subject.Tag, theme})...), min(recentThemes, len(themes)-1))
	rumor := Rumor{ID: t.nextID(), Theme: theme, Place: place}
	t.emit(Event{Kind: KindRumor, Rumor: &rumor, Drop: t.staleRumor()})
	t.tell(Telling{Rumor: rumor.ID, Parent: -1, To: bot, Words: words, Firmness: seedFirmness + seedStanceWorth*int(given.Stance)})
	turn.Subject = Subject{Topic: AboutRumor, ID: rumor.ID, Stance: given.Stance}
	return &turn
}

// staleRumor returns the dead rumor that should leave the books to make room, if any.
func (t *Town) staleRumor() ID {
	if dead := only(t.books.Rumors, func(r Rumor) bool { return !r.Alive() }); len(dead) >= deadKept {
		return slices.MinFunc(dead, func(a, b Rumor) int { return cmp.Compare(a.Ended, b.Ended) }).ID
	}
	return 0
}
