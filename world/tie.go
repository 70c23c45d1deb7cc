package world

import "cmp"

// TieKind is what binds two people from before the town opened.
type TieKind string

// The kinds of tie. The zero value is an old friend.
const (
	Befriended TieKind = ""
	Related    TieKind = "kin"
	Wed        TieKind = "wed"
)

// Tie is one of a person's family or old friends. The other has a tie of the same kind back.
type Tie struct {
	With Key     `json:"with"`
	Name string  `json:"name,omitempty"` // theirs, unless the key spells it
	Kind TieKind `json:"kind,omitempty"`
	As   string  `json:"as,omitempty"` // what they are to this person: "sister"
}

// TieTo returns a tie to somebody.
func TieTo(other *Profile, kind TieKind, as string) Tie {
	tie := Tie{With: other.Key, Kind: kind, As: as}
	if other.Name != other.Key.Titled() {
		tie.Name = other.Name
	}
	return tie
}

// Called returns the other's name.
func (t Tie) Called() string { return cmp.Or(t.Name, t.With.Titled()) }

// Bond returns the bond that a tie starts with, and below which time alone does not cool it.
func (t Tie) Bond() Bond {
	bond := Bond{With: t.With, Name: t.Called(), Familiarity: 450, Trust: 300, Affection: 280, Rung: Friend}
	if t.Kind != Befriended {
		bond.Familiarity, bond.Trust, bond.Affection, bond.Rung = 800, 420, 400, CloseFriend
	}
	if t.Kind == Wed {
		bond.Affection, bond.Rung = 600, Spouse
	}
	return bond
}

// Tie returns the person's tie to another, if there is one.
func (p *Profile) Tie(with Key) (Tie, bool) {
	return Find(p.Ties, func(t Tie) bool { return t.With == with })
}

// AdultAge is the age from which somebody can be more than a friend.
const AdultAge = 18

// Adult reports whether the person is known to be one.
func (p *Profile) Adult() bool { return p.Age >= AdultAge }
