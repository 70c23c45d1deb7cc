package pack

import (
	"cmp"
	"maps"
	"slices"

	"grokbox/world"
	"grokbox/world/tomlfile"
)

// Population is how a town runs that has more people than its stage holds.
type Population struct {
	Stage    int           `toml:"stage"`    // about how many are on the map at once
	Regulars int           `toml:"regulars"` // the first so many of the pack's people live on it
	Gates    []world.Point `toml:"gates"`    // the tiles at which the others walk on and off
	Haunts   []Haunt       `toml:"haunts"`   // and where they spend their time

	// Size counts everyone, where the seed is to make up, from Words, those whom the pack does not write.
	Size  int                 `toml:"size"`
	Words map[string][]string `toml:"words"`
	// Asked says that an operator chose the size, so a town of another cannot pass for it.
	Asked bool `toml:"-"`

	grammar *grammar
}

// Haunt is somewhere that visitors go, between two hours. It may be listed twice, to draw twice as many.
type Haunt struct {
	Place world.Place `toml:"place"`
	From  world.Hour  `toml:"from"`
	Until world.Hour  `toml:"until"`
}

// Open reports whether visitors go there at a tick. With no hours they always do.
func (h Haunt) Open(now world.Tick) bool {
	return h.From == h.Until || h.From.Last(now) > h.Until.Last(now)
}

// Thrift is how a pack asks to spend less than a town usually does. An operator's own setting outranks it.
type Thrift struct {
	Scenes      bool `toml:"scenes"`       // one call voices a whole talk
	WatchedOnly bool `toml:"watched_only"` // while nobody watches, the town itself calls no model
}

const (
	usualStage    = 12
	usualRegulars = 4
)

// populate decides whether everyone fits on the stage, once the first people have been read.
func (l *loader) populate() {
	p, at := l.doc.Population, l.at("population")
	written := len(l.doc.People)
	switch l.Thrift, l.Romance = l.doc.Thrift, l.doc.Romance; {
	case p.Stage != 0 && (p.Stage < 2 || p.Stage > world.MaxStage):
		l.Addf(at.In("stage"), "stage must be from 2 to %d", world.MaxStage)
	case p.Regulars < 0 || p.Regulars >= cmp.Or(p.Stage, usualStage):
		l.Addf(at.In("regulars"), "regulars must leave room on a stage of %d for others to come and go", cmp.Or(p.Stage, usualStage))
	case written > cmp.Or(p.Stage, world.MaxStage) || p.Size != 0 || l.census.csv.Name == peopleHead:
		p.Stage = cmp.Or(p.Stage, usualStage)
		p.Regulars = min(cmp.Or(p.Regulars, min(usualRegulars, p.Stage/2)), written)
		l.Population = &p
	}
}

// onStage returns how many people the map must hold.
func (l *loader) onStage() int {
	if l.Population != nil {
		return l.Population.Stage
	}
	return len(l.doc.People)
}

// Visitor returns the character of somebody who comes and goes.
func (p *Pack) Visitor(r *Resident) *Character {
	if c := p.byKey[r.Key]; c != nil {
		return c
	}
	c := p.character(r, nil)
	c.Routine = p.visitorsDay()
	return c
}

func (p *Pack) visitorsDay() Routine {
	return Routine{Day: []Slot{{Place: p.Square(), Doing: world.Gathering}}}
}

// ways takes how visitors come and where they go.
func (l *loader) ways() {
	l.checkTrain()
	p, at := l.Population, l.at("population")
	if p == nil {
		return
	}
	if max(len(p.Gates), len(p.Haunts)) > MaxPlaces {
		l.Addf(at, "there may be %d gates and haunts each", MaxPlaces)
		return
	}
	l.checkTiles(p.Gates, at.In("gates"))
	if len(p.Gates) == 0 && len(l.reached) > 0 {
		p.Gates = l.outskirts()
	}
	for i := range p.Haunts {
		haunt := &p.Haunts[i]
		haunt.Place = l.checkStandable(haunt.Place, at.In("haunts").Nth(i))
		l.checkHours(at.In("haunts"), haunt.From, haunt.Until)
	}
	if len(p.Haunts) == 0 {
		for _, doing := range []world.Activity{world.Gathering, world.Gathering, world.Eating} {
			for _, site := range sitesFor(l.Map, doing) {
				p.Haunts = append(p.Haunts, Haunt{Place: site.Key})
			}
		}
	}
}

// outskirts returns, for each side of the map, the tile of open road that is nearest to it.
func (l *loader) outskirts() (gates []world.Point) {
	tiles := slices.SortedFunc(maps.Keys(l.reached), byRow)
	for _, side := range world.Compass {
		out := side.Offset()
		score := func(tile world.Point) int {
			const roadWorth = 4 // tiles
			if l.Map.RoomAt(tile) != "" || !l.Map.Roomy(tile) {
				return -2 * MaxWidth * MaxCost
			}
			return tile.X*out.X + tile.Y*out.Y - roadWorth*l.Map.Cost(tile)
		}
		gates = append(gates, slices.MaxFunc(tiles, func(a, b world.Point) int { return score(a) - score(b) }))
	}
	return gates
}

func (l *loader) checkTrain() {
	train, at := l.doc.Train, l.at("train")
	if train == nil {
		return
	}
	if len(train.Hours) == 0 || len(train.Doors) == 0 || max(len(train.Hours), len(train.Doors)) > maxTrains || !l.Map.Holds(train.At) {
		l.Addf(at, "a train needs from 1 to %d hours and doors, and a tile on the map as at", maxTrains)
		return
	}
	l.checkHours(at.In("hours"), train.Hours...)
	l.checkTiles(train.Doors, at.In("doors"))
	train.Platform, train.Art = l.checkStandable(train.Platform, at.In("platform")), cmp.Or(train.Art, "train")
	l.Train = train
}

func (l *loader) checkTiles(tiles []world.Point, at tomlfile.Spot) {
	for _, tile := range tiles {
		l.checkTile(tile, at)
	}
}

func (l *loader) checkHours(at tomlfile.Spot, hours ...world.Hour) {
	if slices.ContainsFunc(hours, func(h world.Hour) bool { return !(h >= 0 && h < 24) }) {
		l.Addf(at, "an hour is from 0 to under 24: write 06:30 as 6.5")
	}
}

// checkStandable returns the key of a place where people must be able to stand.
func (l *loader) checkStandable(place world.Place, at tomlfile.Spot) world.Place {
	l.checkArea(keyOf(place), at)
	return keyOf(place)
}
