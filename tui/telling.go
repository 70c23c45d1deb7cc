package tui

import (
	"regexp"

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
	var others world.Group
	for i := len(before) - 1; i >= 0 && oneTelling(&before[i], e); i-- {
		others = others.With(before[i].To)
	}
	if others == 0 {
		return ""
	}
	return " It reaches " + others.Names() + " too."
}
