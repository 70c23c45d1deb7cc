package provider

import (
	"regexp"
	"unicode/utf8"
)

// framing is the tokens that a chat template puts around two messages and the reply.
const framing = 14

// pieces splits text where byte-pair tokenizers do: words with their leading space,
// single digits, runs of punctuation and runs of space.
var pieces = regexp.MustCompile(` ?[A-Za-z]+|[0-9]| ?[!-/:-@\[-` + "`" + `{-~]+|\s+|.`)

// Tokens estimates how many tokens text takes. Each service has its own tokenizer;
// this follows a small vocabulary, which cuts text finer than the large ones do.
func Tokens(text string) int {
	n := 0
	for _, piece := range pieces.FindAllString(text, -1) {
		last := piece[len(piece)-1]
		switch lower := last | 0x20; {
		case last >= utf8.RuneSelf:
			n += len(piece)
		case lower >= 'a' && lower <= 'z':
			n += 1 + len(piece)/8
		default:
			n += (len(piece) + 2) / 3
		}
	}
	return n
}

// Tokens estimates the input tokens of r, schema included.
func (r Request) Tokens() int {
	return framing + Tokens(r.Prefix) + Tokens(string(r.Schema)) + Tokens(r.Prompt)
}
