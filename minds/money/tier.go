package money

// Tier ranks providers by how dear they are, so that an operator can shut out the dear ones.
type Tier int

// The tiers, cheapest first.
const (
	Free Tier = iota
	Nano
	Standard
	Deep
)

// TierNames are the tiers' names, in order.
var TierNames = []string{"free", "nano", "standard", "deep"}

// String returns the tier's name.
func (t Tier) String() string { return TierNames[t] }

// Tier places a model by its output price, which is what sets models apart most.
func (p Prices) Tier() Tier {
	switch {
	case p == Prices{}:
		return Free
	case p.Output <= 2*Dollar:
		return Nano
	case p.Output <= 5*Dollar:
		return Standard
	}
	return Deep
}
