package prompt

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"grokbox/world"
)

// sentenceEnds are the marks after which somebody else could begin to speak.
const sentenceEnds = ".!?…。！？\"”»」)—–\n"

var (
	// afterName is what makes a name a speaker's tag, as in a play: "Bolt:", "Bolt (nodding):".
	afterName = lazily(`\]?(?: ?\([^()]*\))? ?[:：] *`, `「`)
	// narration is speech as a novel has it: "Six doors," said Bolt. The group is who said it.
	narration = lazily(`^["“][^"”]+["”],? (?:\p{Ll}+ )?(\p{Lu}.*)`)
)

// tag is a speaker's name before a speech, and where it stands in a text.
type tag struct {
	name       string
	start, end int
}

// spoken returns the part of text that who says, which ends where another speech begins.
func (rd reader) spoken(who world.Key, text string) string {
	if told := narration().FindStringSubmatch(text); told != nil && strings.HasPrefix(told[1], rd.cue.NameOf(who)) {
		return ""
	}
	tags := rd.tags(text)
	if isRollCall(text, tags) {
		return text
	}
	start := 0
	for _, t := range tags {
		if t.start > 0 || rd.called(t.name) != who {
			return strings.TrimRight(text[start:max(start, t.start)], " \n—–")
		}
		start = t.end
	}
	return text[start:]
}

// isRollCall reports whether the tags head a list, and no speeches: "Root: late. Glitch: later."
func isRollCall(text string, tags []tag) bool {
	return len(tags) > 1 && !strings.ContainsAny(text, "?\n") && !slices.ContainsFunc(tags, func(t tag) bool {
		first, _ := utf8.DecodeRuneInString(text[t.end:])
		return !unicode.IsLower(first)
	})
}

// tags finds the speakers' tags that begin a sentence. In "I told Bolt: no" there is none.
func (rd reader) tags(text string) []tag {
	var tags []tag
	end := 0 // of the last tag
	for _, mark := range afterName().FindAllStringIndex(text, -1) {
		name, start := rd.nameAtEnd(text[:mark[0]])
		before := strings.TrimRight(text[:start], " [-")
		if last, _ := utf8.DecodeLastRuneInString(before); name != "" && (len(before) <= end || strings.ContainsRune(sentenceEnds, last)) {
			end = len(strings.TrimSuffix(text[:mark[1]], "「")) // which belongs to the speech
			tags = append(tags, tag{name, len(before), end})
		}
	}
	return tags
}

// nameAtEnd returns the name of whoever text ends by naming, and where in text that begins.
func (rd reader) nameAtEnd(text string) (name string, start int) {
	for _, name := range rd.names {
		if start := len(text) - len(name); start >= 0 && strings.EqualFold(text[start:], name) {
			return name, start
		}
	}
	start = len(strings.TrimRightFunc(text, func(r rune) bool { return isWordy(r) || r == '-' }))
	if last := text[start:]; rd.called(last) != world.Nobody || strings.EqualFold(last, "user") || strings.EqualFold(last, "assistant") {
		return last, start
	}
	return "", start
}
