package world

import "slices"

// Rung is a step on the ladder of friendship.
type Rung int

// The ladder, from the bottom.
const (
	Stranger Rung = iota
	Acquaintance
	Friend
	CloseFriend
	BestFriend
	// Two are on the rest together or not at all, and only where the pack allows it.
	RomanticInterest
	Partner
	Spouse
)

// String returns the rung in words.
func (r Rung) String() string {
	return [...]string{"stranger", "acquaintance", "friend", "close friend", "best friend", "romantic interest", "partner", "spouse"}[min(max(r, Stranger), Spouse)]
}

// BondMax is the most that any part of a bond can be. Trust and affection also go as far below zero.
const BondMax = 1000

// Bond is how one person stands toward another.
type Bond struct {
	With        Key    `json:"with"`
	Name        string `json:"name,omitempty"` // theirs, for when they are off stage
	Familiarity int    `json:"familiarity"`
	Trust       int    `json:"trust"`
	Affection   int    `json:"affection"`
	Rung        Rung   `json:"rung"`
	Talked      Tick   `json:"talked,omitempty"` // when they last did

	Depth  int  `json:"depth,omitempty"`  // hundredths of its warmth over months, on which closeness goes; 0 in a crowd
	Rift   Tick `json:"rift,omitempty"`   // when they fell out, until that is mended
	Mended Tick `json:"mended,omitempty"` // when it last was
}

// rebonded returns bonds with each of changed in place of the old one. A bond that has cooled to
// nothing goes, so the list holds only those whom a mind knows.
func rebonded(bonds, changed []Bond) []Bond {
	bonds = slices.Clone(bonds)
	for _, bond := range changed {
		if i := slices.IndexFunc(bonds, func(old Bond) bool { return old.With == bond.With }); i >= 0 {
			bonds[i] = bond
		} else {
			bonds = append(bonds, bond)
		}
	}
	if bonds = slices.DeleteFunc(bonds, func(b Bond) bool { return b.Familiarity == 0 && b.Trust == 0 && b.Affection == 0 }); len(bonds) == 0 {
		return nil // as it reads back from JSON
	}
	return bonds
}

// Mutual returns as much of a bond as anyone could tell from the other's too: the lower rung, when
// they last talked, and a familiarity of 1 if both know the other at all.
func (b Bond) Mutual(theirs Bond) Bond {
	return Bond{With: b.With, Rung: min(b.Rung, theirs.Rung), Talked: max(b.Talked, theirs.Talked), Rift: max(b.Rift, theirs.Rift), Familiarity: min(b.Familiarity, theirs.Familiarity, 1)}
}

// Warmth sums the bond up in one figure, from -750 to BondMax. It decides the rung.
func (b Bond) Warmth() int { return (b.Familiarity + b.Trust + 2*b.Affection) / 4 }

// The levels at which a mind notices each part of a bond.
const (
	knownAt   = 300
	trustedAt = 400
	dearAt    = 500
	souredAt  = -100
)

// Feeling returns the bond as a mind gets it: "friend, trusted".
func (b Bond) Feeling() string {
	words := b.Rung.String()
	if b.Rung == Stranger && b.Familiarity >= knownAt {
		words = "well known, no friend"
	}
	if b.Rift != 0 {
		return words + ", fallen out"
	}
	switch {
	case b.Trust >= trustedAt:
		words += ", trusted"
	case b.Trust <= souredAt:
		words += ", not trusted"
	}
	switch {
	case b.Affection >= dearAt:
		words += ", dear"
	case b.Affection <= souredAt:
		words += ", grating"
	}
	return words
}

// Landmark is a pair's first or ritual. It is stored once and known to both.
type Landmark struct {
	Pair Group  `json:"pair"`
	Key  string `json:"key"` // a pair has one landmark for each key
	Tick Tick   `json:"tick"`
	Text string `json:"text"`
}

// Same reports whether two landmarks mark the same thing for the same pair.
func (l *Landmark) Same(other Landmark) bool { return l.Key == other.Key && l.Pair.Same(other.Pair...) }

// Marked returns landmarks with others at the end, each in place of any that marks the same thing.
func Marked(marks []Landmark, others ...Landmark) []Landmark {
	return append(Only(marks, func(old Landmark) bool { return !slices.ContainsFunc(others, old.Same) }), others...)
}
