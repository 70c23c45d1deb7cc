package rules

import (
	"slices"

	"grokbox/world"
)

const (
	newRuleWeight = 14
	newRuleGap    = world.TicksPerDay * 3 / 2
	newNameGap    = 5 * world.TicksPerDay
)

// joinRules has one person make a rule every day or two.
func joinRules(t *Town, casting world.Casting) {
	t.stories.options = append(t.stories.options, func(p, _ *actor) (option, bool) {
		return option{world.Subject{Topic: world.AboutRule}, newRuleWeight}, p.Key == casting.Who && t.noneProposedFor(world.AboutRule, newRuleGap)
	})
}

// joinNames lets anyone propose a name for the place, until one is settled.
func joinNames(t *Town, _ world.Casting) {
	t.stories.options = append(t.stories.options, func(_, to *actor) (option, bool) {
		name, _ := t.state.TownName()
		return option{world.Subject{Topic: world.AboutName}, nameWeight}, to != nil && !name.Settled && t.noneProposedFor(world.AboutName, newNameGap)
	})
}

func (t *Town) noneProposedFor(kind world.Topic, gap world.Tick) bool {
	return !slices.ContainsFunc(t.state.Proposals, func(p world.Proposal) bool { return p.Kind == kind && t.now-p.Since <= gap })
}
