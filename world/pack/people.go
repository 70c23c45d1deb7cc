package pack

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"grokbox/world"
	"grokbox/world/tomlfile"
)

// person is somebody as a pack writes them.
type person struct {
	Name        string     `toml:"name"`
	Key         world.Key  `toml:"key"`
	Badge       string     `toml:"badge"`
	Age         int        `toml:"age"`
	Trade       string     `toml:"trade"`
	Bio         string     `toml:"bio"`
	Story       string     `toml:"story"`
	Voice       string     `toml:"voice"`
	Temperament string     `toml:"temperament"`
	Traits      *Traits    `toml:"traits"`
	Interests   []string   `toml:"interests"`
	Roles       []string   `toml:"roles"`
	Circles     []string   `toml:"circles"`
	Memories    []string   `toml:"memories"`
	Look        world.Look `toml:"look"`

	Spouse  string            `toml:"spouse"`
	Family  map[string]string `toml:"family"` // what each is to them
	Friends []string          `toml:"friends"`

	Home    world.Place  `toml:"home"`
	Work    world.Place  `toml:"work"`
	Bed     *world.Point `toml:"bed"`
	Arrives world.Point  `toml:"arrives"`
	Keeps   string       `toml:"routine"` // the name of a shared routine
	Routine

	at tomlfile.Spot
}

// gather lists those of the TOML, and then enough of the CSV to overfill a stage.
func (l *loader) gather() {
	people := l.at("people")
	for i := range l.doc.People {
		l.doc.People[i].at = people.Nth(i)
	}
	l.census.csv, _ = world.Find(l.Files, func(f File) bool { return f.Name == PeopleFile || f.Name == peopleHead })
	l.readCSV(strings.NewReader(l.census.csv.Text), func(p person) bool {
		l.doc.People, l.census.heldCSV = append(l.doc.People, p), l.census.heldCSV+1
		return len(l.doc.People) <= world.MaxStage
	})
	if len(l.doc.People) < 2 && l.doc.Population.Size == 0 && (l.census.csv.Name == "" && l.unfaulted(people) || len(l.Problems) == 0) {
		l.Addf(people, "a town needs at least two people: give each a [[people]] heading, a name and a bio")
	}
}

// cast makes a character of each person who has been gathered, and houses those who live on the stage.
func (l *loader) cast() {
	l.byKey, l.names = make(map[world.Key]*Character, len(l.doc.People)), names{}
	l.census.loader, l.tempers = l, newTempers(l.Temperaments)
	housing := l.newHousing()
	for i := range l.doc.People {
		p := &l.doc.People[i]
		r := l.resident(p, i+1)
		if r == nil {
			continue
		}
		c := l.character(r, p.Traits)
		if c.Story, c.Arrives = p.Story, p.Arrives; l.Population == nil || i < l.Population.Regulars {
			c.Home, c.Bed = housing.house(p)
			c.Routine, l.People = l.routine(p, c), append(l.People, c)
		} else {
			c.Routine = l.visitorsDay()
		}
		l.census.held, l.byKey[c.Key] = append(l.census.held, c), c
	}
	if l.Population == nil { // those who come and go keep the colour of their key, which is all that a log has
		world.ColorApart(world.Mapped(l.People, func(c *Character) *world.Profile { return c.Profile }))
	}
}

// resident returns a person as the town keeps them, or nil if they are past mending.
func (l *loader) resident(p *person, number int) *Resident {
	p.Key = world.KeyOf(cmp.Or(string(p.Key), p.Name))
	l.claim(p, number)
	if l.checkPerson(p); p.Key == world.Nobody || l.Full() {
		return nil
	}
	return &Resident{Work: p.Work, Memories: listed(p.Memories, strings.TrimSpace), Profile: &world.Profile{
		Key: p.Key, Number: number, Name: p.Name, Badge: p.Badge, Age: p.Age, Trade: p.Trade, Bio: p.Bio, Look: p.Look,
		Voice: p.Voice, Temperament: l.tempers.of(p),
		Interests: listed(p.Interests, strings.TrimSpace), Roles: listed(p.Roles, tidyName), Circles: listed(p.Circles, tidyName),
	}}
}

// character gives a resident their temperament's voice and traits, where they have none of their own.
func (p *Pack) character(r *Resident, traits *Traits) *Character {
	temperament := p.Temperaments[r.Temperament]
	c := &Character{Resident: *r, Traits: cmp.Or(traits, &temperament.Traits).bounded()}
	c.Profile = new(*r.Profile)
	c.Voice = cmp.Or(c.Voice, temperament.Voice)
	for _, role := range c.Roles {
		c.Eager += min(max(p.Roles[role].Eager, -maxEager), maxEager)
	}
	return c
}

// listed returns each item once, tidied, and none that is empty.
func listed(items []string, tidy func(string) string) []string {
	if len(items) == 0 {
		return nil
	}
	seen := map[string]bool{"": true}
	return world.Only(world.Mapped(items, tidy), func(item string) bool {
		fresh := !seen[item]
		seen[item] = true
		return fresh
	})
}

