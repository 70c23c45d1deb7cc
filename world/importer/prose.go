package importer

import (
	"cmp"
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"grokbox/world"
)

// pattern is compiled when it is first used, so that a start which imports nothing pays nothing.
type pattern func() *regexp.Regexp

func lazily(expr string) pattern {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

// markup is what a model or a page would take for structure: a chat template's tokens, tags, pictures,
// emphasis and braces.
var markup = lazily("(?i)<\\|[^|<>]{0,40}\\|>|<<?/?[a-z][^<>]{0,200}>>?|\\[/?(inst|sys|system)\\]|!\\[[^\\]]*\\]\\([^)]*\\)|(^|\\s)#+\\s|[*`{}]+")

// plain returns text as one line of prose.
func plain(text string) string {
	if strings.ContainsAny(text, "<[#*`{}&") {
		// Cleaned first, so that nothing invisible hides a tag. A space takes each one's place, so that no new one forms.
		text = markup().ReplaceAllString(world.Clean(html.UnescapeString(text)), " ")
		text = beforeStop().ReplaceAllString(strings.NewReplacer("<|", " ", "|>", " ").Replace(text), "$1")
	}
	return world.Clean(text)
}

var (
	beforeStop  = lazily(` +([.,;:!?])`)
	sentenceEnd = lazily(`[.!?…]+["”’)]?\s|[。！？]+[」”]?`)
	shortened   = lazily(`\b(Mrs?|Ms|Dr|St|Prof|\p{Lu})\.\s$`)
)

// sentences splits plain text, and cuts any sentence that is too long for a memory at its words.
func sentences(text string) (all []string) {
	start := 0
	for _, end := range append(sentenceEnd().FindAllStringIndex(text, -1), []int{0, len(text)}) {
		if end[1] < len(text) && shortened().MatchString(text[max(start, end[1]-8):end[1]]) {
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
	statedAge   = lazily(`(?i)(?:\bage|âge|年齢|年龄)\W{0,3}[:=(：]\W{0,4}` + number + `\b`)
	// saidAge passes over "her 40-year-old father".
	saidAge = lazily(`(?i)(?:^|[.,:;("] ?|は|(?:\b(?:is|am|are|a)|['’][sm]) )(?:(?:only|just|about) )?(?:aged ` + number + `\b|` +
		number + `(?:[ -]?(?:years?|yrs?)[ -](?:old|of age)|[ -]?y/?o\b| ans\b|[歳岁]))`)
	anothers = lazily(`(?i)\b(with|has|had|keeps|owns|of|to|by|for) $`)
)

// ageIn returns the age that an account of somebody gives, or 0. Of several it takes the least, so that
// no child passes for an adult.
func ageIn(text string) (least int) {
	for _, pattern := range []*regexp.Regexp{statedAge(), saidAge()} {
		for _, at := range pattern.FindAllStringIndex(text, 20) {
			if anothers().MatchString(text[max(at[0]-10, 0):at[0]]) {
				continue
			}
			word := strings.ToLower(cmp.Or(pattern.FindStringSubmatch(text[at[0]:at[1]])[1:]...))
			age, _ := strconv.Atoi(word)
			age = max(age, slices.Index(numberWords, word), 1)
			least = min(cmp.Or(least, age), age)
		}
	}
	return least
}
