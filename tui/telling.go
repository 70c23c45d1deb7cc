package tui

import (
	"regexp"
	"slices"
	"strings"

	"grokbox/world"
)

// headline matches what a rumor's entry says before the rumor's own words.
var headline = regexp.MustCompile(`^.*?( that |: )`)

// oneTelling reports whether two entries are the same words reaching two hearers
// at once. The log gives them one row, but keeps one for whoever misheard.
func oneTelling(a, b *world.Entry) bool {
	return a.Kind == world.KindTell && b.Kind == world.KindTell && a.To != world.Nobody &&
		a.Rumor == b.Rumor && a.Who == b.Who && a.Tick == b.Tick &&
		headline.ReplaceAllString(a.Text, "") == headline.ReplaceAllString(b.Text, "")
}

// otherHearers names those whose rows, at the end of before, are folded into e's.
func otherHearers(before []world.Entry, e *world.Entry) string {
	var others []string
	for i := len(before) - 1; i >= 0 && oneTelling(&before[i], e); i-- {
		others = slices.Insert(others, 0, before[i].ToName)
	}
	if others == nil {
		return ""
	}
	return " It reaches " + listed(others) + " too."
}

// listed returns names as prose.
func listed(names []string) string {
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}
