package world

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// TilePixels is the width and height of a tile.
const TilePixels = 8

// Point is a tile or a pixel, counted from the top left.
type Point struct {
	X int `json:"x" toml:"x"`
	Y int `json:"y" toml:"y"`
}

// Add returns p moved by q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Apart returns the square of the distance to q.
func (p Point) Apart(q Point) int { return (p.X-q.X)*(p.X-q.X) + (p.Y-q.Y)*(p.Y-q.Y) }

// Within reports whether q is at most reach away, as the crow flies.
func (p Point) Within(reach int, q Point) bool { return p.Apart(q) <= reach*reach+1 }

// Tile names a kind of ground or furniture, as a map's legend does: "grass", "bed".
type Tile string

// The tiles that the rules know.
const (
	Bed    Tile = "bed"
	Door   Tile = "door"
	Stool  Tile = "stool"
	Tree   Tile = "tree"
	Wall   Tile = "wall"
	Water  Tile = "water"
	Window Tile = "window"
)

// Ground is what one character of a map's layout stands for.
type Ground struct {
	Tile Tile `json:"tile" toml:"tile"`
	Cost int  `json:"cost,omitempty" toml:"cost"` // of stepping on it; 0 is solid
}

// Place is the key of somewhere that a mind can name.
type Place string

// Site describes a place.
type Site struct {
	Key     Place    `json:"key"`
	Label   string   `json:"label,omitempty"` // what the map calls it; empty for a spot within a place
	Name    string   `json:"name"`            // "the square"
	At      string   `json:"at"`              // "in the square"
	Indoors bool     `json:"indoors,omitempty"`
	Doing   Activity `json:"doing,omitempty"`  // what a visitor does there
	Area    [4]int   `json:"area"`             // left, top, right and bottom tiles
	Stands  []Point  `json:"stands,omitempty"` // where bodies would rather stand
	Stops   []Point  `json:"stops,omitempty"`  // for a round, which has no area: the tiles to pass, in order
}

// Round reports whether the site is a way that is walked, and nowhere to stand.
func (s *Site) Round() bool { return len(s.Stops) > 0 }

// Busy reports whether talk is thick there.
func (s *Site) Busy() bool { return s.Doing == Gathering || s.Doing == Eating }

// Holds reports whether a tile lies in the site's area.
func (s *Site) Holds(tile Point) bool {
	return !s.Round() && tile.X >= s.Area[0] && tile.Y >= s.Area[1] && tile.X <= s.Area[2] && tile.Y <= s.Area[3]
}

// Layout is a map as it is written and stored.
type Layout struct {
	Rows   []string          `json:"rows"` // a character a tile
	Legend map[string]Ground `json:"legend"`
	// A tile is in the first of the Sites whose area holds it. The last takes in all that no other claims.
	Sites []Site `json:"sites"`
}

// Map is a layout with every tile looked up. It never changes.
type Map struct {
	Layout
	Width  int `json:"-"`
	Height int `json:"-"`

	cells []cell
	sites map[Place]*Site
}

type cell struct {
	ground     *Ground
	site, room *Site
}

// NewMap surveys a layout.
func NewMap(layout Layout) (*Map, error) {
	if len(layout.Rows) == 0 || layout.Rows[0] == "" || len(layout.Sites) == 0 {
		return nil, errors.New("a map needs tiles and a place")
	}
	m := &Map{Layout: layout, Width: len([]rune(layout.Rows[0])), Height: len(layout.Rows), sites: map[Place]*Site{}}
	for i := range m.Sites {
		m.sites[m.Sites[i].Key] = &m.Sites[i]
	}
	grounds := map[string]*Ground{}
	for symbol, ground := range layout.Legend {
		grounds[symbol] = &ground
	}
	for y, row := range layout.Rows {
		for x, symbol := range []rune(row) {
			if grounds[string(symbol)] == nil {
				return nil, fmt.Errorf("%q at %d,%d is not in the map's legend", symbol, x, y)
			}
			m.cells = append(m.cells, m.survey(Point{x, y}, grounds[string(symbol)]))
		}
		if len(m.cells) != (y+1)*m.Width {
			return nil, fmt.Errorf("row %d of the map is not %d tiles wide", y, m.Width)
		}
	}
	return m, nil
}

