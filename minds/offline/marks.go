package offline

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"grokbox/world"
	"grokbox/world/tomlfile"
)

// vocabulary lists each fact that a condition can name, with its values. Nil allows any.
var vocabulary = map[string][]string{
	"at": nil, "knows": nil, "believes": nil, "asks": nil, "to": nil, "noted": nil, "circle": nil, "trade": nil, "likes": nil,
	turned: nil, since: nil, looms: nil,
	"came": world.Errands, "you-came": world.Errands,
	"doing":   {"sleep", "walk", "rest", "eat", "gather", "wander", "watch", "work", "prowl", "tend", "tinker", "patrol", "follow", "seek", "wait", "vigil", "board"},
	"time":    {"morning", "noon", "afternoon", "evening", "night", "dawn", "late", "dark", "first-day"},
	"season":  names(world.Seasons),
	"weather": append(names(world.Weathers), fair),
	"seen":    append(names(world.Seasons), names(world.Weathers)...),
	"grown":   names(world.Manners),
	"tale":    {"ours", "placed", "again", "worn", "echo", "lost"},
	"mood":    {"calm", "glad", "uneasy", "cross", "lonely", "tired"},
	"bond":    {"new", "friend", "close", "sour", "trusted", "sweetheart", "kin", "long-parted", "rift"},
	"about":   {"you", "me", "both"},
	"rumor":   {"new", "own", "yours", "ritual", "here", "reworded", "swapped", "placed"},
	"memory":  {"again", "first", "mine", "of-me", "to-me"},
	"town":    {"pair", "small", "large"},
	"age":     {"young", "old"},
	"place":   {"indoors", "outdoors", "home"},
	"shares":  {"home", "circle", "trade", "interest"},
	"heard":   {"for", "against", "unsure", "ask", "offer", "accept", "refuse"},
	"stood":   {"for", "against", "unsure"},
	"promise": {"kept", "broken", "now"},
	"notion":  {"new", "own", "known", "settled"},
	"stretch": {"morning", "afternoon", "evening"},
	"said":    {"for", "against", "unsure", "ask", "offer", "accept", "refuse", "warmly", "coldly", "quibble"},
	"because": {"at", "time", "mood", "bond", "knows", "doing", "believes", "shares"},
}

var slotNames = append([]string{
	"you", "here", "name", "keepsake", "sure", "who", "when", "place", "at", "hour", "detail", "memory",
	"rumor", "plain", "mine", "odd", "from", "words", "by", "landmark", "reflection", "heard", "thing", "topic", "past", "era",
	"then", "ago", "day", "days", "weather", "told", "instead", "was",
	"belief", "rule",
	"visitor", "said", "bio", "years", "doing", "people", "tie",
}, generalSlots...)

// quotingSlots hold a whole clause or a name that the town came by, and make a line a frame.
var quotingSlots = []string{"rumor", "plain", "mine", "words", "keepsake", "landmark", "belief", "rule"}

// What introduce gives. It is skipped for a script that uses none of it.
var (
	generalFacts = []string{"town", "age", "place", "shares", "circle", "trade", "likes", "came", "you-came"}
	generalSlots = []string{
		"me", "town", "premise", "oddity", "deed", "trade", "your-trade", "interest", "your-interest", "circle", "home",
		"elsewhere", "someone", "friend", "rival",
	}
)

var (
	stanceMarks  = map[string]world.Stance{"for": world.For, "against": world.Against, "unsure": world.Unsure}
	feelingMarks = map[string]int{"++": 2, "+": 1, "-": -1, "--": -2}
)

// head is all that a line's marks follow from.
type head struct {
	written, conditions string // its own, and its heading's
	stock, question     bool
}

// parseLine reads "speaker marks: text".
func (r *reader) parseLine(row string, pooled bool) (_ *line, err error) {
	written, text, _ := strings.Cut(row, ":")
	if text = world.Clean(text); strings.TrimSpace(written) == "" || text == "" {
		return nil, errors.New(`write a line as "anyone: Some words."`)
	}
	h, l := head{written: written, stock: r.stock, question: strings.HasSuffix(text, "?")}, &line{}
	if pooled {
		h.conditions = r.conditions
	}
	if l.marks, err = r.marksOf(h); err != nil {
		return nil, err
	}
	if err := l.setText(text); err != nil {
		return nil, err
	}
	l.weight = cmp.Or(l.given, l.particularity())
	r.general = r.general || slices.ContainsFunc(l.parts[1:], func(part string) bool { return slices.Contains(generalSlots, part) })
	return l, nil
}

func (r *reader) marksOf(h head) (*marks, error) {
	if known := r.marked[h]; known != nil {
		return known, nil
	}
	l, words := &marks{stock: h.stock}, strings.Fields(h.written)
	if h.question {
		l.move = world.Ask
	}
	for name := range strings.SplitSeq(words[0], "|") {
		who, err := r.speaker(name)
		if err != nil {
			return nil, err
		}
		l.who = append(l.who, who)
	}
	for _, mark := range append(strings.Fields(h.conditions), words[1:]...) {
		if err := r.mark(l, mark); err != nil {
			return nil, err
		}
	}
	r.general = r.general || slices.ContainsFunc(l.needs, func(n need) bool { return slices.Contains(generalFacts, n.key) })
	r.marked[h] = l
	return l, nil
}

