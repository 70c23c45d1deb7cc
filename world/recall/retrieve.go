package recall

import (
	"cmp"
	"slices"
	"strings"

	"grokbox/world"
)

// focus is who and what is at hand when a mind reaches for its memories.
type focus struct {
	now     world.Tick
	readers world.Group // everyone who will see the result
	company world.Group
	place   world.Place
	subject world.Subject
	words   string // what was just said or asked
	asked   bool   // the words are all that the mind is to attend to
	today   bool   // the day itself is the subject
	seed    uint64
	handful int
}

// How many memories go into one cue.
const (
	handful           = 6
	reflectionHandful = 8
)

func focusOf(cue *world.Cue) *focus {
	f := &focus{
		now: cue.Tick, readers: cue.Voiced(), company: cue.Present.With(cue.To), place: cue.Place, subject: cue.Subject,
		words: cue.Question, asked: cue.Question != "", seed: cue.Seed, handful: handful,
	}
	if n := len(cue.Heard); n > 0 && !f.asked && !cue.Turning {
		f.words = cue.Heard[n-1].Text
	}
	if cue.Kind == world.CueReflect {
		f.today, f.handful = true, reflectionHandful
	}
	return f
}

// What a memory scores when a mind reaches for a handful.
const (
	recencyScore    = 50 // when it is new; half as much after half a day
	importanceScore = 7  // for each point
	subjectScore    = 10_000
	todayScore      = 100
	likenessScore   = 40 // it has the subject's tag or words
	companyScore    = 20
	placeScore      = 8
	recallWhim      = 15 // the most that chance adds

	// For each point of relevance. Two telling words outweigh all the rest, so a clear match wins however old.
	relevanceScore = 90
	// The best answer to a question scores at least this, and the others in proportion.
	answerScore = 1000
)

// candidate is a memory that a mind might bring up.
type candidate struct {
	*world.Memory
	relevance float64
	score     int
}

// retrieve returns the few memories, of some in mind and some from the file, that are most relevant,
// recent and important, best first. Texts has the stems of those in mind, unless there are no words to match.
func (f *focus) retrieve(l *Lexicon, inMind []world.Memory, texts [][]world.Stem, filed world.Filed) []candidate {
	var relevances []float64
	if f.words != "" {
		relevances = weigh(l.ask(f.words), len(texts)+filed.Size, func(stem world.Stem) int {
			return holding(texts, stem) + filed.Holding[stem]
		}).relevances(inMind, texts)
	}
	candidates := make([]candidate, 0, world.DefaultStreamCap) // most often enough, and then on the stack
	for i := range filed.Matches {
		candidates = append(candidates, candidate{Memory: &filed.Matches[i].Memory, relevance: filed.Matches[i].Relevance})
	}
	for i := range inMind {
		c := candidate{Memory: &inMind[i]}
		if relevances != nil {
			c.relevance = relevances[i]
		}
		if j := slices.IndexFunc(filed.Matches, func(m world.Match) bool { return m.ID == c.ID }); j >= 0 {
			candidates[j].Memory = c.Memory // which has more detail
		} else {
			candidates = append(candidates, c)
		}
	}
	return f.choose(slices.DeleteFunc(candidates, func(c candidate) bool { return !c.ReadableBy(f.readers) }))
}

