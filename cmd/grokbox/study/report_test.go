package study

import "testing"

func FuzzParseDays(f *testing.F) {
	for _, seed := range []string{"12", "10-20", "100-", "-5", "1--2", "0"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if first, last, err := parseDays(text); err == nil && (first < 0 || last < 0) {
			t.Errorf("%q gave %d to %d", text, first, last)
		}
	})
}
