package prompt

import (
	"slices"
	"strings"
	"unicode"

	"grokbox/world"
)

// A short line, such as "Good night." or "Six doors?", may well be said twice.
const (
	shortWords = 2
	shortBytes = 15 // for scripts without spaces: five kana
)

// echoes reports whether line repeats what has been said: in the cue's talk, by its bot lately,
// or in earlier, the lines before it in a scene. Left alone, a weak model has a whole town saying one thing.
func (rd reader) echoes(line string, earlier []world.SceneLine) bool {
	cue := rd.cue
	said := slices.Clone(cue.Recent)
	for _, heard := range cue.Heard {
		if heard.Who != cue.Who || !slices.Contains(cue.Recent, heard.Text) {
			said = append(said, heard.Text)
		}
	}
	for _, l := range earlier {
		said = append(said, l.Turn.Say)
	}
	switch cue.Kind {
	case world.CueReflect:
		said = []string{cue.Reflection}
	case world.CueInterview: // two questions may have one answer
		said = []string{cue.Question}
	}
	gist := rd.gist(line)
	times := len(slices.DeleteFunc(said, func(text string) bool { return rd.gist(text) != gist }))
	switch {
	case gist == "":
		return false
	case len(gist) <= shortBytes && strings.Count(gist, " ") < shortWords:
		return times > 1
	}
	return times > 0 || cue.Kind != world.CueInterview && cue.Kind != world.CueReflect && slices.Contains(cue.Shapes, world.Fingerprint(line))
}

// gist returns the words of a line, without its case, its punctuation or the name of whom it is said to.
func (rd reader) gist(line string) string {
	for _, name := range rd.names {
		line = strings.TrimSuffix(strings.TrimRight(strings.TrimPrefix(line, name+","), sentenceEnds), ", "+name)
	}
	return strings.Join(strings.FieldsFunc(strings.ToLower(line), func(r rune) bool { return unicode.IsPunct(r) || r == ' ' }), " ")
}
