package converse

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"grokbox/world"
	"grokbox/world/operator"
	"grokbox/world/recall"
	"grokbox/world/store"
)

// party is whom a human speaks to, as the town now has them.
type party struct {
	world.Party
	title  string
	people []*world.Profile // unless it is a circle
}

// address returns a party as a human types it.
func address(p world.Party) string { return cmp.Or(p.Circle, p.String()) }

// find returns whom a typed name, list of names or circle means.
func (r record) find(whom string) (party, error) {
	whom = world.Clean(whom)
	if circle, err := r.circleCalled(whom); circle != "" || err != nil {
		return party{Party: world.Party{Circle: circle}, title: circle}, err
	}
	names := world.Only(strings.Split(whom, ","), func(name string) bool { return strings.TrimSpace(name) != "" })
	if len(names) == 0 || len(names) > world.MaxStage {
		return party{}, operator.Mistaken(fmt.Errorf("name from 1 to %d people, with commas between, or one circle", world.MaxStage))
	}
	state, err := r.state()
	if err != nil {
		return party{}, err
	}
	var p party
	for _, name := range names {
		who, err := state.Identify(r.ctx, r.View, strings.TrimSpace(name))
		if _, unknown := errors.AsType[world.UnknownName](err); unknown {
			return party{}, operator.Mistaken(err)
		} else if err != nil {
			return party{}, err
		}
		if !p.People.Has(who.Key) {
			p.People, p.people = p.People.With(who.Key), append(p.people, who.Profile)
		}
	}
	p.title = strings.Join(world.Mapped(p.people, func(who *world.Profile) string { return who.Name }), ", ")
	return p, nil
}

// circleCalled returns the circle that a name means in any letter case, unless it is somebody's key.
func (r record) circleCalled(name string) (string, error) {
	key := world.KeyOf(name)
	if key == world.Nobody || utf8.RuneCountInString(name) > world.MaxSearch {
		return "", nil
	}
	if somebody, err := r.Resident(r.ctx, key); somebody != nil || err != nil {
		return "", err
	}
	if member, err := r.Member(r.ctx, name, func(int) int { return 0 }); member != nil || err != nil {
		return name, err
	}
	found, err := r.People(r.ctx, world.PeopleQuery{Words: name, Limit: world.MaxPeopleQuery})
	for _, p := range found.People {
		if circle, ok := world.Find(p.Circles, func(circle string) bool { return world.KeyOf(circle) == key }); ok {
			return circle, nil
		}
	}
	return "", err
}

// hearings returns what some speakers may have in mind while a party listens: its own conversation,
// and all those that every one of its people was party to. So what one was told alone is never said before others.
func (r record) hearings(p party, speakers world.Group) (own, all store.Hearing, err error) {
	had, err := r.List(r.ctx)
	if err != nil {
		return own, all, err
	}
	for _, c := range had {
		if c.String() == p.String() {
			own.Conversations = []world.ID{c.ID}
		} else if p.Circle != "" || slices.ContainsFunc(p.people, func(who *world.Profile) bool { return !c.Includes(who) }) {
			continue
		}
		all.Conversations = append(all.Conversations, c.ID)
	}
	own.After, err = r.Forgotten(r.ctx, speakers)
	all.After = own.After
	return own, all, err
}

// What makes somebody answer a message to several.
const (
	mostSpeakers = 3
	namedScore   = 1000
	topicScore   = 40 // for each word of it that is in their profile
	lastScore    = 25 // they were among the last to speak
	warmthScore  = 20 // at most
	speakerWhim  = 30

	membersDrawn = 8 // of a circle by chance, beside those who have a reason to answer
	wordsSought  = 8
)

// speakers picks who answers a message: those whom it names, or else the few with most reason to.
func (r record) speakers(p party, text string, dice *world.Dice) ([]*world.Profile, error) {
	if len(p.people) == 1 {
		return p.people, nil
	}
	own, _, err := r.hearings(p, nil)
	if err != nil {
		return nil, err
	}
	last, err := r.Newest(r.ctx, own, mostSpeakers, world.TagReply)
	if err != nil {
		return nil, err
	}
	lately := world.Group{}.With(world.Mapped(last, func(m world.Message) world.Key { return m.Who })...)
	candidates := slices.Clone(p.people)
	if p.Circle != "" {
		if candidates, err = r.members(p.Circle, text, lately, dice); err != nil {
			return nil, err
		}
	}
	known, err := r.Standings(r.ctx, keysOf(candidates)...)
	state, stateErr := r.state()
	if err := cmp.Or(err, stateErr); err != nil {
		return nil, err
	}
	lexicon, scores := recall.NewLexicon(state.Setting.Language), map[world.Key]int{}
	asked := lexicon.Stems(text)
	for _, who := range candidates {
		shared := world.Only(lexicon.Stems(who.Searched()), func(stem world.Stem) bool { return slices.Contains(asked, stem) })
		if scores[who.Key] = topicScore*len(shared) + dice.Roll(speakerWhim); lately.Has(who.Key) {
			scores[who.Key] += lastScore
		}
		if who.NamedIn(text) {
			scores[who.Key] += namedScore
		}
	}
	for _, a := range known {
		scores[a.Who] += warmthScore * a.Bond.Warmth() / world.BondMax
	}
	slices.SortStableFunc(candidates, func(a, b *world.Profile) int { return scores[b.Key] - scores[a.Key] })
	return candidates[:min(len(candidates), mostSpeakers)], nil
}

// members returns a few of a circle of any size: those who spoke last, those whom a text's words find, and some by chance.
func (r record) members(circle, text string, lately world.Group, dice *world.Dice) (members []*world.Profile, err error) {
	take := func(who *world.Profile) {
		if slices.Contains(who.Circles, circle) && !keysOf(members).Has(who.Key) {
			members = append(members, who)
		}
	}
	for _, who := range lately {
		if resident, err := r.Resident(r.ctx, who); err != nil {
			return nil, err
		} else if resident != nil {
			take(resident.Profile)
		}
	}
	words := world.Only(world.Terms(text), world.Begins)
	for _, word := range words[:min(len(words), wordsSought)] {
		found, err := r.People(r.ctx, world.PeopleQuery{Words: world.Clip(word+" "+circle, world.MaxSearch), Limit: mostSpeakers})
		if err != nil {
			return nil, err
		}
		for _, who := range found.People {
			take(who)
		}
	}
	first := dice.Seed()
	for i := range uint64(membersDrawn) {
		resident, err := r.Member(r.ctx, circle, func(n int) int { return int((first + i) % uint64(n)) })
		if err != nil || resident == nil {
			return nil, cmp.Or(err, fmt.Errorf("nobody is in %s any more", circle))
		}
		take(resident.Profile)
	}
	return members, nil
}

func keysOf(people []*world.Profile) world.Group {
	return world.Mapped(people, func(who *world.Profile) world.Key { return who.Key })
}
