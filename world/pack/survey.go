package pack

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"grokbox/world"
	"grokbox/world/files"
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

// survey makes the map: the pack's own, or else a default one.
func (l *loader) survey() {
	var problems tomlfile.Problems
	l.Problems, problems = problems, l.Problems
	if l.doc.Layout == "" {
		l.borrowMap()
	} else if l.doc.Map != "" {
		l.Addf(l.at("map"), "map names a default map, and there is a layout too: keep one of the two")
	}
	rows := l.doc.Layout.rows()
	legend, width := l.checkLayout(rows)
	layout := world.Layout{Rows: rows, Legend: legend, Sites: l.sites(width, len(rows))}
	if len(l.Problems) == 0 {
		l.lay(layout)
	}
	if l.standIn = len(l.Problems) > 0; l.standIn {
		l.lay(blank(layout.Sites))
	}
	problems.Add(l.Err())
	l.Problems = problems
}

func (l *loader) lay(layout world.Layout) {
	var err error
	if l.Map, err = world.NewMap(layout); err != nil {
		l.Addf(l.at("layout"), "%v", err)
		return
	}
	l.checkReach()
}

// blank returns a field with the same places as a map that is wrong, so that the rest of a pack can be checked.
func blank(sites []world.Site) world.Layout {
	return world.Layout{
		Rows: slices.Repeat([]string{strings.Repeat(".", leastSide)}, leastSide), Legend: map[string]world.Ground{".": {Tile: "grass", Cost: 1}}, Sites: sites,
	}
}

func (l layout) rows() []string {
	return world.Mapped(files.Lines(strings.TrimSpace(string(l))), strings.TrimSpace)
}

func keyOf(place world.Place) world.Place { return world.Place(world.KeyOf(string(place))) }

// checkLayout returns the part of the legend that the rows use, and the width of most of them.
func (l *loader) checkLayout(rows []string) (used map[string]world.Ground, width int) {
	for _, symbol := range slices.Sorted(maps.Keys(l.doc.Legend)) {
		if ground := l.doc.Legend[symbol]; len([]rune(symbol)) != 1 || ground.Tile == "" || ground.Cost < 0 || ground.Cost > MaxCost {
			l.Addf(l.entryAt("legend", symbol), `write a legend's line as "x" = { tile = "crate" }, with one character, and a cost from 1 to %d if it can be walked on`, MaxCost)
		}
	}
	widths := world.Mapped(rows, utf8.RuneCountInString)
	if len(rows) > 0 {
		width = slices.Sorted(slices.Values(widths))[len(rows)/2]
	}
	if width < leastSide || width > MaxWidth || len(rows) < leastSide || len(rows) > MaxHeight {
		l.Addf(l.at("layout"), "the layout is %dx%d tiles: it may be from %dx%[3]d to %dx%d", width, len(rows), leastSide, MaxWidth, MaxHeight)
		return nil, width
	}
	used = map[string]world.Ground{}
	for y, row := range rows {
		if widths[y] != width {
			l.Addf(l.at("layout").Row(y), "row %d has %d tiles and most have %d: make them all as long", y, widths[y], width)
			continue
		}
		for x, symbol := range strings.Split(row, "") {
			ground, known := l.doc.Legend[symbol]
			if _, said := used[symbol]; !known && !said {
				l.Addf(l.at("layout").Row(y), `%q at %d,%d is not in the legend: write . for grass, or add %[1]q = { tile = "rock" } under [legend]`, symbol, x, y)
			}
			used[symbol] = ground
		}
	}
	return used, width
}

// sites completes the places, and puts the one that takes in the rest of the ground last.
func (l *loader) sites(width, height int) []world.Site {
	if len(l.doc.Places) > MaxPlaces {
		l.Addf(l.at("places"), "there are %d places: the most is %d", len(l.doc.Places), MaxPlaces)
		l.doc.Places = l.doc.Places[:MaxPlaces]
	}
	everywhere := []int{0, 0, width - 1, height - 1}
	rest := world.Site{Key: "outside", Name: string(l.Sentences.Outside), At: string(l.Sentences.Outside), Area: [4]int(everywhere)}
	var sites []world.Site
	var restGiven bool
	taken := map[world.Place]bool{home: true}
	for i, p := range l.doc.Places {
		if p.Key = keyOf(cmp.Or(p.Key, world.Place(p.Name))); p.Rest && len(p.Area) == 0 {
			p.Area = everywhere
		}
		p.Doing = world.Activity(tidyName(string(p.Doing)))
		if advice := p.fault(width, height, taken); advice != "" {
			l.Addf(l.at("places").Nth(i), "%s", advice)
			sites = append(sites, l.site(place{Key: p.Key})) // so that nothing that names it is blamed
		} else if site := l.site(p); p.Rest {
			if restGiven {
				l.Addf(l.at("places").Nth(i).In("rest"), "%s already takes in the rest of the ground: only one place can", rest.Key)
			}
			restGiven = true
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
