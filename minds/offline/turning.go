package offline

import (
	"slices"
	"strings"
	"unicode/utf8"

	"grokbox/world"
)

// hingePercent is how often a person owns up to changing the subject. More would be a tic.
const hingePercent = 40

// followOn returns small talk about something that the last exchange touched on, if the person has any.
func (m *moment) followOn() *line {
	if len(m.Heard) == 0 {
		return nil
	}
	for _, heard := range slices.Backward(m.thread()) {
		for _, word := range world.Words(heard.Text) {
			if l := m.pickFresh(m.script.touching[word], m.sayable); l != nil {
				m.slots.add("topic", m.english(definite, word))
				return l
			}
		}
	}
	return nil
}

// indexSmallTalk files small talk under each talking point that comes before its first slot.
func (s *script) indexSmallTalk() {
	for _, l := range s.pools["chat"] {
		words := world.Words(l.parts[0])
		for _, point := range s.pack.Script.TalkingPoints {
			if slices.Contains(words, point) || slices.Contains(words, point+"s") {
				s.touching[point] = append(s.touching[point], l)
			}
		}
	}
}

// ease may put a few words before a line that changes the subject on the one who was just spoken with.
func (m *moment) ease(u utterance) utterance {
	if u.line == nil || u.line.feeling != 0 || len(m.Heard) == 0 ||
		!spoke(m.thread(), m.Who) || !spoke(m.thread(), m.To) || !m.percent(hingePercent) {
		return u
	}
	hinge := m.pick(m.pool("hinge"), func(l *line) bool {
		return utf8.RuneCountInString(l.parts[0]+" "+u.Say) <= m.room &&
			!slices.ContainsFunc(m.Recent, func(said string) bool { return strings.HasPrefix(said, l.parts[0]) })
	})
	if hinge != nil {
		u.Say = hinge.parts[0] + " " + u.Say
	}
	return u
}
