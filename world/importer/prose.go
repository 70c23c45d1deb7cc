package importer

import (
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"grokbox/world"
)

// markup is what a model or a page would take for structure: a chat template's tokens, tags, pictures,
// emphasis and braces.
var markup = regexp.MustCompile("(?i)<\\|[^|<>]{0,40}\\|>|<<?/?[a-z][^<>]{0,200}>>?|\\[/?(inst|sys|system)\\]|!\\[[^\\]]*\\]\\([^)]*\\)|(^|\\s)#+\\s|[*`{}]+")

// plain returns text as one line of prose.
func plain(text string) string {
	if strings.ContainsAny(text, "<[#*`{}&") {
		// Cleaned first, so that nothing invisible hides a tag. A space takes each one's place, so that no new one forms.
		text = markup.ReplaceAllString(world.Clean(html.UnescapeString(text)), " ")
		text = beforeStop.ReplaceAllString(strings.NewReplacer("<|", " ", "|>", " ").Replace(text), "$1")
	}
	return world.Clean(text)
}

var (
	beforeStop  = regexp.MustCompile(` +([.,;:!?])`)
	sentenceEnd = regexp.MustCompile(`[.!?…]+["”’)]?\s|[。！？]+[」”]?`)
	shortened   = regexp.MustCompile(`\b(Mrs?|Ms|Dr|St|Prof|\p{Lu})\.\s$`)
)

// sentences splits plain text, and cuts any sentence that is too long for a memory at its words.
func sentences(text string) (all []string) {
	start := 0
	for _, end := range append(sentenceEnd.FindAllStringIndex(text, -1), []int{0, len(text)}) {
		if end[1] < len(text) && shortened.MatchString(text[max(start, end[1]-8):end[1]]) {
			continue
		}
		for rest := strings.TrimSpace(text[start:end[1]]); rest != ""; {
			piece := rest[:min(len(rest), utf8.UTFMax*(world.MaxLine+1))]
			if clipped := world.Clip(piece, world.MaxLine); clipped != piece {
				piece = strings.TrimSuffix(clipped, "…")
				if strings.HasPrefix(rest[len(piece):], ",") {
					piece += ","
				}
			}
			if rest = strings.TrimLeft(rest[max(len(piece), 1):], " ,;:"); len(world.Words(piece)) > 0 {
				all = append(all, piece)
			}
		}
		start = end[1]
	}
	return all
}

// fill joins as many sentences as fit in room characters.
func fill(all []string, room int) (text string, rest []string) {
	for i, sentence := range all {
		longer := strings.TrimSpace(text + " " + sentence)
		if i > 0 && utf8.RuneCountInString(longer) > room {
			return text, all[i:]
		}
		text = longer
	}
	return text, nil
}

// stopped ends text with a full stop if it has none.
func stopped(text string) string {
	text = strings.TrimRight(text, " ,;:")
	if last, _ := utf8.DecodeLastRuneInString(text); text == "" || strings.ContainsRune(`.!?…。！？」"”`, last) {
		return text
	}
	return text + "."
}

var (
	numberWords = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
	number      = `(\d{1,4}|` + strings.Join(numberWords, "|") + `)`
	// A stated age counts before one that is only mentioned, which may be a child's or a dog's.
	agePatterns = []*regexp.Regexp{
		regexp.MustCompile(`(?i)(?:\bage|âge|年齢|年龄)\W{0,3}[:=(：]\W{0,4}` + number + `\b`),
		regexp.MustCompile(`(?i)(?:^|[^\w,-])` + number + `(?:[ -]?(?:years?|yrs?)[ -](?:old|of age)|[ -]?y/?o\b| ans\b| años|[歳岁])`),
		regexp.MustCompile(`(?i)\baged? ` + number + `\b`),
	}
)

// ageIn returns the age that an account of somebody gives, or 0.
func ageIn(text string) int {
	for _, pattern := range agePatterns {
		if match := pattern.FindStringSubmatch(text); match != nil {
			age, _ := strconv.Atoi(match[1])
			return max(age, slices.Index(numberWords, strings.ToLower(match[1])), 1)
		}
	}
	return 0
}
