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
	var texts [][]world.Stem
	if f.words != "" {
		texts = b.stemsOf(language, p)
	}
	return memoriesOf(f.retrieve(b.lexicon, p.Mind.Memories, texts, world.Filed{}))
}

func (b *Briefer) stemsOf(language string, p *world.Person) [][]world.Stem {
	if b.lexicon == nil || b.language != language || len(b.streams) > 2*world.MaxStage { // most have left by then
		*b = Briefer{language, NewLexicon(language), map[world.Key]*stemmed{}}
	}
	was := b.streams[p.Key]
	if was == nil {
		was = &stemmed{}
		b.streams[p.Key] = was
	}
	// A stream loses memories anywhere and gains them at its end, so this overtakes nothing that it needs.
	texts, old := was.texts[:0], 0
	for i := range p.Mind.Memories {
		m := &p.Mind.Memories[i]
		for old < len(was.memories) && (was.memories[old].ID != m.ID || was.memories[old].Text != m.Text) {
			old++
		}
		if old < len(was.memories) {
			texts, old = append(texts, was.texts[old]), old+1
		} else {
			texts = append(texts, b.lexicon.Stems(m.Text))
		}
	}
	*was = stemmed{p.Mind.Memories, texts}
	return texts
}
