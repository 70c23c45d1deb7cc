package pack

import (
	"cmp"

	"grokbox/world"
)

// Population is how a town runs that has more people than its stage holds.
type Population struct {
	Stage    int `toml:"stage"`    // about how many are on the map at once
	Regulars int `toml:"regulars"` // the first so many of the pack's people live on it
	Size     int `toml:"size"`     // everyone, where the seed is to make up those whom the pack does not write
}

const (
	usualStage    = 12
	usualRegulars = 4
)

// populate decides whether everyone fits on the stage, once the first people have been read.
func (l *loader) populate() {
	p, at := l.doc.Population, l.at("population")
	written := len(l.doc.People)
	switch {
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
