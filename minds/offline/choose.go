package offline

import (
	"cmp"
	"slices"

	"grokbox/world"
)

// filter says which lines of a pool are wanted. Nil wants them all.
type filter func(*line) bool

func (m *moment) pool(heading string) []*line { return m.script.pools[heading] }

// staleFor returns how many of the town's lines must pass before one is fresh again: about two real
// hours' worth, or more if the pack's own script can bear it. Too long a wait only turns more of the
// talk to small talk, which then repeats sooner.
func (m *moment) staleFor() int {
	return min(max(300*m.town.onStage, 1200, m.script.own/3), world.ShapesKept/4)
}

// age is how many lines ago the town heard one. A frame comes back with other words in it, so it ages faster.
func (m *moment) age(l *line) int {
	const frameAges = 3
	if l.frame {
		return min(frameAges*m.Shapes.Ago(l.shape), world.ShapesKept)
	}
	return m.Shapes.Ago(l.shape)
}

// answerAge is the age of the freshest answer that the listener has to a line.
func (m *moment) answerAge(l *line) (oldest int) {
	for _, reply := range l.replies {
		if reply.spokenBy(m.listener) {
			oldest = max(oldest, m.age(reply))
		}
	}
	return oldest
}

// exchangeAge weighs a line with what it would draw from the listener. One that has rested can come
// round early to somebody whose answer the town has yet to hear.
func (m *moment) exchangeAge(l *line) int {
	age := m.age(l)
	if age <= m.staleFor() || m.replying() || !l.answeredBy(m.listener) {
		return age
	}
	return (age + m.answerAge(l)) / 2
}

// candidate is a line that fits the moment, and its age.
type candidate struct {
	*line
	age int
}

// sampleSize is how many lines of a long pool are tried first, so that a longer script is no slower.
const sampleSize = 400

// choose returns a line that fits, and whether it is fresh. A fresh one of the pack's own beats any default.
func (m *moment) choose(pool []*line, wanted filter) (chosen *line, fresh bool) {
	own := pool
	if n := len(pool); n > 0 && pool[0].stock && !pool[n-1].stock { // the defaults are read first
		own = pool[slices.IndexFunc(pool, func(l *line) bool { return !l.stock }):]
	}
	if step := len(own) / sampleSize; step > 1 && !own[0].stock {
		if chosen, fresh = m.draw(own[m.dice.IntN(step):], step, wanted); fresh {
			return chosen, true
		}
	}
	if len(own) < len(pool) {
		if chosen, fresh = m.draw(own, 1, wanted); fresh {
			return chosen, true
		}
	}
	return m.draw(pool, 1, wanted)
}

// draw chooses by weight among the fitting lines that the town has not heard for longest: those at
// least three quarters as old as the oldest. It looks at one line in each step, and reports whether
// its choice is fresh.
func (m *moment) draw(pool []*line, step int, wanted filter) (chosen *line, fresh bool) {
	fitting, oldest := make([]candidate, 0, 256), 0
	for i := 0; i < len(pool); i += step {
		l := pool[i]
		if !l.spokenBy(m.voice) || !m.admits(l) || !l.fits(m.facts, m.slots, m.room) || wanted != nil && !wanted(l) || m.leavesHanging(l) {
			continue
		}
		if age := m.exchangeAge(l); 4*age >= 3*oldest {
			fitting, oldest = append(fitting, candidate{l, age}), max(oldest, age)
		}
	}
	total := 0
	for _, c := range fitting {
		if 4*c.age >= 3*oldest {
			if total += c.odds(); m.dice.IntN(total) < c.odds() {
				chosen = c.line
			}
		}
	}
	return chosen, oldest > m.staleFor()
}

// leavesHanging reports whether a reply would ask the listener something that it has no answer to.
func (m *moment) leavesHanging(l *line) bool {
	return l.move == world.Ask && m.replying() && !l.answeredBy(m.listener)
}

