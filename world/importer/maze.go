package importer

import (
	"cmp"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"

	"grokbox/world"
	"grokbox/world/files"
	"grokbox/world/pack"
)

// maze is a Generative Agents map. Its layers say what is solid, and name the buildings (sectors), rooms
// (arenas) and objects. They say nothing of what is drawn, so the tiles are worked out from those.
type maze struct {
	bounds image.Rectangle // what is left once the forest about it is trimmed
	width  int
	cells  []cell
	places []*place

	unnamed int // how many tiles have a number that the maze gives no name
}

type cell struct {
	solid                 bool
	sector, arena, object string

	inside bool // part of a building
	kept   bool // clear, so that its place has somewhere to stand
	tile   byte // of the default legend
}

// place is a building, or a park or garden.
type place struct {
	called, label  string
	key            world.Place
	sector         string
	indoors, lived bool
	doing          world.Activity
	area           image.Rectangle
}

// margin is the forest kept about the town.
const margin = 3

func readMaze(path string) (*maze, error) {
	var size struct {
		Width  int `json:"maze_width"`
		Height int `json:"maze_height"`
	}
	if err := readJSON(path, &size); err != nil {
		return nil, err
	}
	if most := image.Pt(pack.MaxWidth-2*margin, pack.MaxHeight-2*margin); min(size.Width, size.Height) < 2 || size.Width > most.X || size.Height > most.Y {
		return nil, fmt.Errorf("%s: the maze is %dx%d tiles, and may be up to %dx%d", path, size.Width, size.Height, most.X, most.Y)
	}
	given := image.Rect(margin, margin, margin+size.Width, margin+size.Height)
	m := &maze{bounds: given.Inset(-margin), width: size.Width + 2*margin}
	m.cells = make([]cell, m.width*m.bounds.Dy())
	for at, c := range m.all {
		c.solid = !at.In(given)
	}
	for _, layer := range []struct {
		name string
		set  func(c *cell, name string)
	}{
		{"collision", func(c *cell, _ string) { c.solid = true }},
		{"sector", func(c *cell, name string) { c.sector = name }},
		{"arena", func(c *cell, name string) { c.arena = name }},
		{"game_object", func(c *cell, name string) { c.object = strings.ToLower(name) }},
	} {
		if err := m.readLayer(filepath.Dir(path), layer.name, given, layer.set); err != nil {
			return nil, err
		}
	}
	if m.build(); len(m.places) == 0 || len(m.places) > pack.MaxPlaces-1 {
		return nil, fmt.Errorf("%s: %d named places can be reached on the maze, and there may be from 1 to %d", path, len(m.places), pack.MaxPlaces-1)
	}
	return m, nil
}

// readLayer reads a number for each tile, and the names that the numbers stand for.
func (m *maze) readLayer(dir, layer string, given image.Rectangle, set func(*cell, string)) error {
	names := map[string]string{}
	if layer != "collision" {
		text, err := readText(filepath.Join(dir, "special_blocks", layer+"_blocks.csv"))
		if err != nil {
			return err
		}
		for _, line := range files.Lines(text) {
			if parts := world.Only(world.Mapped(divider().Split(line, -1), tidyCell), func(part string) bool { return part != "" }); len(parts) > 1 {
				names[parts[0]] = world.Clip(parts[len(parts)-1], pack.MaxName+pack.MaxName/2)
			}
		}
	}
	path := filepath.Join(dir, "maze", layer+"_maze.csv")
	text, err := readText(path)
	if err != nil {
		return err
	}
	numbers := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(",;\" \t\r\n", r) })
	if len(numbers) != given.Dx()*given.Dy() {
		return fmt.Errorf("%s: it has %d numbers, and the size in %s makes %d tiles", path, len(numbers), mazeFile, given.Dx()*given.Dy())
	}
	for i, number := range numbers {
		if number != "0" && number != "-1" { // Tiled exports an empty tile as either
			if _, named := names[number]; !named && layer != "collision" {
				m.unnamed++
			}
			set(m.at(given.Min.Add(image.Pt(i%given.Dx(), i/given.Dx()))), names[number])
		}
	}
	return nil
}

var divider = lazily("[,;\t]")

func tidyCell(text string) string { return plain(strings.Trim(text, `" `)) }

