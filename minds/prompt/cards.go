package prompt

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"grokbox/world"
)

// The most characters of each part of a card. A scene pays for three.
const (
	cardBioRoom  = 260
	cardRoleRoom = 120
)

// cards describes a scene's speakers, in the same order whoever begins, so that the same company shares a prefix.
func (t *Town) cards(cue *world.Cue) string {
	cards := world.Mapped(cue.Voiced(), func(who world.Key) string { return t.card(cue.Card(who)) })
	slices.Sort(cards)
	return strings.Join(cards, "\n") + "\n"
}

func (t *Town) card(c world.Card) string {
	card := c.Name
	if facts := world.Only([]string{strings.TrimPrefix(fmt.Sprint(c.Age), "0"), c.Trade}, func(fact string) bool { return fact != "" }); len(facts) > 0 {
		card += " (" + strings.Join(facts, ", ") + ")"
	}
	card += ":"
	if t.pack.Population != nil { // a few who live together are known by their voices
		card += " " + world.Clip(c.Bio, cardBioRoom) + " Voice:"
	}
	card += " " + world.Clip(c.Voice, voiceRoom)
	if len(c.Manners) > 0 {
		card += " Has grown " + manners(c.Manners) + "."
	}
	return card + strings.Join(world.Mapped(c.Roles[:min(len(c.Roles), 2)], func(role string) string {
		return " Role: " + world.Clip(cmp.Or(t.pack.Roles[role].Told, role+"."), cardRoleRoom)
	}), "")
}

// longSince is how many days apart are worth a remark.
const longSince = 3

// company says why each of a talk's speakers is there, and how every two of them stand.
func (s *draft) company() {
	for i, card := range s.cue.Cards {
		if card.Errand.Words != "" {
			s.add(vital, "%s is %s.", card.Name, card.Errand.Words)
		}
		for j, terms := range card.Terms[:min(len(card.Terms), i)] {
			if s.cue.Kind == world.CueScene || j == 0 { // a single mind is told only of its own
				s.add(vital, "%s and %s%s.", s.cue.Cards[j].Name, card.Name, s.standing(s.cue.Cards[j], card, terms))
			}
		}
	}
}

func (s *draft) standing(a, b world.Card, terms world.Bond) string {
	words := ": " + [...]string{"know each other by sight", "acquaintances", "friends", "close friends", "best friends", "courting", "partners", "married"}[terms.Rung]
	switch tie, tied := a.Tie(b.Key); {
	case tied && tie.Kind == world.Related:
		words = ": family"
		if tie.As != "" {
			words += fmt.Sprintf(", %s being the %s", b.Name, tie.As)
		}
	case tied && terms.Rung <= world.BestFriend && terms.Rung >= world.Friend:
		words = ": old friends"
	case terms.Familiarity == 0:
		words = " have never spoken, and may not know each other's names"
	}
	if terms.Rift != 0 {
		words += ", fallen out"
	}
	if days := s.cue.Tick.Day() - terms.Talked.Day(); terms.Talked != 0 && days >= longSince {
		words += fmt.Sprintf("; last talked here %d days ago", days)
	}
	for _, both := range []struct {
		label string
		a, b  []string
	}{{"; both in: ", a.Circles, b.Circles}, {"; both like: ", a.Interests, b.Interests}} {
		if shared, ok := world.Find(both.a, func(item string) bool { return slices.Contains(both.b, item) }); ok {
			words += both.label + shared
		}
	}
	return words
}