func (m *Map) survey(tile Point, ground *Ground) cell {
	c := cell{ground: ground, site: &m.Sites[len(m.Sites)-1], room: nowhere}
	for i := range slices.Backward(m.Sites) {
		if site := &m.Sites[i]; site.Holds(tile) {
			if c.site = site; site.Indoors {
				c.room = site
			}
		}
	}
	return c
}

// UnmarshalJSON implements json.Unmarshaler.
func (m *Map) UnmarshalJSON(text []byte) error {
	var layout Layout
	if err := json.Unmarshal(text, &layout); err != nil {
		return err
	}
	surveyed, err := NewMap(layout)
	if err == nil {
		*m = *surveyed
	}
	return err
}

// Equal reports whether two maps have the same layout.
func (m *Map) Equal(other *Map) bool { return sameJSON(m, other) }

// Holds reports whether a tile is on the map.
func (m *Map) Holds(tile Point) bool {
	return tile.X >= 0 && tile.Y >= 0 && tile.X < m.Width && tile.Y < m.Height
}

// cell lets the edge go on for ever.
func (m *Map) cell(tile Point) *cell {
	return &m.cells[min(max(tile.Y, 0), m.Height-1)*m.Width+min(max(tile.X, 0), m.Width-1)]
}

// TileAt returns what stands on a tile. The edge goes on for ever.
func (m *Map) TileAt(tile Point) Tile { return m.cell(tile).ground.Tile }

// Cost returns how much a body minds stepping on a tile, or 0 if it cannot.
func (m *Map) Cost(tile Point) int {
	if !m.Holds(tile) {
		return 0
	}
	return m.cell(tile).ground.Cost
}

// Walkable reports whether a body can stand on a tile.
func (m *Map) Walkable(tile Point) bool { return m.Cost(tile) > 0 }

// SiteAt returns the place that a body on a tile is in.
func (m *Map) SiteAt(tile Point) *Site { return m.cell(tile).site }

// RoomAt returns the building that a tile is part of, or "" in the open.
func (m *Map) RoomAt(tile Point) Place { return m.cell(tile).room.Key }

var nowhere = &Site{Name: "somewhere", At: "somewhere"}

// Site describes a place. One that is not on the map, as an old memory may name, gets plain words and no key.
func (m *Map) Site(place Place) *Site {
	if site := m.sites[place]; site != nil {
		return site
	}
	return nowhere
}

// Has reports whether a place is on the map.
func (m *Map) Has(place Place) bool { return m.sites[place] != nil }

// Heart returns the tile amid those who stand at a site.
func (s *Site) Heart() Point {
	if len(s.Stands) == 0 {
		return Point{(s.Area[0] + s.Area[2]) / 2, (s.Area[1] + s.Area[3]) / 2}
	}
	var sum Point
	for _, stand := range s.Stands {
		sum = sum.Add(stand)
	}
	return Point{sum.X / len(s.Stands), sum.Y / len(s.Stands)}
}

// Roomy reports whether a body can stand about on a tile without being in a doorway or a bed.
func (m *Map) Roomy(tile Point) bool {
	return m.Walkable(tile) && m.TileAt(tile) != Door && m.TileAt(tile) != Bed
}

// hindrance is the cost from which a tile holds something that a body would have to climb through.
const hindrance = 6

// Workpiece reports whether a tile holds something to work at, such as a bench, a stove or a crop.
func (m *Map) Workpiece(tile Point) bool {
	switch m.TileAt(tile) {
	case Bed, Stool, Tree, Wall, Water, Window:
		return false
	}
	return m.Holds(tile) && (!m.Walkable(tile) || m.Cost(tile) >= hindrance)
}

// Floor returns the tiles of a site on which a body can stand about, nearest its heart first.
func (m *Map) Floor(site *Site) []Point {
	var floor []Point
	for i, c := range m.cells {
		if tile := (Point{i % m.Width, i / m.Width}); c.site == site && m.Roomy(tile) {
			floor = append(floor, tile)
		}
	}
	heart := site.Heart()
	slices.SortStableFunc(floor, func(a, b Point) int { return a.Apart(heart) - b.Apart(heart) })
	return floor
}