var (
	openAir   = lazily(`(?i)(^|\s)(park|garden|yard|square|plaza|field|beach|street|playground)$`)
	eatery    = lazily(`(?i)\b(caf[eé]|pub|bar|inn|tavern|restaurant|diner|bakery)(\s|$)`)
	dwelling  = lazily(`(?i)\b(house|apartment|dorm|home|co-living|cottage|flat)\b`)
	needsThe  = lazily(`^\p{Ll}|family's|^Dorm `)
	keyFiller = strings.NewReplacer("'s ", " ", "’s ", " ")
)

// survey lists each sector that can be reached, and each one's garden.
func (m *maze) survey() {
	type part struct {
		sector  string
		indoors bool
	}
	found := map[part]*place{}
	for at, c := range m.all {
		if c.sector == "" || !c.inside && !openAir().MatchString(c.arena) {
			continue
		}
		p := found[part{c.sector, c.inside}]
		if p == nil {
			p = &place{called: c.sector, sector: c.sector, indoors: c.inside}
			found[part{c.sector, c.inside}], m.places = p, append(m.places, p)
		}
		p.area = p.area.Union(block(at, 1, 1))
	}
	taken := map[world.Place]bool{"home": true, street: true, "": true}
	for _, p := range m.places {
		switch p.label, _, _ = strings.Cut(p.called, " for "); {
		case !p.indoors && found[part{p.sector, true}] != nil:
			p.called, p.label, p.doing = "garden of "+withThe(p.sector), "", world.Tending
		case !p.indoors:
			p.doing = world.Gathering
		case eatery().MatchString(p.called):
			p.doing = world.Eating
		case !dwelling().MatchString(p.called):
			p.doing = world.Working
		}
		p.key = world.Place(strings.ReplaceAll(strings.TrimPrefix(string(world.KeyOf(keyFiller.Replace(p.called))), "the-"), "-the-", "-"))
		for n, first := 2, p.key; taken[p.key]; n++ {
			p.key = world.Place(world.KeyOf(fmt.Sprint(first, "-", n)))
		}
		taken[p.key] = true
	}
	// A tile is in the first place that holds it, and the box about a building may take in a neighbour.
	rank := func(p *place) int {
		if p.indoors {
			return p.area.Dx()*p.area.Dy() - len(m.cells)
		}
		return p.area.Dx() * p.area.Dy()
	}
	slices.SortStableFunc(m.places, func(a, b *place) int { return cmp.Compare(rank(a), rank(b)) })
	all := m.places
	m.places = nil
	for _, p := range all {
		for at, c := range m.within(p.area) {
			covered := slices.ContainsFunc(m.places, func(earlier *place) bool { return at.In(earlier.area) })
			if c.sector == p.sector && c.walkable() && c.tile != door && !c.solid && !covered && c.object != "bed" {
				c.kept, m.places = true, append(m.places, p)
				break
			}
		}
	}
}

func withThe(name string) string {
	if needsThe().MatchString(name) {
		return "the " + name
	}
	return name
}

func (m *maze) placeCalled(sector string) *place {
	p, _ := world.Find(m.places, func(p *place) bool { return p.indoors && world.KeyOf(p.sector) == world.KeyOf(sector) })
	return p
}

// street is the key of all that is no named place.
const street = "street"

func (m *maze) toml() string {
	var b strings.Builder
	b.WriteString("# Drawn from a Generative Agents maze, in the tiles of the default legend.\n\nlayout = '''\n")
	for at, c := range m.all {
		if b.WriteByte(c.tile); at.X == m.bounds.Max.X-1 {
			b.WriteByte('\n')
		}
	}
	b.WriteString("'''\n\n")
	meetings := world.Only(m.places, func(p *place) bool { return p.doing == world.Gathering || p.doing == world.Eating })
	writeList(&b, "meetings", world.Mapped(meetings, func(p *place) string { return fmt.Sprintf("%q", p.key) }))
	for _, p := range m.places {
		area := p.area.Intersect(m.bounds).Sub(m.bounds.Min)
		fmt.Fprintf(&b, "\n[[places]]\nkey = %q\nname = %q\narea = [%d, %d, %d, %d]\n", p.key, withThe(p.called), area.Min.X, area.Min.Y, area.Max.X-1, area.Max.Y-1)
		if p.label != "" {
			fmt.Fprintf(&b, "label = %q\n", p.label)
		}
		if p.doing != "" {
			fmt.Fprintf(&b, "doing = %q\n", p.doing)
		}
		if p.indoors {
			b.WriteString("indoors = true\n")
		}
	}
	fmt.Fprintf(&b, "\n[[places]]\nkey = %q\nat = \"in the street\"\nrest = true\n", street)
	return b.String()
}
