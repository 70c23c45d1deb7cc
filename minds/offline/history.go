package offline

import (
	"fmt"
	"slices"
	"strings"

	"grokbox/world"
	"grokbox/world/pack"
	"grokbox/world/tomlfile"
)

// An old town has scores of facts about what has turned, so the script numbers those that its lines
// name, and each is looked up and not searched for.

// The conditions on a town's history.
const (
	turned = "turned" // it has happened
	since  = "since"  // and long ago
	looms  = "looms"  // it is in the air
	hushed = "hushed" // a word is no longer said
)

const longAgo = 100 * world.TicksPerDay

type historical struct{ key, value string }

// gate is a need for any of some numbered facts or, if denied, for none.
type gate struct {
	facts  []int
	denied bool
}

func (s *script) gateOf(n need) gate {
	return gate{denied: n.denied, facts: world.Mapped(n.values, func(value string) int {
		fact := historical{n.key, value}
		if s.history[fact] == 0 {
			s.history[fact] = len(s.history) + 1
		}
		return s.history[fact]
	})}
}

func isHistorical(key string) bool { return key == turned || key == since || key == looms }

func (s *script) checkHistorical(key, value string) error {
	if s.pack.TurningPoint(world.Tag(value)) != nil || key != looms && s.pack.Outcome(world.Tag(value)) != nil {
		return nil
	}
	keys := world.Mapped(s.pack.TurningPoints, func(point *pack.TurningPoint) string { return string(point.Key) })
	return fmt.Errorf("%q is not the key of one of the pack's turning points: %s", value, tomlfile.Suggest(value, keys))
}

// hush closes each line that a turning point takes a word from, unless the line knows of such things.
func (s *script) hush() {
	var words []string
	for _, o := range s.pack.Outcomes() {
		words = append(words, o.Hushes...)
	}
	words = slices.Compact(slices.Sorted(slices.Values(words)))
	var text []byte
	for _, l := range slices.Concat(s.pools["chat"], s.pools["mutter"]) {
		if l.dated || len(words) == 0 {
			continue
		}
		text = l.appendExchange(text[:0])
		exchange := strings.ToLower(string(text))
		for _, word := range words {
			if strings.Contains(exchange, word) && pack.Mentions(exchange, word) {
				own := *l.marks
				own.gates, l.marks = world.Appended(own.gates, s.gateOf(need{key: hushed, values: []string{word}, denied: true})), &own
			}
		}
	}
}

// appendExchange adds the text of a line and of all that may follow it.
func (l *line) appendExchange(text []byte) []byte {
	for _, part := range l.parts {
		text = append(append(text, part...), ' ')
	}
	for _, reply := range l.replies {
		text = reply.appendExchange(text)
	}
	return text
}

// hindsight is which of the numbered facts hold after some history. That seldom changes from one cue to the next.
type hindsight struct {
	turned  []world.Turned
	recent  int // the first of those that is not long ago, or -1
	looming []world.Tag
	past    []bool
}

// lookBack works out which of the numbered facts hold.
func (m *moment) lookBack() {
	m.slots.add("era", m.Era)
	recent := slices.IndexFunc(m.Turned, func(t world.Turned) bool { return m.Tick-t.Tick < longAgo })
	if h := m.hindsight.Load(); h != nil && h.recent == recent && slices.Equal(h.turned, m.Turned) && slices.Equal(h.looming, m.Looming) {
		m.past = h.past
		return
	}
	m.past = make([]bool, len(m.script.history)+1)
	holds := func(key string, value world.Tag) { m.past[m.script.history[historical{key, string(value)}]] = true }
	for _, t := range m.Turned {
		if o := m.pack.Outcome(t.Key); o != nil {
			for _, key := range [...]world.Tag{o.Key, o.Point.Key} {
				if holds(turned, key); m.Tick-t.Tick >= longAgo {
					holds(since, key)
				}
			}
		}
	}
	for _, key := range m.Looming {
		holds(looms, key)
	}
	for _, word := range m.pack.Hushed(m.Turned) {
		holds(hushed, world.Tag(word))
	}
	m.hindsight.Store(&hindsight{m.Turned, recent, m.Looming, m.past})
}

// admits reports whether the town's history allows a line.
func (m *moment) admits(l *line) bool {
	for _, g := range l.gates {
		if slices.ContainsFunc(g.facts, func(fact int) bool { return m.past[fact] }) == g.denied {
			return false
		}
	}
	return true
}

// reasonWorth is what an option gains when the person has a line for it whose conditions hold.
const reasonWorth = 25

// settle makes a choice by what the option appeals to, by the reasons that the person has, and by whim.
func (m *moment) settle() world.Turn {
	best, highest := 0, 0
	lines := make([]*line, len(m.Choice.Options))
	for i, option := range m.Choice.Options {
		score := m.whim(50)
		if o := m.pack.Outcome(option.Key); o != nil && !m.Choice.Naming() {
			score += m.leaning().Toward(o.Appeals) / 3
			pool := m.pool("turning " + string(o.Key))
			if lines[i] = m.pick(pool, func(l *line) bool { return l.dated || len(l.needs) > 0 }); lines[i] != nil {
				score += reasonWorth
			} else {
				lines[i] = m.pick(pool, nil)
			}
		}
		if i == 0 || score > highest {
			best, highest = i, score
		}
	}
	heading := "choose"
	if m.slots.add("words", m.Choice.Options[best].Words); m.Choice.Naming() {
		heading = "era"
	}
	if lines[best] == nil {
		lines[best] = m.pick(m.pool(heading), nil)
	}
	turn := m.say(lines[best], heading, world.Claim).Turn
	turn.Choice = best + 1
	return turn
}

// turningPool returns the lines about a memory if it is of a turning point: those written for it, and
// else those that suit any. Alone, a person says what they would as it happens.
func (m *moment) turningPool(heading string, tag world.Tag) []*line {
	pool := m.pool(heading + " " + string(tag))
	if m.pack.Outcome(tag) == nil {
		return pool
	}
	if heading == "memory" && m.To == world.Nobody {
		pool = m.pool("turning " + string(tag))
	}
	if m.pickFresh(pool, nil) == nil {
		return m.pool(heading + " turning")
	}
	return pool
}
