package pack

import (
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"grokbox/world"
)

// neighbours is how many people are made at once. Family and old friends are all among them.
const neighbours = 200

// generator takes the word lists that a population is made from.
func (l *loader) generator() {
	p, at := l.Population, l.at("population")
	if p == nil || p.Size == 0 {
		return
	}
	p.grammar = l.readGrammar(p.Words, at.In("words"))
	if err := l.checkSize(p.Size); err != nil {
		l.Addf(at.In("size"), "%v", err)
	}
	for _, list := range []string{"given", "bio"} {
		if p.grammar.lists[list] == nil {
			l.Addf(at.In("size"), "a population is made from word lists: give at least %s = [...] under [population.words]", list)
		}
	}
}

func (p *Pack) checkSize(size int) error {
	if least := max(len(p.census.held), 2); size < least || size > MaxPeople {
		return fmt.Errorf("%s can have from %d to %d people", p.Name, least, MaxPeople)
	}
	return nil
}

// Sized returns the pack with the size that an operator wants its population to have.
func (p *Pack) Sized(size int) (*Pack, error) {
	if p.Population == nil || p.Population.Size == 0 {
		return nil, errors.New(p.Name + " does not generate its people: that takes a pack with a size and words under [population]")
	}
	sized, population := *p, *p.Population
	population.Size, population.Asked, sized.Population = size, true, &population
	return &sized, p.checkSize(size)
}

// Made yields so many adults who follow from a seed, numbered from [FirstMade]. No two have one key,
// and none has that of anybody written. It holds only a few at a time.
func (p *Pack) Made(seed uint64, count int) iter.Seq2[*Resident, error] {
	return func(yield func(*Resident, error) bool) {
		m := maker{Pack: p, temperaments: slices.Sorted(maps.Keys(p.Temperaments)), taken: make([]uint64, max(count, p.Population.Size))}
		for r, err := range p.Written() {
			if err != nil {
				yield(nil, err)
				return
			}
			m.take(r.Key)
			m.take(world.KeyOf(r.Name))
		}
		for first := 0; first < count; first += neighbours {
			m.dice, m.made, m.room = world.DiceFor(^seed, uint64(first)), nil, min(neighbours, count-first)
			for len(m.made) < m.room {
				m.family()
			}
			m.befriend()
			for i, sketch := range m.made {
				sketch.Number = FirstMade + first + i
				if !yield(m.finish(sketch), nil) {
					return
				}
			}
		}
	}
}

// maker makes one neighbourhood after another.
type maker struct {
	*Pack
	temperaments []string
	taken        []uint64 // a bit for each key. Two may share one, which only costs a name another try
	lately       lately

	dice *world.Dice
	made []*sketch
	room int
}

// sketch is somebody in the making.
type sketch struct {
	*world.Profile
	sitter
	given   string
	woman   bool
	surname *entry
}

func (m *maker) take(key world.Key) (free bool) {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(key))
	bit := hash.Sum64() % uint64(64*len(m.taken))
	free = m.taken[bit/64]&(1<<(bit%64)) == 0
	m.taken[bit/64] |= 1 << (bit % 64)
	return free && key != world.Nobody
}

// add makes one more person, with a surname of their culture if they are given none. It returns nil
// if the neighbourhood is full or they would be a child.
func (m *maker) add(age int, woman bool, culture string, surname *entry, kin []*sketch) *sketch {
	const youngUntil, oldFrom, oldest = 30, 67, 94
	if len(m.made) == m.room || age < world.AdultAge || age > oldest {
		return nil
	}
	s := &sketch{Profile: &world.Profile{Age: age}, woman: woman, sitter: m.sitter()}
	s.is(culture, either(woman, "woman", "man"), either(age < youngUntil, "young", either(age < oldFrom, "grown", "old")))
	s.surname = cmp.Or(surname, s.pick("surname"))
	m.name(s, kin)
	m.made = append(m.made, s)
	return s
}

func (m *maker) sitter() sitter {
	return sitter{grammar: m.Population.grammar, dice: m.dice, lately: &m.lately, has: make([]trait, 1, 16), people: map[string]string{}}
}

// name tries a few given names, then with one middle name and with two, and at last numbers the key.
func (m *maker) name(s *sketch, kin []*sketch) {
	const triesEach, mostGiven = 3, 3
	surname := s.fill(s.surname)
	for try := 0; ; try++ {
		given, numbered := []string{cmp.Or(s.say("given"), string(m.Sentences.Somebody))}, try >= triesEach*mostGiven
		for n := 0; n < try/triesEach && !numbered; n++ {
			if middle := s.say("given"); !slices.Contains(given, middle) {
				given = append(given, middle)
			}
		}
		s.given, s.Name = given[0], world.Clip(strings.TrimSpace(strings.Join(append(given, surname), " ")), MaxName)
		if s.Key = world.KeyOf(s.Name); numbered {
			s.Key = world.KeyOf(s.Name + " " + strconv.Itoa(2+m.dice.Roll(64*len(m.taken))))
		}
		namesake := slices.ContainsFunc(kin, func(other *sketch) bool { return other.given == s.given })
		if (!namesake || numbered) && m.take(s.Key) {
			s.people["name"] = s.given
			return
		}
	}
}

// finish gives somebody all that does not depend on anyone else.
func (m *maker) finish(s *sketch) *Resident {
	short := func(list string) string { return world.Clip(s.say(list), MaxName) }
	some := func(list string, count int, tidy func(string) string) (items []string) {
		for range count {
			if item := tidy(short(list)); item != "" && !slices.Contains(items, item) {
				items = append(items, item)
			}
		}
		s.is(items...)
		return items
	}
	s.Temperament = world.Pick(m.dice, m.temperaments)
	s.is(s.Temperament)
	s.Trade = short("trade")
	s.is(s.Trade)
	s.Interests = some("interest", 2+m.dice.Roll(2), strings.TrimSpace)
	s.Circles, s.Roles = some("circle", 1+m.dice.Roll(2), strings.ToLower), some("role", 1, strings.ToLower)
	s.Bio = world.WithFirst(cmp.Or(s.say("bio"), s.Name), unicode.ToUpper)
	return &Resident{Profile: s.Profile, Work: keyOf(world.Place(s.say("workplace")))}
}

func either[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}
