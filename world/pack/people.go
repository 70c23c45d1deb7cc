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
	l.census.csv, _ = world.Find(l.Files, func(f File) bool { return f.Name == peopleFile || f.Name == peopleHead })
	l.readCSV(strings.NewReader(l.census.csv.Text), func(p person) bool {
		l.doc.People, l.census.heldCSV = append(l.doc.People, p), l.census.heldCSV+1
		return len(l.doc.People) <= world.MaxStage
	})
	if len(l.doc.People) < 2 && l.doc.Population.Size == 0 && len(l.Problems) == 0 {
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
		}
		l.census.held, l.byKey[c.Key] = append(l.census.held, c), c
	}
}

// resident returns a person as the town keeps them, or nil if they are written wrongly.
func (l *loader) resident(p *person, number int) *Resident {
	p.Key = world.KeyOf(cmp.Or(string(p.Key), p.Name))
	if l.claim(p, number); !l.checkPerson(p) {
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

const maxAge = 10_000

func (l *loader) checkPerson(p *person) (sound bool) {
	before := len(l.Problems)
	switch p.Temperament = tidyName(p.Temperament); {
	case p.Name == "":
		l.Addf(p.at, "this person needs a name")
	case p.Key == world.Nobody:
		l.Addf(p.at.In("name"), `%s has no letters to type in a command: add key = "something"`, p.Name)
	case p.Bio == "":
		l.Addf(p.at, "%s needs a bio: a sentence will do", p.Name)
	case p.Age < 0 || p.Age > maxAge:
		l.Addf(p.at.In("age"), "%s cannot be %d years old", p.Name, p.Age)
	case len(p.Memories) > maxMemories:
		l.Addf(p.at.In("memories"), "%s starts with %d memories: the most is %d", p.Name, len(p.Memories), maxMemories)
	case max(len(p.Roles), len(p.Circles), len(p.Interests)) > maxListed:
		l.Addf(p.at, "%s may have %d roles, circles and interests each", p.Name, maxListed)
	case p.Temperament != "" && !has(l.Temperaments, p.Temperament):
		l.Addf(p.at.In("temperament"), "there is no temperament %q: %s", p.Temperament, tomlfile.Suggest(p.Temperament, slices.Collect(maps.Keys(l.Temperaments))))
	case p.Arrives != world.Point{} && !l.reached[p.Arrives]:
		l.Addf(p.at.In("arrives"), "nobody can get to %d,%d: choose a clear tile", p.Arrives.X, p.Arrives.Y)
	case p.Bed != nil && !l.reached[*p.Bed]:
		l.Addf(p.at.In("bed"), "%s cannot get to a bed at %d,%d: choose a tile with a clear way to it", p.Name, p.Bed.X, p.Bed.Y)
	}
	limit := func(key string, most int, texts ...string) {
		for _, text := range texts {
			if text := (limited{text, most}); text.over() {
				l.Addf(p.at.In(key).Holding(string([]rune(text.text)[:MaxName/2])), "%s %s", key, text.advice())
			}
		}
	}
	limit("name", MaxName, p.Name, string(p.Key), p.Badge)
	limit("trade", 2*MaxName, p.Trade)
	limit("bio", maxPassage, p.Bio)
	limit("story", maxPassage, p.Story)
	limit("voice", maxPassage, p.Voice)
	limit("memories", maxPassage, p.Memories...)
	limit("interests", 2*MaxName, p.Interests...)
	limit("roles", MaxName, p.Roles...)
	limit("circles", MaxName, p.Circles...)
	p.Home, p.Work = keyOf(p.Home), keyOf(p.Work)
	if p.Work != "" {
		l.checkPlace(p.Work, func() tomlfile.Spot { return p.at.In("work") })
	}
	if p.Home != "" && l.checkPlace(p.Home, func() tomlfile.Spot { return p.at.In("home") }) && l.Map.Site(p.Home).Round() {
		l.Addf(p.at.In("home"), "%s is a round, and nobody can live on one", p.Home)
	}
	return len(l.Problems) == before && !l.Full()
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
