package world

// Rung is a step on the ladder of friendship.
type Rung int

// The ladder, from the bottom.
const (
	Stranger Rung = iota
	Acquaintance
	Friend
	CloseFriend
	BestFriend
)

// String returns the rung in words.
func (r Rung) String() string {
	return [...]string{"stranger", "acquaintance", "friend", "close friend", "best friend"}[min(max(r, Stranger), BestFriend)]
}

// BondMax is the most that any part of a bond can be. Trust and affection also go as far below zero.
const BondMax = 1000

// Bond is how one bot stands toward another.
type Bond struct {
	Familiarity int  `json:"familiarity"`
	Trust       int  `json:"trust"`
	Affection   int  `json:"affection"`
	Rung        Rung `json:"rung"`
	Talked      Tick `json:"talked,omitempty"` // when they last did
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

func (l Landmark) same(other Landmark) bool { return l.Pair == other.Pair && l.Key == other.Key }
