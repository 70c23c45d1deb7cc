package budget

import "math/bits"

// Price is what a provider charges for a million tokens of each sort.
type Price struct {
	Input, Cached, Output Money
}

// Tokens is the size of one call or the sum of many. Input includes Cached,
// and Output includes reasoning.
type Tokens struct {
	Input, Cached, Output int
}

// maxTokens is far more than any model takes, and keeps a wild report from
// overflowing a sum.
const maxTokens = 100_000_000

// Cost prices the tokens, rounding up.
func (p Price) Cost(t Tokens) Money {
	t = t.bounded()
	return (perMillion(p.Input, t.Input-t.Cached) + perMillion(p.Cached, t.Cached) + perMillion(p.Output, t.Output)).bounded()
}

func perMillion(price Money, tokens int) Money {
	const million = 1_000_000
	hi, lo := bits.Mul64(uint64(price.bounded()), uint64(tokens))
	cost, rest := bits.Div64(hi, lo, million)
	return Money(cost + min(rest, 1))
}

func (t Tokens) bounded() Tokens {
	input := min(max(t.Input, 0), maxTokens)
	return Tokens{Input: input, Cached: min(max(t.Cached, 0), input), Output: min(max(t.Output, 0), maxTokens)}
}

// Tier ranks providers by how dear they are.
type Tier int

// The tiers, cheapest first.
const (
	Free Tier = iota
	Nano
	Standard
	Deep
)

// String returns the tier's name.
func (t Tier) String() string { return [...]string{"free", "nano", "standard", "deep"}[t] }
