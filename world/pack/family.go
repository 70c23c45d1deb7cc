package pack

import (
	"slices"

	"grokbox/world"
)

// The chances that shape a family.
const (
	marriedPercent  = 55
	sameSexPercent  = 8
	marryOutPercent = 20 // of their culture
	oneNamePercent  = 55 // that a couple share a surname
	siblingPercent  = 30
	parentPercent   = 25
)

// family makes somebody and such of their spouse, grown children, sibling and parent as live in the
// town. Every two of them are tied, so that the rules know all kin.
func (m *maker) family() {
	var kin []*sketch
	chance, anyone := m.dice.Percent, m.sitter()
	relation := map[[2]*sketch]string{} // what the second is to the first
	relate := func(a, b *sketch, aIs, bIs string) {
		if a != nil && b != nil {
			relation[[2]*sketch{a, b}], relation[[2]*sketch{b, a}] = bIs, aIs
		}
	}
	add := func(age int, woman bool, culture string, surname *entry) *sketch {
		s := m.add(age, woman, culture, surname, kin)
		if s != nil {
			kin = append(kin, s)
		}
		return s
	}
	around := func(age, spread int) int { return age - spread + m.dice.Roll(2*spread+1) }

	culture := anyone.say("culture")
	head := add(20+m.dice.Roll(35)+m.dice.Roll(35), chance(50), culture, nil)
	var spouse, sibling, parent *sketch
	if head.Age >= 28 && chance(marriedPercent) {
		theirs := either(chance(marryOutPercent), anyone.say("culture"), culture)
		spouse = add(around(head.Age, 5), head.woman == chance(sameSexPercent), theirs, either(chance(oneNamePercent), head.surname, nil))
		relate(head, spouse, "spouse", "spouse")
	}
	var children []*sketch
	for n, age := m.dice.Roll(3), around(head.Age-29, 4); n > 0; n, age = n-1, age-2-m.dice.Roll(4) {
		child := add(age, chance(50), culture, head.surname)
		relate(head, child, "parent", "child")
		relate(spouse, child, "parent", "child")
		for _, elder := range children {
			relate(elder, child, "sibling", "sibling")
		}
		children = append(children, child)
	}
	if chance(siblingPercent) {
		sibling = add(head.Age+either(chance(50), 1, -1)*(2+m.dice.Roll(4)), chance(50), culture, head.surname)
		relate(head, sibling, "sibling", "sibling")
	}
	if chance(parentPercent) {
		parent = add(around(head.Age+30, 5), chance(60), culture, head.surname)
		relate(parent, head, "parent", "child")
		relate(parent, sibling, "parent", "child")
	}
	relate(spouse, sibling, "sibling-in-law", "sibling-in-law")
	relate(spouse, parent, "child-in-law", "parent-in-law")
	for _, child := range children {
		relate(child, sibling, "nibling", "pibling")
		relate(child, parent, "grandchild", "grandparent")
	}
	for _, a := range kin {
		for _, b := range kin {
			if is := relation[[2]*sketch{a, b}]; a != b {
				a.tie(b, either(is == "spouse" && m.Romance, world.Wed, world.Related), is)
			}
		}
	}
}

// tie notes what another is to somebody. The list "is-sibling" has the words for one: "sister" for a woman.
func (s *sketch) tie(other *sketch, kind world.TieKind, is string) {
	s.Ties = append(s.Ties, world.TieTo(other.Profile, kind, world.Clip(other.say("is-"+is), MaxName)))
	if slices.Contains(personSlots, is) && s.people[is] == "" {
		s.people[is] = other.given
		s.is(is, is+"-"+either(other.woman, "woman", "man"))
	}
}

// befriend gives most people an old friend or two of about their own age.
func (m *maker) befriend() {
	const tries, most, ageGap = 4, 3, 12
	friends := map[*sketch]int{}
	for _, a := range m.made {
		for range tries {
			b := world.Pick(m.dice, m.made)
			if _, tied := a.Tie(b.Key); !tied && a != b && max(friends[a], friends[b]) < most && max(a.Age-b.Age, b.Age-a.Age) <= ageGap {
				a.tie(b, world.Befriended, "friend")
				b.tie(a, world.Befriended, "friend")
				friends[a]++
				friends[b]++
			}
		}
	}
}
