package decency

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/xurls/v2"
)

// familiar are the endings that make an address of words, however they are spaced.
// Most others are words themselves: a dot in the sky is no link to India.
const familiar = `(?:com|org|net|io|gg|ly|xyz|info|biz|tv|ru|fr|jp|uk|onion|example)`

type linkPatterns struct {
	dot      *regexp.Regexp // a dot in disguise
	spelled  *regexp.Regexp // a link that no program would follow, but a person could
	innocent *regexp.Regexp // what only looks like one
	runOn    *regexp.Regexp // two sentences, or a title and a name, that lack a space
}

var links = sync.OnceValue(func() linkPatterns {
	return linkPatterns{
		dot: anyOf(` ?[(\[<] ?(?:\.|dot|point) ?[)\]>] ?`, `\b[。·]\b`),
		spelled: anyOf(
			`: ?/ ?/`, `\bwww ?(?:\.|dot)`, `\w\.[a-z]{2,}/\w`, `\w\.`+familiar+`\b`,
			`\w[-_ ](?:dot|d0t|\.)[-_ ]`+familiar+`\b`,
			`\w (?:dot|\.) [a-z]{2,} ?(?:/|slash\b)`,
			`\w[.,]? (?:com|gg|io|ly|org) ?(?:/ ?|slash )\w`,
			`(?-i:\w\. (?:com|org|gg|io|xyz)\b|\w \.`+familiar+`\b)`,
			`\w (?:point|punto|punkt) (?:com|org|fr)(?:\PL|$)`, `ドットコム`,
			`\| ?(?:sudo )?(?:ba|z)?sh\b`, // a command to paste
		),
		innocent: anyOf(`\b(?:the|a|polka) dot[- ](?:com|net)\b`),
		runOn:    regexp.MustCompile(`^\pL+\.\p{Lu}\p{Ll}+$`),
	}
})

func hasLink(text string) bool {
	p := links()
	text = p.innocent.ReplaceAllString(p.dot.ReplaceAllString(text, "."), "")
	return p.spelled.MatchString(text) || slices.ContainsFunc(strings.Fields(text), func(word string) bool {
		return strings.ContainsAny(strings.TrimRight(word, ".:"), ".:") && // which spares most words the search
			slices.ContainsFunc(xurls.Relaxed().FindAllString(word, -1), func(link string) bool { return !p.runOn.MatchString(link) })
	})
}

// anyOf matches any of the patterns, in either case.
func anyOf(patterns ...string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)` + strings.Join(patterns, "|"))
}
