package recall

import "grokbox/world"

// Briefer fills cues. It keeps the stems of each stream, so that a memory is read once and not for
// every cue, and is not safe for concurrent use. The zero value is ready.
type Briefer struct {
	language string
	lexicon  *Lexicon
	streams  map[world.Key]*stemmed
}

// stemmed is a stream as it was when it was last matched against.
type stemmed struct {
	memories []world.Memory
	texts    [][]world.Stem
}

func (b *Briefer) recollect(language string, p *world.Person, cue *world.Cue) []world.Memory {
	f := focusOf(cue)
	held, texts := p.Mind.Memories, [][]world.Stem(nil)
	if f.asked {
		held = p.Mind.Held()
	}
	if f.words != "" {
		texts = b.stemsOf(language, p.Key, held)
	}
	return memoriesOf(f.retrieve(b.lexicon, held, texts, world.Filed{}))
}

func (b *Briefer) stemsOf(language string, who world.Key, held []world.Memory) [][]world.Stem {
	if b.lexicon == nil || b.language != language || len(b.streams) > 2*world.MaxStage { // most have left by then
		*b = Briefer{language, NewLexicon(language), map[world.Key]*stemmed{}}
	}
	was := b.streams[who]
	if was == nil {
		was = &stemmed{}
		b.streams[who] = was
	}
	// A stream loses memories anywhere and gains them at its end, so this overtakes nothing that it needs.
	texts, old := was.texts[:0], 0
	for i := range held {
		m := &held[i]
		for old < len(was.memories) && (was.memories[old].ID != m.ID || was.memories[old].Text != m.Text) {
			old++
		}
		if old < len(was.memories) {
			texts, old = append(texts, was.texts[old]), old+1
		} else {
			texts = append(texts, b.lexicon.Stems(m.Text))
		}
	}
	*was = stemmed{held, texts}
	return texts
}