// MaxAge allows for elves.
const MaxAge = 10_000

// checkPerson names each mistake, and takes out what would hide any others.
func (l *loader) checkPerson(p *person) {
	switch {
	case p.Name == "" && l.unfaulted(p.at.In("name")):
		l.Addf(p.at, "this person needs a name")
	case p.Name != "" && p.Key == world.Nobody:
		l.Addf(p.at.In("name"), `%s has no letters to type in a command: add key = "something"`, p.Name)
	case p.Name != "" && p.Bio == "" && l.unfaulted(p.at.In("bio")):
		l.Addf(p.at, "%s needs a bio: a sentence will do", p.Name)
	}
	if p.Age < 0 || p.Age > MaxAge {
		l.Addf(p.at.In("age"), "%s cannot be %d years old", p.Name, p.Age)
	} else if p.at.In("age").Given() {
		p.Age = max(p.Age, 1) // 0 stands for an age that is not known, which a baby's is not
	}
	if len(p.Memories) > MaxMemories {
		l.Addf(p.at.In("memories"), "%s starts with %d memories: the most is %d", p.Name, len(p.Memories), MaxMemories)
	}
	if max(len(p.Roles), len(p.Circles), len(p.Interests)) > MaxListed {
		l.Addf(p.at, "%s may have %d roles, circles and interests each", p.Name, MaxListed)
	} else {
		l.doubtRoles(p)
	}
	if p.Temperament = tidyName(p.Temperament); p.Temperament != "" && !has(l.Temperaments, p.Temperament) {
		l.Addf(p.at.In("temperament"), "there is no temperament %q: %s", p.Temperament, tomlfile.Suggest(p.Temperament, slices.Collect(maps.Keys(l.Temperaments))))
	}
	if p.Arrives != (world.Point{}) {
		l.checkTile(p.Arrives, p.at.In("arrives"))
	}
	if p.Bed != nil {
		l.checkTile(*p.Bed, p.at.In("bed"))
	}
	limit := func(key string, most int, texts ...string) {
		for i, text := range texts {
			if text := (limited{text, most}); text.over() {
				l.Addf(p.at.In(key).Nth(i), "%s %s", key, text.advice())
			}
		}
	}
	limit("name", MaxName, p.Name, string(p.Key), p.Badge)
	limit("trade", 2*MaxName, p.Trade)
	limit("bio", MaxPassage, p.Bio)
	limit("story", MaxPassage, p.Story)
	limit("voice", MaxPassage, p.Voice)
	limit("memories", MaxPassage, p.Memories...)
	limit("interests", 2*MaxName, p.Interests...)
	limit("roles", MaxName, p.Roles...)
	limit("circles", MaxName, p.Circles...)
	p.Home, p.Work = keyOf(p.Home), keyOf(p.Work)
	if p.Work != "" && !l.checkPlace(p.Work, p.at.In("work")) {
		p.Work = ""
	}
	if p.Home != "" && !l.checkArea(p.Home, p.at.In("home")) {
		p.Home = ""
	}
}

func has[T any](table map[string]T, name string) bool {
	_, found := table[name]
	return found
}

const (
	maxEager       = 10
	maxPause       = 30
	maxTemperature = 2
)

// bounded keeps a pack from stalling a talk or sending what a service would refuse.
func (t *Traits) bounded() Traits {
	temperature := func(given float64) float64 {
		if given > 0 { // and so a number
			return min(given, maxTemperature)
		}
		return 0
	}
	return Traits{
		Pause: min(max(t.Pause, 0), maxPause), Eager: min(max(t.Eager, -maxEager), maxEager), Leaning: t.Leaning,
		Temperature: cmp.Or(temperature(t.Temperature), 1), NightTemperature: temperature(t.NightTemperature),
	}
}

// tempers deals temperaments to those who have none, so that a small cast gets all different ones.
type tempers struct {
	names []string
	hints map[string]string
	dealt map[string]int
}

func newTempers(all map[string]Temperament) tempers {
	t := tempers{names: slices.Sorted(maps.Keys(all)), hints: map[string]string{}, dealt: map[string]int{}}
	for _, name := range t.names {
		for _, hint := range append(all[name].Hints, name) {
			t.hints[strings.ToLower(hint)] = name
		}
	}
	return t
}

func (t *tempers) of(p *person) string {
	chosen := p.Temperament
	for _, word := range world.Words(p.Voice + " " + p.Bio) {
		chosen = cmp.Or(chosen, t.hints[word])
	}
	if chosen == "" {
		start := int(world.Fingerprint(string(p.Key)) % uint32(len(t.names)))
		chosen = slices.MinFunc(slices.Concat(t.names[start:], t.names[:start]), func(a, b string) int { return t.dealt[a] - t.dealt[b] })
	}
	t.dealt[chosen]++
	return chosen
}
