package pack

import (
	"cmp"
	"slices"

	"grokbox/world"
	"grokbox/world/tomlfile"
)

// Interlude is a reason for one person to go to another when nobody has talked for hours.
type Interlude struct {
	Tag   world.Tag   `toml:"tag"`
	Who   world.Group `toml:"who"`  // goes, and speaks first; anyone, if empty
	With  world.Group `toml:"with"` // likewise
	From  world.Hour  `toml:"from"`
	Until world.Hour  `toml:"until"` // it may be before From, or the same for any hour
	Place world.Place `toml:"place"` // wherever With is, if empty

	Rises  bool `toml:"rises"`  // Who gets out of bed for it, and is otherwise up
	Rouses bool `toml:"rouses"` // the same for With

	After   []world.Tag     `toml:"after"` // Who must have such a memory fresh, and brings it up
	Weather []world.Weather `toml:"weather"`
	Text    Sentence        `toml:"text"`
}

// DueAt reports whether a tick falls in its hours.
func (i *Interlude) DueAt(now world.Tick) bool {
	return i.From == i.Until || i.From.Last(now) > i.Until.Last(now)
}

const (
	maxInterludes = 200
	maxCustoms    = 200
)

func (l *loader) interludes() {
	l.Interludes, l.Customs = l.doc.Interludes, l.doc.Customs
	if len(l.Interludes) > maxInterludes {
		l.Addf(l.at("interludes"), "there may be %d interludes", maxInterludes)
		return
	}
	for n := range l.Interludes {
		i, at := &l.Interludes[n], l.at("interludes").Nth(n)
		if i.Text = cmp.Or(i.Text, l.Sentences.SeeksOut); l.Language != "" && !l.at("interludes").Given() {
			i.Text = l.Sentences.SeeksOut
		}
		l.checkInterlude(i, at)
	}
	if l.Language != "" && !l.at("customs").Given() {
		l.Customs = []string{string(l.Sentences.Custom)}
	}
	if len(l.Customs) > maxCustoms || slices.ContainsFunc(l.Customs, func(deed string) bool { return deed == "" || limited{deed, world.MaxWords}.over() }) {
		l.Addf(l.at("customs"), "there may be %d customs, of 1 to %d characters each", maxCustoms, world.MaxWords)
	}
}

func (l *loader) checkInterlude(i *Interlude, at tomlfile.Spot) {
	for _, group := range []world.Group{i.Who, i.With} {
		for n, who := range group {
			group[n] = l.keyFor(who)
			l.checkWho(group[n], at)
		}
	}
	if i.Place = keyOf(i.Place); i.Place != "" {
		l.checkArea(i.Place, at.In("place"))
	}
	if min(i.From, i.Until) < 0 || max(i.From, i.Until) >= 24 {
		l.Addf(at, "an hour is from 0 to under 24: write 06:30 as 6.5")
	}
	for _, weather := range i.Weather {
		checkOneOf(l, at.In("weather"), "weather", weather, world.Weathers)
	}
	unknown := func(slot string) bool { return !slices.Contains([]string{"{who}", "{other}", "{place}", "{at}"}, slot) }
	if (limited{string(i.Text), world.MaxLine}).over() || slices.ContainsFunc(slotPattern.FindAllString(string(i.Text), -1), unknown) {
		l.Addf(at.In("text"), "its text may have %d characters, and the slots {who}, {other}, {place} and {at}", world.MaxLine)
	}
}
