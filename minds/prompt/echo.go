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

// echoRun is how many words in a row make an echo of a line that is otherwise changed.
const echoRun = 8

// echoLasts is how many of the town's lines must pass before somebody may say one of their own again.
const echoLasts = 1200

// echoes reports whether line repeats what has been said: in the cue's talk, by its person lately,
// or in earlier, the lines before it in a scene. Left alone, a weak model has a whole town saying one thing.
func (rd reader) echoes(line string, earlier []world.SceneLine) bool {
	cue := rd.cue
	said, older := slices.Clone(cue.Recent), cue.Shapes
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
		said, older = []string{cue.Reflection}, world.Shapes{}
	case world.CueInterview: // two questions may have one answer
		said, older = []string{cue.Question}, world.Shapes{}
	}
	gist, times := rd.gist(line), 0
	own := strings.Fields(gist)
	if subject := rd.gist(cue.Subject.Words); subject != "" { // a rumor or a rule is meant to be passed on
		own = strings.Fields(strings.ReplaceAll(gist, subject, ""))
	}
	for _, text := range said {
		if text = rd.gist(text); text == gist || sharesRun(own, text, echoRun) {
			times++
		}
	}
	switch {
	case gist == "":
		return false
	case len(gist) <= shortBytes && strings.Count(gist, " ") < shortWords:
		return times > 1
	}
	return times > 0 || older.Ago(world.OwnShape(cue.Who, line)) < echoLasts
}

// gist returns the words of a line, without its case, its punctuation or the name of whom it is said to.
func (rd reader) gist(line string) string {
	for _, name := range rd.names {
		line = strings.TrimSuffix(strings.TrimRight(strings.TrimPrefix(line, name+","), sentenceEnds), ", "+name)
	}
	return strings.Join(strings.FieldsFunc(strings.ToLower(line), func(r rune) bool { return unicode.IsPunct(r) || r == ' ' }), " ")
}
