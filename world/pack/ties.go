package pack

import (
	"maps"
	"slices"

	"grokbox/world"
	"grokbox/world/tomlfile"
)

// ties gives each person of the TOML the family and friends that they name, and each of those a tie back.
func (l *loader) ties() {
	for _, c := range l.census.held {
		p := &l.doc.People[c.Number-1]
		if p.Spouse != "" {
			l.tie(c, p.Spouse, world.Wed, "", p.at.In("spouse"))
		}
		for _, name := range slices.Sorted(maps.Keys(p.Family)) {
			l.tie(c, name, world.Related, p.Family[name], p.at.In("family"))
		}
		for _, name := range p.Friends {
			l.tie(c, name, world.Befriended, "", p.at.In("friends"))
		}
	}
}

func (l *loader) tie(c *Character, name string, kind world.TieKind, as string, at tomlfile.Spot) {
	key := world.KeyOf(name)
	other, found := world.Find(l.census.held, func(o *Character) bool { return o.Key == key || world.KeyOf(o.Name) == key })
	if !found || other == c {
		l.Addf(at, "%s must be the name or key of another of the [[people]]", name)
		return
	}
	wedElsewhere := func(a, b *Character) bool {
		return slices.ContainsFunc(a.Ties, func(t world.Tie) bool { return t.Kind == world.Wed && t.With != b.Key })
	}
	old, tied := c.Tie(other.Key)
	switch {
	case kind == world.Wed && (!l.Romance || !c.Adult() || !other.Adult()):
		l.Addf(at, "a spouse needs romance = true, and both to have an age of %d or more; or list them under family", world.AdultAge)
	case kind == world.Wed && (wedElsewhere(c, other) || wedElsewhere(other, c)):
		l.Addf(at, "%s or %s has a spouse already", c.Name, other.Name)
	case tied && old.Kind != kind:
		l.Addf(at, "%s and %s can be only one of spouses, family and friends", c.Name, other.Name)
	case max(len(c.Ties), len(other.Ties)) >= maxTies && !tied || (limited{as, 2 * MaxName}).over():
		l.Addf(at, "a person may have %d family and friends, each described in a word or two", maxTies)
	case tied:
		c.Ties[slices.Index(c.Ties, old)].As = as
	default:
		c.Ties, other.Ties = append(c.Ties, world.TieTo(other.Profile, kind, as)), append(other.Ties, world.TieTo(c.Profile, kind, ""))
	}
}
