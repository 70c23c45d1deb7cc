package tui

import (
	"cmp"
	"slices"
	"sync"

	"grokbox/tui/grid"
	"grokbox/tui/picture"
	"grokbox/tui/text"
	"grokbox/world"
)

const (
	// talkLingers is how long after its last bubble a talk still counts as going on.
	talkLingers world.Tick = 30
	// widestName is the most columns that a name takes where it shares a line.
	widestName = 12
)

// lineup is who matters in one snapshot, worked out once for all panes.
type lineup struct {
	talks    []talk          // those going on: the one in the picture, and then the oldest
	people   []*world.Person // everyone on stage: those in the picture, and then those who are up
	names    int64           // sums up who is on stage, in what order and colour
	nameCols int             // of the longest name, up to widestName

	set sync.Map // the lines of the log's items, which logs of one width share whatever their height
}

type talk struct {
	id      world.ID
	members world.Group
}

func (s *Studio) lineupOf(snap *world.Snapshot) *lineup {
	if now := s.showing.Load(); now.Snap == snap {
		return now.lineup()
	}
	return newLineup(snap) // for a viewer who is a frame behind
}

func newLineup(snap *world.Snapshot) *lineup {
	l := &lineup{talks: talksOf(snap), people: slices.Clone(snap.Stage), names: hashNames(snap.Stage...)}
	var pictured world.Group
	if lead := picture.Liveliest(snap); lead != nil {
		pictured = world.Group{lead.Key}
		if l.talks = heeding(l.talks, lead.Key); len(l.talks) > 0 && l.talks[0].members.Has(lead.Key) {
			pictured = l.talks[0].members
		}
	}
	slices.SortStableFunc(l.people, func(a, b *world.Person) int {
		return cmp.Or(first(pictured.Has(a.Key), pictured.Has(b.Key)), first(a.Body.Doing != world.Sleeping, b.Body.Doing != world.Sleeping))
	})
	for _, p := range snap.Stage {
		l.nameCols = max(l.nameCols, min(grid.Width(p.Name), widestName))
	}
	return l
}

// heeding returns talks with somebody's at the front.
func heeding(talks []talk, who world.Key) []talk {
	if i := slices.IndexFunc(talks, func(t talk) bool { return t.members.Has(who) }); i > 0 {
		return slices.Concat(talks[i:i+1], talks[:i], talks[i+1:])
	}
	return talks
}

// first sorts what is true before what is not.
func first(a, b bool) int { return int(flag(b) - flag(a)) }

// talksOf returns the talks that are going on, the oldest first.
func talksOf(snap *world.Snapshot) (talks []talk) {
	for _, p := range snap.Stage {
		line := p.Mind.LastLine()
		if line == nil || line.Talk == 0 || snap.Tick >= line.Until+talkLingers {
			continue
		}
		i, known := slices.BinarySearchFunc(talks, line.Talk, func(t talk, id world.ID) int { return cmp.Compare(t.id, id) })
		if !known {
			talks = slices.Insert(talks, i, talk{id: line.Talk})
		}
		talks[i].members = talks[i].members.With(p.Key).With(line.Hearers...)
	}
	return world.Only(talks, func(t talk) bool { // one is over as soon as any of its people is in the next
		return !slices.ContainsFunc(talks, func(later talk) bool { return later.id > t.id && slices.ContainsFunc(t.members, later.members.Has) })
	})
}

func hashNames(people ...*world.Person) (sum int64) {
	for _, p := range people {
		sum = mix(sum, hash(string(p.Key)), hash(p.Name), hash(p.Badge), int64(text.RoleFor(p.Profile)))
	}
	return sum
}

// subject says whom a pane is about, in a way that outlasts comings and goings.
type subject struct {
	studio *Studio
	who    world.Key      // this person, or with Nobody
	rank   int            // whoever is so far down the lineup,
	but    world.Key      // not counting this one
	filed  *world.Dossier // what is known of who, for while they are off stage
}

// in returns the person, or nil if there is none.
func (s subject) in(snap *world.Snapshot) *world.Person {
	if s.who == world.Nobody {
		people := s.studio.lineupOf(snap).people
		if slices.ContainsFunc(people[:min(s.rank+1, len(people))], func(p *world.Person) bool { return p.Key == s.but }) {
			s.rank++
		}
		if s.rank >= len(people) {
			return nil
		}
		return people[s.rank]
	}
	if p := snap.Person(s.who); p != nil || s.filed == nil {
		return p
	}
	return s.filed.Person
}

// numberOf is what to press for somebody's mind, or 0 if they are off stage.
func numberOf(snap *world.Snapshot, who world.Key) int {
	return 1 + slices.IndexFunc(snap.Stage, func(p *world.Person) bool { return p.Key == who })
}