// pick returns a line that fits, fresh if it can, and nil if none fits.
func (m *moment) pick(pool []*line, wanted filter) *line {
	l, _ := m.choose(pool, wanted)
	return l
}

// pickFresh is for when the person would rather say something else than repeat itself.
func (m *moment) pickFresh(pool []*line, wanted filter) *line {
	if l, fresh := m.choose(pool, wanted); fresh {
		return l
	}
	return nil
}

// taking wants the lines that can be said with a stance.
func taking(stance world.Stance) filter {
	return func(l *line) bool { return !l.sided || l.stance == stance }
}

// near also wants those a step from the stance. A line written for the occasion is worth that much.
func near(stance world.Stance) filter {
	return func(l *line) bool { return l.stance*stance >= 0 }
}

// utterance is a turn in the making, with the line that it says. With no line it is silence.
type utterance struct {
	world.Turn
	line *line
}

// say makes a turn of a line. Its thought comes from the pool "why" and the occasion.
func (m *moment) say(l *line, occasion string, move world.Move) utterance {
	if l == nil {
		return utterance{}
	}
	u := utterance{line: l, Turn: world.Turn{
		Say: l.fill(m.slots), Shape: l.shape, Move: cmp.Or(l.move, move), Feeling: m.feeling(l), Sources: m.grounds(l),
		Subject: l.subject(),
	}}
	m.facts.add("said", string(u.Move))
	if l.sided {
		m.facts.add("said", stanceName(l.stance))
	}
	if l.feeling != 0 {
		m.facts.add("said", warmthName(l.feeling))
	}
	for _, n := range l.needs {
		if !n.denied {
			m.facts.add("because", n.key)
		}
	}
	for _, id := range u.Sources {
		memory, _ := m.Memory(id)
		m.slots.add("memory", world.Clip(memory.Text, world.MaxLine))
	}
	u.Thought = m.muse("why " + occasion)
	return u
}

// muse returns the weightiest thought in a pool that fits, since that is the nearest to the truth.
func (m *moment) muse(heading string) string {
	var best []*line
	for _, l := range slices.Backward(m.pool(heading)) { // the pack's own come last, and outrank the defaults
		switch {
		case len(best) > 0 && (l.weight < best[0].weight || l.stock && !best[0].stock):
		case !l.spokenBy(m.voice) || !m.admits(l) || !l.fits(m.facts, m.slots, world.MaxThought):
		case len(best) == 0 || l.weight > best[0].weight:
			best = []*line{l}
		default:
			best = append(best, l)
		}
	}
	if len(best) == 0 {
		return ""
	}
	slices.Reverse(best)
	return best[m.dice.IntN(len(best))].fill(m.slots)
}

// grounds returns the memories that a line's conditions rest on.
func (m *moment) grounds(l *line) []world.ID {
	var cited []world.ID
	for _, n := range l.needs {
		cited = append(cited, m.sources(func(memory world.Memory) bool {
			return !n.denied && (n.key == "noted" && memory.Tag == world.TagNote ||
				n.key == "knows" && slices.Contains(n.values, string(memory.Tag)) && m.current(memory))
		})...)
	}
	return cited
}

// about sets what an utterance is about, and adds the memories that it rests on.
func (u utterance) about(subject world.Subject, sources ...world.ID) utterance {
	if u.line == nil {
		return u
	}
	if u.Subject = subject; u.line.sided {
		u.Subject.Stance = u.line.stance
	}
	for _, id := range sources {
		if !slices.Contains(u.Sources, id) {
			u.Sources = append(u.Sources, id)
		}
	}
	return u
}

func warmthName(feeling int) string {
	if feeling > 0 {
		return "warmly"
	}
	return "coldly"
}

func stanceName(stance world.Stance) string {
	return [...]string{"against", "unsure", "for"}[min(max(stance, world.Against), world.For)-world.Against]
}
