package money

import (
	"fmt"
	"math/bits"
)

// Prices are what a provider charges for a million tokens of each sort.
type Prices struct {
	Input, Cached, Output Amount
}

// String gives the prices in dollars.
func (p Prices) String() string {
	return fmt.Sprintf("$%g input, $%g cached, $%g output per million tokens", p.Input.USD(), p.Cached.USD(), p.Output.USD())
}

// Tokens is the size of one call or the sum of many. Input includes Cached,
// and Output includes Reasoning.
type Tokens struct {
	Input, Cached, Output, Reasoning int
}

// maxTokens is far more than any model takes, and keeps a wild report from
// overflowing a sum.
const maxTokens = 100_000_000

// Cost prices the tokens, rounding up.
func (p Prices) Cost(t Tokens) Amount {
	t = t.Bounded()
	return (perMillion(p.Input, t.Input-t.Cached) + perMillion(p.Cached, t.Cached) + perMillion(p.Output, t.Output)).Bounded()
}

func perMillion(price Amount, tokens int) Amount {
	const million = 1_000_000
	hi, lo := bits.Mul64(uint64(price.Bounded()), uint64(tokens))
	cost, rest := bits.Div64(hi, lo, million)
	return Amount(cost + min(rest, 1))
}

// Bounded forces counts that a service reported into a sane range, and keeps only what is priced.
func (t Tokens) Bounded() Tokens {
	input := min(max(t.Input, 0), maxTokens)
	return Tokens{Input: input, Cached: min(max(t.Cached, 0), input), Output: min(max(t.Output, 0), maxTokens)}
}
