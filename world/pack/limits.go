package pack

import (
	"fmt"
	"unicode/utf8"
)

// The most that a pack may hold. docs/towns.md repeats these.
const (
	MaxPeople = 2_000_000
	// FirstMade numbers the first of those whom a seed makes. It is above any that a pack can write.
	FirstMade = 1 << 21

	MaxWidth  = 200 // of the map, in tiles
	MaxHeight = 150

	leastSide     = 8
	MaxPlaces     = 250
	MaxMemories   = 20_000 // that one person starts with
	MaxListed     = 12     // roles, circles or interests of one person
	maxSlots      = 48     // in a day
	maxPlans      = 3      // in a day: each is a call to a model
	maxTies       = 24     // family and friends of one person
	maxCircles    = 500
	maxTrains     = 24 // in a day, and doors on one
	maxThemes     = 2000
	maxHappenings = 5000
	maxKinds      = 200 // of role, and of temperament
	maxPassages   = 12
	maxFiles      = 200 // of lines, and of art

	// In bytes.
	maxTOML   = 32 << 20
	MaxCSV    = 1 << 30
	maxFolder = 8 << 20

	// In characters.
	MaxName    = 40
	MaxPassage = 2000 // a premise, a bio or a memory
)

// limited is a text and the characters that it may have.
type limited struct {
	text string
	most int
}

func (l limited) over() bool { return len(l.text) > l.most && utf8.RuneCountInString(l.text) > l.most }

func (l limited) advice() string {
	return fmt.Sprintf("has %d characters: shorten it to %d", utf8.RuneCountInString(l.text), l.most)
}
