package pack

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"grokbox/world"
	"grokbox/world/tomlfile"
)

// lore takes what the town has to talk about: its stories, rumor themes and happenings.
func (l *loader) lore() {
	d := &l.doc
	l.stories()
	l.Themes, l.Happenings, l.Mishear, l.Chores = d.Themes, d.Happenings, d.Mishear, d.Chores
	l.checkThemes()
	l.checkHappenings()
	l.checkChores()
	if l.Language == "" && !l.Script.Alone { // the defaults are in English, and go with the default lines
		l.borrowLore()
	}
	for _, place := range d.Meetings {
		if place = keyOf(place); l.checkArea(place, l.at("meetings")) {
			l.Meetings = append(l.Meetings, place)
		}
	}
	if len(l.Meetings) == 0 {
		l.Meetings = world.Mapped(sitesFor(l.Map, world.Wandering), func(s *world.Site) world.Place { return s.Key })
	}
}

func (l *loader) borrowLore() {
	stock := l.decodeDefault("rumors.toml", "happenings.toml")
	if len(l.Themes) == 0 {
		places := append(sitesFor(l.Map, world.Wandering), l.Map.Site(l.Square()))
		for i, theme := range stock.Themes {
			if !l.Map.Has(theme.Place) {
				theme.Place = places[i%len(places)].Key
			}
			theme.Words = strings.ReplaceAll(theme.Words, "{at}", l.Map.Site(theme.Place).At)
			l.Themes = append(l.Themes, theme)
		}
	}
	if l.Script.MoreHappenings || !slices.ContainsFunc(l.Happenings, func(h Happening) bool { return h.Circle == "" }) {
		l.Happenings = append(l.Happenings, world.Only(stock.Happenings, func(h Happening) bool { return h.Place == "" || l.Map.Has(h.Place) })...)
	}
	if len(l.Mishear) == 0 {
		l.Mishear = stock.Mishear
	}
}

func (l *loader) stories() {
	s := &l.doc.Stories
	for _, story := range []struct {
		name        string
		casting     *world.Casting
		led, placed bool
	}{
		{"corn", s.Corn, true, true}, {"bench", s.Bench, true, true}, {"doors", s.Doors, true, true},
		{"rules", s.Rules, true, false}, {"names", s.Names, false, false}, {"keepsakes", s.Keepsakes, true, false},
	} {
		c, at := story.casting, l.entryAt("stories", story.name)
		if c == nil {
			continue
		}
		if c.Who, c.Place = l.keyFor(c.Who), keyOf(c.Place); story.led {
			l.checkWho(c.Who, at)
		}
		if story.placed && l.checkPlace(c.Place, at) && l.Map.Site(c.Place).Round() != (c == s.Doors) {
			l.Addf(at, "%s cannot be set at %s: doors are counted on a round, and the other stories need an area", story.name, c.Place)
		}
	}
	l.Stories = *s
}

// keyFor takes a name for a key.
func (l *loader) keyFor(who world.Key) world.Key {
	who = world.KeyOf(string(who))
	return cmp.Or(l.Called(who), who)
}

func (l *loader) checkWho(who world.Key, at tomlfile.Spot) {
	if l.byKey[who] == nil && who == world.Nobody {
		l.Addf(at, `this needs somebody to lead it: add who = "a name"`)
	} else if l.byKey[who] == nil {
		l.Addf(at, "nobody is called %q: %s", who,
			tomlfile.Suggest(who, world.Mapped(l.Cast(), func(c *Character) world.Key { return c.Key })))
	}
}

func (l *loader) checkThemes() {
	if len(l.Themes) > maxThemes {
		l.Addf(l.at("themes"), "there may be %d themes", maxThemes)
		return
	}
	taken := map[world.Tag]bool{}
	for i := range l.Themes {
		theme := &l.Themes[i]
		at := l.at("themes").Nth(i)
		theme.Key, theme.Place = cmp.Or(theme.Key, world.Tag(world.KeyOf(theme.Words))), cmp.Or(keyOf(theme.Place), l.Square())
		switch words := (limited{theme.Words, world.MaxWords}); {
		case world.Gist(theme.Words) == "":
			l.Addf(at, `a theme needs words that read after "I heard", such as words = "the tide is coming back"`)
		case words.over():
			l.Addf(at, "this theme %s", words.advice())
		case taken[theme.Key]:
			l.Addf(at, "there is already a theme %s: give this one another key", theme.Key)
		default:
			l.checkArea(theme.Place, at.In("place"))
		}
		taken[theme.Key] = true
	}
}

func (l *loader) checkHappenings() {
	if len(l.Happenings) > maxHappenings {
		l.Addf(l.at("happenings"), "there may be %d happenings", maxHappenings)
		return
	}
	for i := range l.Happenings {
		h, at := &l.Happenings[i], l.at("happenings").Nth(i)
		h.Tag = cmp.Or(h.Tag, world.Tag(world.KeyOf(h.Text)))
		if h.Place = keyOf(h.Place); h.Place != "" {
			l.checkPlace(h.Place, at.In("place"))
		}
		for j, who := range h.Who {
			h.Who[j] = l.keyFor(who)
			l.checkWho(h.Who[j], at)
		}
		if h.When != "" && h.When != "day" && h.When != "night" {
			l.Addf(at.In("when"), `when is "day" or "night"; leave it out for any time`)
		}
		l.checkWords(h, at)
	}
}

// staged gives the chores that take one detail for each stage of their story.
var staged = map[world.Tag]int{world.TagCorn: world.CornRipe, world.TagClue: world.ClueMax}

func (l *loader) checkChores() {
	for _, tag := range slices.Sorted(maps.Keys(l.Chores)) {
		chore, at := l.Chores[tag], l.entryAt("chores", string(tag))
		if l.checkWords(&chore, at); len(chore.Details) < staged[tag] {
			l.Addf(at, "%s needs %d details, one for each stage", tag, staged[tag])
		}
	}
}

func (l *loader) checkWords(h *Happening, at tomlfile.Spot) {
	long := func(detail string) bool { return limited{detail, world.MaxWords}.over() }
	if h.Text == "" || (limited{h.Text, world.MaxLine}).over() || slices.ContainsFunc(h.Details, long) {
		l.Addf(at, "it needs a text of up to %d characters, and each detail may have %d", world.MaxLine, world.MaxWords)
	}
}
