// Package money counts dollars exactly, prices tokens, and ranks providers by how dear they are.
package money

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Amount counts ten-billionths of a US dollar, the unit in which xAI reports
// its charges.
type Amount int64

const (
	// Dollar is one US dollar.
	Dollar Amount = 1e10
	// Cent is a hundredth of a dollar.
	Cent = Dollar / 100
	// Max bounds every cap, price and charge, so that no sum overflows.
	Max = 100_000 * Dollar
)

// ParseUSD reads an amount as a person types it: "2", "0.50" or "$1.25".
func ParseUSD(text string) (Amount, error) {
	digits := strings.TrimPrefix(strings.TrimSpace(text), "$")
	usd, err := strconv.ParseFloat(digits, 64)
	// ParseFloat also reads "1e3" and "0x10", which here are likelier slips than caps.
	if err != nil || strings.Trim(digits, "0123456789.") != "" {
		return 0, fmt.Errorf("%q is not an amount of dollars: write it like 2 or 0.50", text)
	}
	if usd > Max.USD() {
		return 0, fmt.Errorf("%v is not an amount from 0 to %.0f dollars", usd, Max.USD())
	}
	return Amount(math.Round(usd * float64(Dollar))), nil
}

// USD returns the amount in dollars, for display only.
func (m Amount) USD() float64 { return float64(m) / float64(Dollar) }

// String returns the exact amount with at least two decimals: "$1.50", "$0.0042".
func (m Amount) String() string {
	fraction := fmt.Sprintf("%010d", m%Dollar)
	return fmt.Sprintf("$%d.%s%s", m/Dollar, fraction[:2], strings.TrimRight(fraction[2:], "0"))
}

// Bounded forces an amount that a service reported into the range of sane charges.
func (m Amount) Bounded() Amount { return min(max(m, 0), Max) }
