package prompt

import (
	"cmp"
	"iter"
	"regexp"
	"strings"

	"grokbox/world"
)

// usualImportance is that of a memory whose mind gave none.
const usualImportance = 5

var (
	toolUse  = regexp.MustCompile(`(?is)^\W*(go|follow|sleep|remember)\b[\s:(]*(.*)`)
	weighted = regexp.MustCompile(`(?is)^(?:importance\W*)?(\d{1,2})[\s:,)]+(.*)`)
	// placeholder marks a list that a small model has copied from the instructions, "sleep" and all.
	placeholder = regexp.MustCompile(`go PLACE|follow NAME|IMPORTANCE\(`)
)

// useTool applies one item of a reply's "do". Say, the fifth tool, has a field of its own.
func (rd reader) useTool(turn *world.Turn, who world.Key, use string) {
	match := toolUse.FindStringSubmatch(use)
	if match == nil {
		return
	}
	switch argument := match[2]; strings.ToLower(match[1]) {
	case "go":
		turn.Go = rd.placeIn(argument, who)
	case "follow":
		turn.Follow = cmp.Or(turn.Follow, rd.personIn(argument, who))
	case "sleep":
		turn.Sleep = true
	case "remember":
		importance := usualImportance
		if parts := weighted.FindStringSubmatch(argument); parts != nil {
			importance, argument = min(max(number(parts[1]), 1), 10), parts[2]
		}
		if text, _ := rd.own(who, argument, world.MaxLine); text != "" {
			turn.Remember, turn.Importance = text, importance
		}
	}
}

// personIn returns the first person other than who that text names, or Nobody.
func (rd reader) personIn(text string, who world.Key) world.Key {
	for name := range phrases(text) {
		if other := rd.called(name); other != world.Nobody && other != who {
			return other
		}
	}
	return world.Nobody
}

// placeIn returns the first place that text names, or "".
func (rd reader) placeIn(text string, who world.Key) world.Place {
	for key := range phrases(text) {
		if key == "home" && who == rd.cue.Who && rd.cue.Self.Home != "" { // which a turning point may have moved
			return rd.cue.Self.Home
		}
		if c := rd.pack.Character(who); key == "home" && c != nil {
			return c.Home
		}
		if place := world.Place(key); rd.pack.Map.Has(place) {
			return place
		}
	}
	return ""
}

// phrases yields each short run of a text's first words as a key, the earliest and then the longest first.
func phrases(text string) iter.Seq[string] {
	const searched, longest = 12, 6
	words := world.Words(text)
	return func(yield func(string) bool) {
		for from := range min(len(words), searched) {
			for to := min(from+longest, len(words)); to > from; to-- {
				if !yield(strings.Join(words[from:to], "-")) {
					return
				}
			}
		}
	}
}
