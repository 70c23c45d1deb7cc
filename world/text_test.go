package world_test

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"grokbox/world"
)

func TestClean(t *testing.T) {
	for dirty, want := range map[string]string{
		"  two\r\nlines\t":                   "two lines",
		"\x1b[31mred\x1b[0m\a":               "red",
		"\x1b]0;title\x07text":               "text",
		"bad \xff bytes, \u202eturned\u009b": "bad bytes, turned",
		"naïve 玉米":                           "naïve 玉米",
	} {
		if got := world.Clean(dirty); got != want {
			t.Errorf("Clean(%q) = %q, want %q", dirty, got, want)
		}
	}
}

func FuzzCleanAndClip(f *testing.F) {
	f.Add("the sky \x1b[2J is \x00 paint", 10)
	f.Fuzz(func(t *testing.T, text string, limit int) {
		got := world.Clip(world.Clean(text), limit)
		if !utf8.ValidString(got) || strings.ContainsFunc(got, unicode.IsControl) || utf8.RuneCountInString(got) > max(limit, 0) {
			t.Errorf("%q at %d gave %q", text, limit, got)
		}
	})
}

func TestEveryMinuteOfTheDayReadsBack(t *testing.T) {
	for tick := range world.TicksPerDay {
		got, err := world.TimeOfDay(tick.Clock())
		if err != nil || got > tick || got.Clock() != tick.Clock() {
			t.Fatalf("%s read back as %s, %v", tick.Clock(), got.Clock(), err)
		}
	}
	if _, err := world.TimeOfDay("25:00"); err == nil {
		t.Error("25:00 was taken for a time")
	}
}
