package provider_test

import (
	"testing"

	"grokbox/minds/provider"
)

func TestTokens(t *testing.T) {
	for text, want := range map[string]int{
		"": 0, " ": 1, "The well is dry.": 5, "an acquaintance": 3, "Day 12": 4, `{"say":""}`: 4, "井": 3,
	} {
		if got := provider.Tokens(text); got != want {
			t.Errorf("%q: got %d, want %d", text, got, want)
		}
	}
}
