package pack

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"grokbox/world"
	"grokbox/world/tomlfile"
)

// TurningPoint is something that can happen to a town once.
type TurningPoint struct {
	Outcome // if it has no Choices. Its Key is the point's own

	Who    world.Group `toml:"who"`    // one of them sees it happen, or chooses
	Place  world.Place `toml:"place"`  // and there
	After  []string    `toml:"after"`  // each must have turned; "a|b" is either
	Unless []string    `toml:"unless"` // none may have
	When   []string    `toml:"when"`   // the Signs, as they are written
	Omen   string      `toml:"omen"`   // what is noticed beforehand

	Question string    `toml:"question"`
	Choices  []Outcome `toml:"choices"`

	Signs []Sign `toml:"-"` // any of them sets it off
}

// Outcome is one way that a turning point can come out.
type Outcome struct {
	Key     world.Tag `toml:"key"`
	Option  string    `toml:"option"`  // as it is put to a mind
	Appeals string    `toml:"appeals"` // to which of the offline mind's leanings

	Text   Sentence     `toml:"text"`   // for the chronicle
	Memory Sentence     `toml:"memory"` // for all who come to look
	Grows  []string     `toml:"grows"`  // some words of the memory, and then what telling makes of them
	Era    string       `toml:"era"`    // a name that the times could take from it
	Weight world.Weight `toml:"weight"`

	Map      []Patch  `toml:"map"`
	People   []Change `toml:"people"`
	Hushes   []string `toml:"hushes"`   // words that small talk and happenings lose
	Restores []string `toml:"restores"` // and get back

	Point *TurningPoint `toml:"-"`
}

// Detail returns the words of the outcome's memory that grow with telling, if any do.
func (o *Outcome) Detail() string {
	if len(o.Grows) == 0 {
		return ""
	}
	return o.Grows[0]
}

// Patch covers a part of the map with one tile.
type Patch struct {
	Tile world.Tile   `toml:"tile"`
	Cost int          `toml:"cost"`
	Area [4]int       `toml:"area"`
	Over []world.Tile `toml:"over"` // if any are given, only these are covered

	At tomlfile.Spot `toml:"-"`
}

// Change is what an outcome does to one of the cast. What it leaves out stays as it was.
type Change struct {
	Who  world.Key    `toml:"who"`
	Bio  string       `toml:"bio"` // a sentence more
	Look world.Look   `toml:"look"`
	Home world.Place  `toml:"home"`
	Bed  *world.Point `toml:"bed"`
	Day  []Slot       `toml:"day"` // each takes the place of any slot at its hour
}

// Sign is conditions that must all hold at one moment.
type Sign []Condition

// Condition is that a fact has one of some values or, if Denied, none of them.
type Condition struct {
	Fact   string
	Values []string
	Denied bool
}

// Holds reports whether a sign is borne out by what is so.
func (s Sign) Holds(so func(fact, value string) bool) bool {
	return !slices.ContainsFunc(s, func(c Condition) bool {
		return slices.ContainsFunc(c.Values, func(value string) bool { return so(c.Fact, value) }) == c.Denied
	})
}

// Outcome returns the outcome with a key, or nil.
func (p *Pack) Outcome(key world.Tag) *Outcome { return p.outcomes[key] }

// TurningPoint returns the turning point with a key, or nil.
func (p *Pack) TurningPoint(key world.Tag) *TurningPoint {
	point, _ := world.Find(p.TurningPoints, func(point *TurningPoint) bool { return point.Key == key })
	return point
}

// Outcomes returns every way that any turning point can come out, in the pack's order.
func (p *Pack) Outcomes() (all []*Outcome) {
	for _, point := range p.TurningPoints {
		if len(point.Choices) == 0 {
			all = append(all, &point.Outcome)
		}
		for i := range point.Choices {
			all = append(all, &point.Choices[i])
		}
	}
	return all
}

// History is the keys of all that has turned in a town: each outcome's, and its turning point's.
type History map[string]bool

// History passes over what an edit has taken out of the pack.
func (p *Pack) History(turned []world.Turned) History {
	h := make(History, 2*len(turned))
	for _, t := range turned {
		if o := p.Outcome(t.Key); o != nil {
			h[string(o.Key)], h[string(o.Point.Key)] = true, true
		}
	}
	return h
}

// HasAny reports whether any of "a|b" has turned.
func (h History) HasAny(keys string) bool {
	return slices.ContainsFunc(strings.Split(keys, "|"), func(key string) bool { return h[key] })
}

// Opens reports whether a turning point could come next.
func (h History) Opens(t *TurningPoint) bool {
	return !h[string(t.Key)] && !slices.ContainsFunc(t.Unless, h.HasAny) && !slices.ContainsFunc(t.After, func(keys string) bool { return !h.HasAny(keys) })
}

