package rules

import (
	"cmp"
	"slices"

	"grokbox/world"
)

const (
	// A rumor forms at some hour from seedsFrom until seedsUntil.
	seedsFrom     = 7
	seedsUntil    = 18
	peoplePerSeed = 10 // a day has one new rumor for each so many

	recentThemes    = 50 // a theme waits this many seeds before it comes round again
	factualPercent  = 30 // the chance that a rumor grows from something that happened
	strikingFrom    = 4  // the importance that such a thing needs
	strikingFor     = 2 * world.TicksPerDay
	seedFirmness    = 48 // half believed, before the stance that its mind takes
	seedStanceWorth = 24
	deadKept        = 4 // dead rumors stay on show for a while
)

// askForSeed gives each of the day's rumors to a mind that chance picks, at an hour that chance picks.
func (t *Town) askForSeed(p *actor) bool {
	day, asked := t.now.Day(), &t.progress.Seeds
	if t.progress.Seeded < day {
		*asked = nil
	} else if len(*asked) == 0 || asked.Has(p.Key) { // a first-format town did not note who
		return false
	}
	if t.pack.Population != nil {
		return t.progress.Seeded < day && t.askCrowdForSeed(p)
	}
	daily := world.DiceFor(t.progress.Seed+1, uint64(day))
	for range (len(t.stage) + peoplePerSeed - 1) / peoplePerSeed {
		chosen, hour := world.Pick(daily, t.stage), seedsFrom+daily.Roll(seedsUntil-seedsFrom)
		if chosen == p && (day == 1 || t.now.Hour() >= hour) && t.hasTime(p, world.CueSeed) {
			t.progress.Seeded, *asked = day, asked.With(p.Key)
			t.ask(p, world.Cue{Kind: world.CueSeed, Subject: t.seedSubject(p)})
			return true
		}
	}
	return false
}

// askCrowdForSeed starts a rumor only when few are going about, so that each has the room to travel.
// It goes to a regular, if there are any, since they meet the most people.
func (t *Town) askCrowdForSeed(p *actor) bool {
	const goingAbout, living, percent = 4, 12, 3
	if hour := t.now.Hour(); hour < seedsFrom || hour >= seedsUntil || p.visiting() && t.pack.Population.Regulars > 0 || !t.dice.Percent(percent) {
		return false
	}
	t.progress.Seeded, t.progress.Seeds = t.now.Day(), world.Group{p.Key}
	alive := world.Only(t.state.Rumors, func(r world.Rumor) bool { return r.Alive() })
	held := world.Only(alive, func(r world.Rumor) bool { return len(t.holders(r.ID, world.DoubtedAt)) > 0 })
	if len(held) >= goingAbout || len(alive) >= living {
		return false
	}
	t.ask(p, world.Cue{Kind: world.CueSeed, Subject: t.seedSubject(p)})
	return true
}

// seedSubject returns what a new rumor should grow from: sometimes a thing that really happened.
func (t *Town) seedSubject(p *actor) world.Subject {
	striking := world.Only(p.Mind.Memories, func(m world.Memory) bool {
		return m.Kind == world.Observed && m.Importance >= strikingFrom && m.Tag != world.TagNote && m.Tag != world.TagUnfinished &&
			m.Tag != world.TagOverheard && t.now-m.Tick < strikingFor && !slices.Contains(t.progress.Themes, m.Tag)
	})
	if len(striking) > 0 && t.dice.Percent(factualPercent) {
		return world.Pick(&t.dice, striking).Subject()
	}
	fresh := world.Only(t.pack.Themes, func(theme world.Theme) bool { return !slices.Contains(t.progress.Themes, theme.Key) })
	if len(fresh) == 0 {
		return world.Subject{Topic: world.AboutRumor}
	}
	theme := world.Pick(&t.dice, fresh)
	return world.Subject{Topic: world.AboutRumor, Tag: theme.Key, Words: theme.Words, Place: theme.Place}
}

// seed starts a rumor from a turn, and returns the turn with its subject naming that rumor.
func (t *Town) seed(p *actor, cue *world.Cue, turn world.Turn) *world.Turn {
	given := turn.Subject
	words, theme := clause(given.Words), cmp.Or(given.Tag, cue.Subject.Tag)
	living := world.Only(t.state.Rumors, func(r world.Rumor) bool { return r.Alive() })
	if words == "" || slices.ContainsFunc(living, func(r world.Rumor) bool { return world.Gist(r.Words()) == world.Gist(words) }) {
		return &turn
	}
	if slices.ContainsFunc(living, func(r world.Rumor) bool { return r.Theme == theme }) {
		theme = "" // two rumors on one theme could be retold into the same words
	}
	kept := max(min(recentThemes, len(t.pack.Themes)-1), 0)
	t.progress.Themes = world.Newest(world.Appended(t.progress.Themes, slices.Compact([]world.Tag{cue.Subject.Tag, theme})...), kept)
	rumor := world.Rumor{ID: t.nextID(), Theme: theme, Place: cmp.Or(given.Place, t.standable(cue.Subject.Place), t.pack.Square())}
	t.emit(world.Event{Kind: world.KindRumor, Rumor: &rumor, Drop: t.staleRumor()})
	t.tell(p, world.Telling{Rumor: rumor.ID, Parent: -1, Words: words, Firmness: seedFirmness + seedStanceWorth*int(given.Stance)},
		cited(cue, &world.Turn{Subject: cue.Subject})...)
	turn.Subject = world.Subject{Topic: world.AboutRumor, ID: rumor.ID, Stance: given.Stance}
	return &turn
}

// staleRumor returns the dead rumor that should leave the state to make room, if any.
func (t *Town) staleRumor() world.ID {
	if dead := world.Only(t.state.Rumors, func(r world.Rumor) bool { return !r.Alive() }); len(dead) >= deadKept {
		return slices.MinFunc(dead, func(a, b world.Rumor) int { return cmp.Compare(a.Ended, b.Ended) }).ID
	}
	return 0
}
