package offline

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"grokbox/world"
)

// line is one line of the script.
type line struct {
	*marks
	parts   []string // text, then a slot's name, then text, and so on
	words   string   // the part in brackets: a gift, a rule or a name
	replies []*line
	length  int // in characters, without its slots
	weight  int
	shape   uint32
	pointed bool // it needs somebody to be said to
	frame   bool // it quotes words that differ each time
}

// marks is what stands before a line's colon. Most are alike, so lines share them.
type marks struct {
	who   voice
	stock bool // it is one of the default lines

	needs []need
	gates []gate // those on the town's history
	dated bool   // it was written with one
	given int    // its weight, if it has one

	move    world.Move
	stance  world.Stance
	sided   bool // it takes that stance, and not just any
	feeling int
	theme   world.Tag // of the rumor that it starts
	label   world.Tag // what it takes its stance on, when that is no rumor or proposal

	goes                     world.Place
	follows, sleeps, recalls bool
}

// need is a condition: that a fact has one of some values or, if denied, none of them.
type need struct {
	key    string
	values []string
	denied bool
}

// pairs is a short list of keys and values, in which a key may come more than once.
type pairs []struct{ key, value string }

// add leaves out an empty value, so that what is unknown matches no condition and fills no slot.
func (p *pairs) add(key, value string) {
	if value != "" {
		*p = append(*p, struct{ key, value string }{key, value})
	}
}

// get returns the value last added for a key.
func (p pairs) get(key string) string {
	for _, pair := range slices.Backward(p) {
		if pair.key == key {
			return pair.value
		}
	}
	return ""
}

// has reports whether a key has any of some values.
func (p pairs) has(key string, values ...string) bool {
	for _, pair := range p {
		if pair.key == key && slices.Contains(values, pair.value) {
			return true
		}
	}
	return false
}

func (l *line) spokenBy(v voice) bool {
	for _, who := range l.who {
		if slices.Contains(v, who) {
			return true
		}
	}
	return false
}

// odds is the line's weight in a draw. A default line in somebody's own manner tends to beat anyone's.
func (l *line) odds() int {
	const ownManner = 4
	if l.stock && !l.spokenBy(anyone) {
		return ownManner * l.weight
	}
	return l.weight
}

// subject returns what the line's own marks say that it is about.
func (l *line) subject() world.Subject {
	if l.label == "" {
		return world.Subject{}
	}
	return world.Subject{Tag: l.label, Stance: l.stance}
}

// answeredBy reports whether the script gives a person something to say back.
func (l *line) answeredBy(v voice) bool {
	return slices.ContainsFunc(l.replies, func(reply *line) bool { return reply.spokenBy(v) })
}

// fits reports whether the line's conditions hold, its slots can be filled and the result has room.
func (l *line) fits(facts, slots pairs, room int) bool {
	for i := range l.needs {
		if n := &l.needs[i]; facts.has(n.key, n.values...) == n.denied {
			return false
		}
	}
	for i := 1; i < len(l.parts); i += 2 {
		filler := slots.get(l.parts[i])
		if filler == "" {
			return false
		}
		room -= utf8.RuneCountInString(filler)
	}
	return l.length <= room
}

// fill returns the line's text. A filler that begins a sentence gets a capital.
func (l *line) fill(slots pairs) string { return l.fillAfter("", slots) }

// fillAfter returns it as it reads after some other words.
func (l *line) fillAfter(before string, slots pairs) string {
	var text strings.Builder
	text.WriteString(before)
	for i, part := range l.parts {
		if i%2 == 1 {
			if part = slots.get(part); beginsSentence(text.String()) {
				part = world.WithFirst(part, unicode.ToUpper)
			}
		}
		text.WriteString(part)
	}
	return text.String()[len(before):]
}

func beginsSentence(before string) bool {
	before = strings.TrimRight(before, ` "`)
	return before == "" || strings.ContainsAny(before[len(before)-1:], ".?!") && !strings.HasSuffix(before, "...")
}