// Hushed returns the words that a town has lost by what has turned.
func (p *Pack) Hushed(turned []world.Turned) (words []string) {
	for _, t := range turned {
		if o := p.Outcome(t.Key); o != nil && len(o.Hushes)+len(o.Restores) > 0 {
			words = append(world.Only(words, func(word string) bool { return !slices.Contains(o.Restores, word) }), o.Hushes...)
		}
	}
	return words
}

// Mentions reports whether a text has a word or phrase that an outcome hushes, or its plural.
func Mentions(text, phrase string) bool {
	word := phrase[strings.LastIndexByte(phrase, ' ')+1:]
	return strings.Contains(strings.ToLower(text), phrase) && slices.ContainsFunc(world.Words(text), func(w string) bool {
		return strings.TrimRight(w, "'s") == strings.TrimRight(word, "s")
	})
}

// After returns the pack as some turning points have left it, in their order. Its places are the same.
func (p *Pack) After(turned []world.Turned) *Pack {
	if len(turned) == 0 {
		return p
	}
	next, setting := *p, *p.Setting
	next.Setting, next.People, next.byKey = &setting, slices.Clone(p.People), maps.Clone(p.byKey)
	var patches []Patch
	for _, t := range turned {
		if o := p.Outcome(t.Key); o != nil {
			patches = append(patches, o.Map...)
			for _, change := range o.People {
				next.change(change)
			}
		}
	}
	hushed := p.Hushed(turned)
	next.Happenings = world.Only(p.Happenings, func(h Happening) bool {
		return !slices.ContainsFunc(hushed, func(word string) bool { return Mentions(h.Text, word) })
	})
	l := loader{Pack: &next}
	if next.Timetable = nil; len(patches) > 0 {
		next.Map, next.Floors = patched(p.Map, patches), map[world.Place][]world.Point{}
		l.reached = mainland(next.Map)
		for i := range next.Map.Sites {
			site := &next.Map.Sites[i]
			if next.Floors[site.Key] = l.reachable(next.Map.Floor(site)); len(next.Floors[site.Key]) == 0 { // it borrows others' tiles
				next.Floors[site.Key] = l.reachable(p.Floors[site.Key])
			}
		}
	}
	l.schedule()
	return &next
}

func (p *Pack) change(to Change) {
	c := *p.byKey[to.Who]
	c.Profile, c.Day = new(*c.Profile), slices.Clone(c.Day)
	c.Bio = strings.TrimSpace(c.Bio + " " + to.Bio)
	look := reflect.ValueOf(&c.Look).Elem()
	for field, part := range reflect.ValueOf(to.Look).Fields() {
		if !part.IsZero() {
			look.FieldByIndex(field.Index).Set(part)
		}
	}
	if to.Bed != nil {
		for i, slot := range c.Day {
			if slot.Place == c.Home && (slot.Doing == world.Sleeping || slot.Doing == world.Resting) {
				c.Day[i].Place = cmp.Or(to.Home, c.Home)
			}
		}
		c.Home, c.Bed = cmp.Or(to.Home, c.Home), *to.Bed
	}
	for _, slot := range to.Day {
		c.Day = append(slices.DeleteFunc(c.Day, func(old Slot) bool { return old.Hour == slot.Hour }), slot)
	}
	slices.SortFunc(c.Day, func(a, b Slot) int { return cmp.Compare(a.Hour, b.Hour) })
	p.People[slices.Index(p.People, p.byKey[c.Key])], p.byKey[c.Key] = &c, &c
}

// firstSymbol begins those that a patch may add to a legend.
const firstSymbol = 0x100

func patched(m *world.Map, patches []Patch) *world.Map {
	rows := world.Mapped(m.Rows, func(row string) []rune { return []rune(row) })
	layout, symbols := world.Layout{Legend: maps.Clone(m.Legend), Sites: m.Sites}, map[world.Ground]rune{}
	spare := rune(firstSymbol)
	for _, patch := range patches {
		ground := world.Ground{Tile: patch.Tile, Cost: patch.Cost}
		for ; symbols[ground] == 0; spare++ {
			if _, taken := layout.Legend[string(spare)]; !taken {
				symbols[ground], layout.Legend[string(spare)] = spare, ground
			}
		}
		for y := patch.Area[1]; y <= patch.Area[3]; y++ {
			for x := patch.Area[0]; x <= patch.Area[2]; x++ {
				if len(patch.Over) == 0 || slices.Contains(patch.Over, layout.Legend[string(rows[y][x])].Tile) {
					rows[y][x] = symbols[ground]
				}
			}
		}
	}
	layout.Rows = world.Mapped(rows, func(row []rune) string { return string(row) })
	next, err := world.NewMap(layout)
	if err != nil {
		panic(fmt.Sprint("a patch keeps a map's shape, and adds to its legend: ", err))
	}
	return next
}
