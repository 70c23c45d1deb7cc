package provider

import (
	"math"

	"grokbox/minds/money"
)

// Bill is what a call cost. The zero Bill is an unknown outcome: the service may
// have done the work, so the caller must assume the most it could have cost.
type Bill struct {
	Known bool
	Cost  money.Amount // as the service reported it, else by Usage; zero for a definite rejection
	Usage money.Tokens
}

// priceOf converts dollars. It rounds up, so no price becomes free.
func priceOf(usd float64) money.Amount {
	const floatNoise = 1e-3
	return money.Amount(math.Ceil(usd*float64(money.Dollar) - floatNoise))
}