func (f *focus) choose(candidates []candidate) []candidate {
	worth, dice := float64(relevanceScore), world.DiceFor(f.seed, 0)
	if f.asked && len(candidates) > 0 {
		best := slices.MaxFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.relevance, b.relevance) })
		worth = answerScore / max(min(best.relevance, 1), 1e-6)
	}
	for i := range candidates {
		c := &candidates[i]
		if c.score = f.score(c.Memory) + int(worth*c.relevance); !f.asked {
			c.score += dice.Roll(recallWhim)
		}
	}
	chosen := make([]candidate, 0, f.handful)
	for len(chosen) < f.handful && len(candidates) > 0 {
		best := &candidates[0]
		for i := range candidates {
			if c := &candidates[i]; c.score > best.score || c.score == best.score && c.ID > best.ID {
				best = c
			}
		}
		switch alike, repeated := likeness(best.Memory, chosen); {
		case !f.asked && alike >= 2: // six talks in a row would leave a mind nothing else to say
		case f.asked && repeated:
		case f.asked && alike >= 2 && best.relevance == 0 && best.score > 0:
			best.score -= answerScore // it will do if there is nothing else
			continue
		default:
			chosen = append(chosen, *best)
		}
		*best, candidates = candidates[len(candidates)-1], candidates[:len(candidates)-1]
	}
	return chosen
}

// likeness returns how many of the chosen are of a memory's kind, and whether one has its very words.
func likeness(m *world.Memory, chosen []candidate) (alike int, repeated bool) {
	for i := range chosen {
		if chosen[i].Tag == m.Tag {
			alike, repeated = alike+1, repeated || chosen[i].Text == m.Text
		}
	}
	return alike, repeated
}

func (f *focus) score(m *world.Memory) int {
	age := max(f.now-m.Tick, 0)
	score := int(recencyScore*world.TicksPerDay/(world.TicksPerDay+2*age)) + importanceScore*m.Importance
	if f.subject.Topic == world.AboutMemory && m.ID == f.subject.ID {
		score += subjectScore
	}
	if f.today && age < world.TicksPerDay*3/4 && m.Kind != world.Reflected && m.Tag != world.TagSighting {
		score += todayScore
	}
	if f.subject.Tag != "" && m.Tag == f.subject.Tag || m.Detail != "" && m.Detail == f.subject.Words {
		score += likenessScore
	}
	if f.company.Has(m.About) {
		score += companyScore
	}
	if m.Place == f.place && f.place != "" {
		score += placeScore
	}
	return score
}

func memoriesOf(chosen []candidate) []world.Memory {
	return world.Mapped(chosen, func(c candidate) world.Memory { return *c.Memory })
}

// Answers returns the n memories that a question brings to somebody's mind, from their stream and their file.
func Answers(language string, p *world.Person, filed world.Filed, question string, now world.Tick, n int) []world.Match {
	f, l := focusOf(&world.Cue{Who: p.Key, Tick: now, Question: question}), NewLexicon(language)
	held := p.Mind.Held()
	f.handful = n
	return world.Mapped(f.retrieve(l, held, l.stemsOf(held), filed), func(c candidate) world.Match {
		return world.Match{Memory: *c.Memory, Relevance: c.relevance}
	})
}

// Deepen adds to a cue whatever its words, or else its subject and company, bring from the person's file.
// It returns those memories. Reading the file takes time, so this is not for the tick.
func Deepen(language string, cue *world.Cue, read func(world.FileQuery) (world.Filed, error)) ([]world.Memory, error) {
	f, l := focusOf(cue), NewLexicon(language)
	if f.words == "" {
		f.words = strings.TrimSpace(cue.Subject.Words + " " + cue.NameOf(cue.To))
	}
	if f.words == "" {
		return nil, nil
	}
	filed, err := read(world.FileQuery{Who: cue.Who, Text: world.Clip(f.words, world.MaxAsked), Limit: 2 * f.handful, Readers: f.readers, UpTo: cue.After})
	if err != nil || len(filed.Matches) == 0 {
		return nil, err
	}
	had := slices.SortedFunc(slices.Values(cue.Memories), func(a, b world.Memory) int { return cmp.Compare(a.ID, b.ID) })
	cue.Memories = memoriesOf(f.retrieve(l, had, l.stemsOf(had), filed))
	return world.Only(cue.Memories, func(m world.Memory) bool {
		return !slices.ContainsFunc(had, func(old world.Memory) bool { return old.ID == m.ID })
	}), nil
}
