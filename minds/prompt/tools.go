package prompt

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"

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
func (rd reader) useTool(turn *world.Turn, who world.Bot, use string) {
	match := toolUse.FindStringSubmatch(use)
	if match == nil {
		return
	}
	switch argument := match[2]; strings.ToLower(match[1]) {
	case "go":
		turn.Go = placeIn(argument, who)
	case "follow":
		for _, name := range keys(argument) {
			if bot, err := world.ParseBot(name); err == nil && bot != who {
				turn.Follow = cmp.Or(turn.Follow, bot)
			}
		}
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

// placeIn returns the first place that text names, or "".
func placeIn(text string, who world.Bot) world.Place {
	for _, key := range keys(text) {
		if key == "home" && who != world.Nobody {
			return who.Character().Home
		}
		if place := world.Place(key); place.Valid() {
			return place
		}
	}
	return ""
}

// keys splits text into its words, in lower case.
func keys(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
}
