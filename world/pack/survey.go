package pack

import (
	"cmp"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"grokbox/world"
	"grokbox/world/tomlfile"
)

// layout is a map's rows. It alone keeps its line ends.
type layout string

// place is a place as a pack writes it.
type place struct {
	Key     world.Place    `toml:"key"`
	Label   string         `toml:"label"`
	Name    string         `toml:"name"`
	At      string         `toml:"at"`
	Indoors bool           `toml:"indoors"`
	Doing   world.Activity `toml:"doing"`
	Area    []int          `toml:"area"`
	Stands  [][2]int       `toml:"stands"`
	Stops   [][2]int       `toml:"stops"`
	Rest    bool           `toml:"rest"` // it also takes in all ground that no other place claims
}

const (
	// MaxCost is the most that a body can mind stepping on a tile.
	MaxCost = 9
	// floorKept is more tiles than a full stage can crowd.
	floorKept = 250
)

// survey makes the map: the pack's own, or else the smallest default one with a bed for everyone.
func (l *loader) survey() {
	if l.doc.Layout == "" {
		l.borrowMap()
	}
	rows := strings.Fields(string(l.doc.Layout))
	legend := l.checkLayout(rows)
	if len(l.Problems) > 0 {
		return
	}
	sites := l.sites(len([]rune(rows[0])), len(rows))
	if len(l.Problems) > 0 {
		return
	}
	var err error
	if l.Map, err = world.NewMap(world.Layout{Rows: rows, Legend: legend, Sites: sites}); err != nil {
		l.Addf(l.at("layout"), "%v", err)
		return
	}
	l.checkReach()
}

func (l *loader) borrowMap() {
	var stock document
	names, _ := fs.Glob(l.defaults, "maps/*.toml") // the pattern is good
	for _, name := range names {
		if stock = l.decodeDefault(name); beds(strings.Fields(string(stock.Layout)), l.doc.Legend) >= l.onStage() {
			break
		}
	}
	for i, own := range l.doc.Places {
		at := slices.IndexFunc(stock.Places, func(p place) bool { return p.Key == keyOf(own.Key) })
		if at < 0 {
			l.Addf(l.at("places").Nth(i).In("key"), "the default map has no place %q: %s; or give a layout of your own", own.Key,
				tomlfile.Suggest(own.Key, world.Mapped(stock.Places, func(p place) world.Place { return p.Key })))
			continue
		}
		p := &stock.Places[at]
		if own.Name != "" { // the stock wording would go on naming it the old way
			p.Name, p.At = own.Name, ""
		}
		p.Label, p.At, p.Doing = cmp.Or(own.Label, p.Label), cmp.Or(own.At, p.At), cmp.Or(own.Doing, p.Doing)
	}
	l.doc.Layout, l.doc.Places = stock.Layout, stock.Places
	if len(l.doc.Meetings) == 0 {
		l.doc.Meetings = stock.Meetings
	}
}

func keyOf(place world.Place) world.Place { return world.Place(world.KeyOf(string(place))) }

// beds counts the beds of a layout by their bottom left corners.
func beds(rows []string, legend map[string]world.Ground) (count int) {
	m, _ := world.NewMap(world.Layout{Rows: rows, Legend: legend, Sites: []world.Site{{}}})
	if m == nil {
		return 0
	}
	return len(bedsOf(m))
}

// checkLayout returns the part of the legend that the rows use.
func (l *loader) checkLayout(rows []string) map[string]world.Ground {
	for _, symbol := range slices.Sorted(maps.Keys(l.doc.Legend)) {
		if ground := l.doc.Legend[symbol]; len([]rune(symbol)) != 1 || ground.Tile == "" || ground.Cost < 0 || ground.Cost > MaxCost {
			l.Addf(l.at("legend").In(symbol), `write a legend's line as "x" = { tile = "crate" }, with one character, and a cost from 1 to %d if it can be walked on`, MaxCost)
		}
	}
	widths := world.Mapped(rows, func(row string) int { return len([]rune(row)) })
	width := 0
	if len(rows) > 0 {
		width = slices.Sorted(slices.Values(widths))[len(rows)/2]
	}
	if width < leastSide || width > MaxWidth || len(rows) < leastSide || len(rows) > MaxHeight {
		l.Addf(l.at("layout"), "the layout is %dx%d tiles: it may be from %dx%[3]d to %dx%d, with no spaces in a row", width, len(rows), leastSide, MaxWidth, MaxHeight)
		return nil
	}
	used := map[string]world.Ground{}
	for y, row := range rows {
		if widths[y] != width {
			l.Addf(l.at("layout").Holding(row), "row %d has %d tiles and most have %d: make them all alike, with no spaces", y, widths[y], width)
		}
		for x, symbol := range strings.Split(row, "") {
			ground, known := l.doc.Legend[symbol]
			if _, said := used[symbol]; !known && !said {
				l.Addf(l.at("layout").Holding(row), `%q at %d,%d is not in the legend: add %[1]q = { tile = "rock" } under [legend]`, symbol, x, y)
			}
			used[symbol] = ground
		}
	}
	return used
}

