package money_test

import (
	"testing"

	"grokbox/minds/money"
)

func TestParseUSD(t *testing.T) {
	for text, want := range map[string]string{"2": "$2.00", "$0.50": "$0.50", ".0042": "$0.0042", "0": "$0.00", "19.99": "$19.99"} {
		got, err := money.ParseUSD(" " + text + " ")
		if err != nil || got.String() != want {
			t.Errorf("ParseUSD(%q) = %v, %v; want %s", text, got, err, want)
		}
	}
	for _, text := range []string{"", "-1", "1,50", "1e3", "0x10", "NaN", "inf", "1_0", "1.2.3", "ten", "100001"} {
		if got, err := money.ParseUSD(text); err == nil {
			t.Errorf("ParseUSD(%q) = %v, want an error", text, got)
		}
	}
}

func FuzzParseUSD(f *testing.F) {
	f.Add("$1.25")
	f.Add("99999.9999999999")
	f.Fuzz(func(t *testing.T, text string) {
		m, err := money.ParseUSD(text)
		if err != nil {
			return
		}
		if again, err := money.ParseUSD(m.String()); m < 0 || m > money.Max || again != m {
			t.Fatalf("%q is %d, which reads back as %d, %v", text, m, again, err)
		}
	})
}

var grok = money.Prices{Input: 125 * money.Cent, Cached: 20 * money.Cent, Output: 250 * money.Cent}

func TestPriceAgreesWithARealBill(t *testing.T) {
	equal(t, "cost", grok.Cost(money.Tokens{Input: 10120, Cached: 128, Output: 1499 + 2809}), 232856000)
}

func TestWildCountsCannotOverflowOrEarnMoney(t *testing.T) {
	dear := money.Prices{Input: money.Max, Output: money.Max}
	equal(t, "huge", dear.Cost(money.Tokens{Input: 1 << 62, Output: 1 << 62}), money.Max)
	equal(t, "negative", grok.Cost(money.Tokens{Input: -5, Cached: 9, Output: -1}), 0)
	equal(t, "rounded up", money.Prices{Input: 1}.Cost(money.Tokens{Input: 1}), 1)
}

func equal(t *testing.T, what string, got, want money.Amount) {
	t.Helper()
	if got != want {
		t.Errorf("%s: %v, want %v", what, got, want)
	}
}