// particularity is a line's weight unless it is given one. The more that a line asks of the moment,
// the better it suits the moment when it does fit. Ruling a moment out asks nothing of the others.
func (l *line) particularity() int {
	weight := 1 + len(l.parts)/2 + 3*len(l.gates)
	for _, n := range l.needs {
		if !n.denied {
			weight += 3
		}
	}
	return weight
}

func (l *line) setText(text string) error {
	l.pointed = l.move == world.Offer || strings.Contains(text, "you") || strings.Contains(text, "You") || strings.Contains(text, "{landmark}")
	before, rest, _ := strings.Cut(text, "[")
	if words, after, closed := strings.Cut(rest, "]"); closed && words != "" {
		l.words, text = words, before+words+after
	}
	for {
		before, rest, found := strings.Cut(text, "{")
		slot, after, closed := strings.Cut(rest, "}")
		if strings.ContainsAny(before, "[]}") || found && !closed {
			return errors.New("a bracket or brace is not closed, or the line has two [bracketed] parts")
		}
		if l.parts, l.length = append(l.parts, before), l.length+utf8.RuneCountInString(before); !found {
			return nil
		}
		if !slices.Contains(slotNames, slot) {
			return fmt.Errorf("there is no slot {%s}: the slots are %s", slot, strings.Join(slotNames, ", "))
		}
		l.parts, l.frame, text = append(l.parts, slot), l.frame || slices.Contains(quotingSlots, slot), after
	}
}

func (r *reader) mark(l *marks, mark string) error {
	key, value, paired := strings.Cut(mark, "=")
	stance, sided := stanceMarks[mark]
	switch {
	case paired:
		return r.pair(l, key, value)
	case sided:
		l.stance, l.sided = stance, true
	case feelingMarks[mark] != 0:
		l.feeling = feelingMarks[mark]
	case mark == "accept":
		l.move, l.stance, l.sided = world.Accept, world.For, true
	case mark == "refuse":
		l.move, l.stance, l.sided = world.Refuse, world.Against, true
	case slices.Contains(world.Moves[:], world.Move(mark)):
		l.move = world.Move(mark)
	case mark == "follow":
		l.follows = true
	case mark == "sleep":
		l.sleeps = true
	case mark == "remember":
		l.recalls = true
	default:
		return fmt.Errorf("%q is not a mark: docs/writing.md lists them", mark)
	}
	return nil
}

const maxWeight = 1000

func (r *reader) pair(l *marks, key, value string) error {
	switch key {
	case "go":
		if l.goes = world.Place(value); !r.pack.Map.Has(l.goes) {
			l.needs = append(l.needs, need{key: "at"}) // which never holds
		}
		return r.checkValue("at", value)
	case "theme":
		l.theme = world.Tag(value)
		return r.checkValue("believes", value)
	case "on":
		l.label = world.Tag(value)
		return nil
	case "weight":
		if l.given, _ = strconv.Atoi(value); l.given < 1 || l.given > maxWeight {
			return fmt.Errorf("a weight is a whole number from 1 to %d, not %q", maxWeight, value)
		}
		return nil
	}
	n := need{values: strings.Split(value, "|")}
	n.key, n.denied = strings.CutSuffix(key, "!")
	for _, value := range n.values {
		if err := r.checkValue(n.key, value); err != nil {
			return err
		}
	}
	if isHistorical(n.key) {
		l.gates, l.dated = append(l.gates, r.gateOf(n)), true
	} else {
		l.needs = append(l.needs, n)
	}
	return nil
}

func (r *reader) checkValue(key, value string) error {
	values, known := vocabulary[key]
	switch {
	case !known:
		return fmt.Errorf("%q is not a condition: they are %s", key, strings.Join(slices.Sorted(maps.Keys(vocabulary)), ", "))
	case r.stock && values == nil:
	case isHistorical(key):
		return r.checkHistorical(key, value)
	case key == "at" && !r.pack.Map.Has(world.Place(value)):
		return fmt.Errorf("%q is not a place on the map: %s", value,
			tomlfile.Suggest(world.Place(value), world.Mapped(r.pack.Map.Sites, func(s world.Site) world.Place { return s.Key })))
	case key == "believes" && r.pack.Theme(world.Tag(value)).Key == "":
		return fmt.Errorf("%q is not the key of one of the pack's themes", value)
	case key == "noted" && !slices.Contains(r.pack.Script.Noted, value):
		return fmt.Errorf("%q is never noted: add it to noted, under [script]", value)
	case key == "to" && value != "nobody":
		_, err := r.speaker(value)
		return err
	case values != nil && !slices.Contains(values, value):
		return fmt.Errorf("%s cannot be %q: it can be %s", key, value, strings.Join(values, ", "))
	}
	return nil
}

// speaker returns the number of a person, temperament or role.
func (r *reader) speaker(name string) (speaker, error) {
	key := world.Key(r.keyOf(name))
	if known, ok := r.speakers[string(key)]; ok {
		return known, nil
	}
	kinds := slices.Concat([]string{"anyone"}, slices.Collect(maps.Keys(r.pack.Temperaments)), slices.Collect(maps.Keys(r.pack.Roles)))
	for _, c := range r.pack.Cast() {
		kinds = append(append(kinds, string(c.Key)), c.Roles...)
	}
	keys := world.Mapped(kinds, world.KeyOf)
	if !r.stock && r.pack.Character(key) == nil && !slices.Contains(keys, key) {
		return 0, fmt.Errorf("%q is no person, temperament or role: %s", name, tomlfile.Suggest(key, keys))
	}
	r.speakers[string(key)] = speaker(len(r.speakers))
	return r.speakers[string(key)], nil
}
