package rules

import "grokbox/world"

// A talk with a human may run to any length, but past these it adds nothing to a bond.
const (
	exchangesCounted    = 8
	exchangesPerFeeling = 4 // to be talked to at length is itself a kindness
)

// AfterVisit returns a person's bond with a human after one talk, given the sum of their feelings in
// it. It moves as a bond between people does, and never by more than a rung.
func AfterVisit(bond world.Bond, exchanges, feeling int) world.Bond {
	exchanges = min(exchanges, exchangesCounted)
	feeling = min(max(feeling+exchanges/exchangesPerFeeling, -2*world.MaxFeeling), 2*world.MaxFeeling)
	bond.Familiarity = landed(bond.Familiarity, exchanges*familiarityProposed/2)
	bond.Trust = landed(bond.Trust, feeling*trustPerFeeling)
	bond.Affection = landed(bond.Affection, feeling*affectionPerFeeling)
	bond.Rung = min(max(ranked(bond).Rung, bond.Rung-1), bond.Rung+1)
	return bond
}
