package recall

import (
	"hash/fnv"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"golang.org/x/text/unicode/norm"

	"grokbox/world"
)

// wordsKept bounds what a Lexicon remembers. It is more words than a town has in daily use.
const wordsKept = 1 << 13

// Lexicon reduces the words of one language to their stems. It is not safe for concurrent use.
// Stems are stored, so a change to how they are made needs a migration that indexes memories afresh.
type Lexicon struct {
	tongue *tongue
	known  map[string]world.Stem // 0 for a word that says nothing
}

// NewLexicon returns the lexicon of a pack's language. One that has no stemmer matches whole words.
func NewLexicon(language string) *Lexicon {
	return &Lexicon{tongueOf(language), map[string]world.Stem{}}
}

// Stems returns those of a text's telling words, each once, in the order that they come.
func (l *Lexicon) Stems(text string) []world.Stem {
	stems := make([]world.Stem, 0, 12)
	add := func(stem world.Stem) {
		if stem != 0 && !slices.Contains(stems, stem) {
			stems = append(stems, stem)
		}
	}
	if strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		text = withoutUnspaced(norm.NFKC.String(text), add)
	}
	for _, word := range world.Words(text) {
		add(l.stem(word))
	}
	return stems
}

func (l *Lexicon) stem(word string) world.Stem {
	stem, known := l.known[word]
	if known {
		return stem
	}
	if bare := l.tongue.bare(word); bare != "" {
		env := snowballstem.NewEnv(bare)
		l.tongue.stem(env)
		stem = hash(strings.Join(world.Terms(env.Current()), ""))
	}
	if len(l.known) >= wordsKept {
		clear(l.known)
	}
	l.known[strings.Clone(word)] = stem
	return stem
}

// withoutUnspaced blanks out whatever is in a script that does not part its words. Of that, each two
// letters in a row count as a word, and so does each ideograph or Korean syllable.
func withoutUnspaced(text string, add func(world.Stem)) string {
	var last rune
	return strings.Map(func(r rune) rune {
		if !world.Unspaced(r) {
			last = 0
			return r
		}
		if last != 0 {
			add(hash(string([]rune{last, r})))
		}
		if last = r; unicode.In(r, unicode.Han, unicode.Hangul) {
			add(hash(string(r)))
		}
		return ' '
	}, text)
}

func hash(text string) world.Stem {
	h := fnv.New32a()
	_, _ = h.Write([]byte(text))
	return world.Stem(h.Sum32())
}
