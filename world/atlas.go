package world

import (
	"fmt"
	"slices"
	"strings"
)

// The map's size in tiles, and a tile's size in pixels.
const (
	MapWidth   = 48
	MapHeight  = 30
	TilePixels = 8
)

// Point is a tile or a pixel, counted from the top left.
type Point struct {
	X int `json:"x"`
	Y int `json:"y"`
}

func (p Point) add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// within reports whether q is at most reach away, as the crow flies.
func (p Point) within(reach int, q Point) bool {
	dx, dy := p.X-q.X, p.Y-q.Y
	return dx*dx+dy*dy <= reach*reach+1
}

// Tile names a kind of ground or furniture, as the map's legend does: "grass", "bed".
type Tile string

// Place is somewhere that a mind can name.
type Place string

// The places that the rules themselves refer to. [Places] lists them all.
const (
	Bench  Place = "bench"
	Inn    Place = "inn"
	Loop   Place = "loop"
	Rows   Place = "rows"
	Square Place = "square"
)

// Site describes a place.
type Site struct {
	Key     Place
	Label   string // what the map calls it; empty for a spot within a place
	Name    string // "the square"
	At      string // "in the square"
	Indoors bool
	Area    [4]int   // left, top, right and bottom tiles
	Stands  [][2]int // where each of the four stands
	Stops   [][2]int // for a round: the tiles to pass, in order
}

// Holds reports whether a tile lies in the site's area.
func (s *Site) Holds(tile Point) bool {
	return len(s.Stops) == 0 &&
		tile.X >= s.Area[0] && tile.Y >= s.Area[1] && tile.X <= s.Area[2] && tile.Y <= s.Area[3]
}

// route returns the tiles that a bot bound for the site makes for, one after another.
func (s *Site) route(bot Bot) []Point {
	tiles := s.Stops
	if len(tiles) == 0 {
		tiles = s.Stands[bot-1 : bot]
	}
	route := make([]Point, len(tiles))
	for i, tile := range tiles {
		route[i] = Point{tile[0], tile[1]}
	}
	return route
}

// ground is all that is known about one tile.
type ground struct {
	Tile Tile
	Cost int // of stepping on it; 0 is solid
	site *Site
	room Place // the building that it is in, if any
}

type atlasFile struct {
	Layout string
	Legend map[string]ground
	Place  []Site
}

var sites, grounds = mustLoad[atlasFile]("map.toml").survey()

func (f atlasFile) survey() ([]Site, *[MapHeight][MapWidth]ground) {
	var tiles [MapHeight][MapWidth]ground
	rows := strings.Fields(f.Layout)
	if len(rows) != MapHeight {
		panic(fmt.Sprintf("world/data/map.toml: the layout has %d rows, not %d", len(rows), MapHeight))
	}
	for y, row := range rows {
		symbols := strings.Split(row, "")
		if len(symbols) != MapWidth {
			panic(fmt.Sprintf("world/data/map.toml: row %d has %d tiles, not %d", y, len(symbols), MapWidth))
		}
		for x, symbol := range symbols {
			tile, ok := f.Legend[symbol]
			if !ok {
				panic(fmt.Sprintf("world/data/map.toml: %q at %d,%d is not in the legend", symbol, x, y))
			}
			tile.site, tile.room = f.siteOf(Point{x, y})
			tiles[y][x] = tile
		}
	}
	return f.Place, &tiles
}

func (f atlasFile) siteOf(tile Point) (site *Site, room Place) {
	site = &f.Place[len(f.Place)-1]
	for i := range slices.Backward(f.Place) {
		if candidate := &f.Place[i]; candidate.Holds(tile) {
			if site = candidate; site.Indoors {
				room = site.Key
			}
		}
	}
	return site, room
}

func groundAt(tile Point) *ground {
	return &grounds[min(max(tile.Y, 0), MapHeight-1)][min(max(tile.X, 0), MapWidth-1)]
}

// TileAt returns the map's tile. The edge goes on for ever.
func TileAt(tile Point) Tile { return groundAt(tile).Tile }

// Walkable reports whether a body can stand on a tile.
func Walkable(tile Point) bool { return groundAt(tile).Cost > 0 }

// PlaceAt returns the place that a body on a tile is in.
func PlaceAt(tile Point) Place { return groundAt(tile).site.Key }

// RoomAt returns the building that a tile is part of, or "" in the open.
func RoomAt(tile Point) Place { return groundAt(tile).room }

// Places describes every place that a mind can name. Callers must not change the result.
func Places() []Site { return sites }

// Site describes the place. One that is not on the map, as an old record may name, gets plain words.
func (p Place) Site() *Site {
	for i := range sites {
		if sites[i].Key == p {
			return &sites[i]
		}
	}
	return &Site{Name: "somewhere", At: "somewhere"}
}

// Valid reports whether the place is on the map.
func (p Place) Valid() bool { return p.Site().Key != "" }
