package importer

import (
	"slices"
	"strings"
	"unicode"

	"grokbox/world"
)

// rewording is a pattern and what takes its place.
type rewording struct {
	from pattern
	to   string
}

func reword(from, to string) rewording { return rewording{lazily(from), to} }

func apply(rules []rewording, text string) string {
	for _, rule := range rules {
		text = rule.from().ReplaceAllString(text, rule.to)
	}
	return world.WithFirst(text, unicode.ToUpper)
}

// Generative Agents whispers to "you". A memory here is in its owner's own words, and may be said aloud.
var youToI = []rewording{
	reword(`(?i)\b(to|with|for|of|about|at|from|on|by|than|likes|loves|knows|helps|helped|told|gave|asked|makes|made) you\b([^'’]|$)`, "$1 me$2"),
	reword(`(?i)\bme two\b`, "us"),
	reword(`(?i)\byou two\b`, "we"),
	reword(`\b[Yy]ou and (your \pL+,? )?(\p{Lu}\pL+(?: \p{Lu}\pL+)*),? `, "$1$2 and I "),
	reword(`(?i)\byou are\b`, "I am"), reword(`(?i)\byou were\b`, "I was"), reword(`(?i)\byou['’]re\b`, "I'm"),
	reword(`(?i)\byourself\b`, "myself"), reword(`(?i)\byours\b`, "mine"), reword(`(?i)\byour\b`, "my"),
	reword(`(?i)\byou$`, "me"), reword(`(?i)\byou\b`, "I"),
}

func firstPerson(whisper string) string { return apply(youToI, whisper) }

var (
	itToI = []rewording{reword(`\b(and|but) is\b`, "$1 am"), reword(`\bs?he is\b`, "I am"), reword(`\b(?:his|her) (\pL)`, "my $1")}
	// pastMending would leave a verb or a pronoun wrong.
	pastMending = lazily(`\b(s?he|him|(him|her)self|and \pL+s (to|a|the))\b`)
)

// ownWords turns "Ada is planning her trip" into "I am planning my trip", and leaves what is less simple as it is.
func ownWords(sentence, name string) string {
	if slices.Contains(world.Words(sentence), "you") {
		return firstPerson(sentence)
	}
	first, _, _ := strings.Cut(name, " ")
	for _, subject := range []string{name + " is ", first + " is ", "She is ", "He is "} {
		if rest, found := strings.CutPrefix(sentence, subject); found {
			if own := apply(itToI, "I am "+rest); !pastMending().MatchString(own) {
				return own
			}
		}
	}
	return sentence
}
