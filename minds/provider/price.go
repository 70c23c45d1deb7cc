package provider

import (
	"fmt"
	"math"
	"slices"
)

// Ticks is money in xAI's unit, which is fine enough to price one token exactly.
type Ticks int64

// TicksPerDollar is the number of Ticks in one US dollar.
const TicksPerDollar Ticks = 1e10

// USD returns the amount in dollars, for display.
func (t Ticks) USD() float64 { return float64(t) / float64(TicksPerDollar) }

// Prices are what one token costs.
type Prices struct{ Input, Cached, Output Ticks }

// perToken converts dollars per million tokens. It rounds up, so no price becomes free.
func perToken(usdPerMillion float64) Ticks {
	const floatNoise = 1e-6
	return Ticks(math.Ceil(usdPerMillion*float64(TicksPerDollar)/1e6 - floatNoise))
}

// Usage counts a call's tokens. Input includes Cached, and Output includes Reasoning.
type Usage struct{ Input, Cached, Output, Reasoning int }

// Cost prices a call by its usage.
func (p Prices) Cost(u Usage) Ticks {
	return Ticks(u.Input-u.Cached)*p.Input + Ticks(u.Cached)*p.Cached + Ticks(u.Output)*p.Output
}

// Bill is what a call cost. The zero Bill is an unknown outcome: the service may
// have done the work, so the caller must assume the most it could have cost.
type Bill struct {
	Known bool
	Cost  Ticks // as the service reported it, else by Usage; zero for a definite rejection
	Usage Usage
}

// Tier ranks providers by expense, so that an operator can shut out the dear ones.
type Tier string

// The tiers, cheapest first.
const (
	Free     Tier = "free"
	Nano     Tier = "nano"
	Standard Tier = "standard"
	Deep     Tier = "deep"
)

var tiers = []Tier{Free, Nano, Standard, Deep}

// Rank orders tiers: 0 for Free up to 3 for Deep, and -1 for a word that is no tier.
func (t Tier) Rank() int { return slices.Index(tiers, t) }

// tierOf places a model by its output price, which is what sets models apart most.
func tierOf(p Prices) Tier {
	switch {
	case p == Prices{}:
		return Free
	case p.Output <= perToken(2):
		return Nano
	case p.Output <= perToken(5):
		return Standard
	}
	return Deep
}

// String gives the prices in dollars per million tokens.
func (p Prices) String() string {
	return fmt.Sprintf("$%g input, $%g cached, $%g output per million tokens",
		(p.Input * 1e6).USD(), (p.Cached * 1e6).USD(), (p.Output * 1e6).USD())
}