// sites completes the places, and puts the one that takes in the rest of the ground last.
func (l *loader) sites(width, height int) []world.Site {
	if len(l.doc.Places) > maxPlaces {
		l.Addf(l.at("places"), "there are %d places: the most is %d", len(l.doc.Places), maxPlaces)
		return nil
	}
	everywhere := []int{0, 0, width - 1, height - 1}
	rest := world.Site{Key: "outside", Name: string(l.Sentences.Outside), At: string(l.Sentences.Outside), Area: [4]int(everywhere)}
	var sites []world.Site
	taken := map[world.Place]bool{home: true}
	for i, p := range l.doc.Places {
		if p.Key = keyOf(cmp.Or(p.Key, world.Place(p.Name))); p.Rest && len(p.Area) == 0 {
			p.Area = everywhere
		}
		if advice := p.fault(width, height, taken); advice != "" {
			l.Addf(l.at("places").Nth(i), "%s", advice)
		} else if site := l.site(p); p.Rest {
			rest = site
		} else {
			sites = append(sites, site)
		}
		taken[p.Key], l.doc.Places[i] = true, p
	}
	for slices.ContainsFunc(sites, func(s world.Site) bool { return s.Key == rest.Key }) {
		rest.Key += "-too"
	}
	sites = append(sites, rest)
	if !slices.ContainsFunc(sites, func(s world.Site) bool { return s.Doing == world.Gathering }) {
		// People must meet somewhere.
		i := slices.IndexFunc(sites, func(s world.Site) bool { return !s.Round() && !s.Indoors && s.Doing == "" })
		sites[(i+len(sites))%len(sites)].Doing = world.Gathering
	}
	return sites
}

func (p *place) fault(width, height int, taken map[world.Place]bool) string {
	a := p.Area
	switch {
	case p.Key == "":
		return `a place needs a key, such as key = "quay"`
	case taken[p.Key]:
		return "the key " + string(p.Key) + " is taken: give this place another"
	case slices.ContainsFunc([]string{string(p.Key), p.Label, p.Name, p.At}, func(text string) bool { return limited{text, 2 * MaxName}.over() }):
		return "a place's key, label, name and at must each be shorter"
	case p.Doing != "" && !slices.Contains(world.Habits[:], p.Doing):
		return "nobody can " + string(p.Doing) + " there: " + tomlfile.Suggest(p.Doing, world.Habits[:])
	case len(p.Stands) > floorKept || len(p.Stops) > floorKept:
		return "it has too many stands or stops"
	case len(p.Stops) > 0 && (len(a) > 0 || p.Rest || p.Doing != "" && p.Doing != world.Patrol):
		return "a place with stops is a round, which is only walked: take out its area and what is done there"
	case len(p.Stops) == 0 && p.Doing == world.Patrol:
		return "only a round can be patrolled: give it stops in place of an area"
	case len(p.Stops) == 0 && (len(a) != 4 || a[0] < 0 || a[1] < 0 || a[0] > a[2] || a[1] > a[3] || a[2] >= width || a[3] >= height):
		return string(p.Key) + " needs area = [left, top, right, bottom], in tiles from 0, inside the map"
	}
	return ""
}

func (l *loader) site(p place) world.Site {
	points := func(pairs [][2]int) []world.Point {
		return world.Mapped(pairs, func(pair [2]int) world.Point { return world.Point{X: pair[0], Y: pair[1]} })
	}
	site := world.Site{Key: p.Key, Label: p.Label, Indoors: p.Indoors, Doing: p.Doing, Stands: points(p.Stands), Stops: points(p.Stops)}
	site.Name = cmp.Or(p.Name, l.Sentences.PlaceName.Fill(Slots{Words: strings.ReplaceAll(string(p.Key), "-", " ")}))
	site.At = cmp.Or(p.At, l.Sentences.AtPlace.Fill(Slots{Words: site.Name}))
	if copy(site.Area[:], p.Area); site.Round() {
		site.Doing = world.Patrol
	}
	return site
}
