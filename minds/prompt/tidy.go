package prompt

import (
	"html"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"grokbox/world"
)

// lazily compiles any of the patterns when it is first needed, which an offline town never does.
func lazily(patterns ...string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(strings.Join(patterns, "|")) })
}

// gesture is how a stage direction begins, and a stressed word seldom does: "sighs", "Looks up".
const gesture = `(?:[\p{Ll}\p{Lo}]|\p{Lu}\p{Ll}{2,}(?:s|ing|ly)\b)`

var (
	// escape is a character written for HTML, or for JSON a second time.
	escape = lazily(`&(?:amp;)*#?\w+;`, `\\(?:u[[:xdigit:]]{4}|["n])`)
	// trimmings stand around speech without spoiling it: cited labels, reasoning and the tokens of a chat template.
	trimmings = lazily(`(?s)\s*[(\[][MRPN]\d{1,2}(?:, ?[MRPN]\d{1,2})*[)\]]`, `\s*\[\d{1,2}(?:, ?\d{1,2})*\]`, `<think>.*?(?:</think>|$)`, `<\|.*`, `</s>.*`, `<end_of_turn>.*`)
	// direction stands between sentences. The groups are what comes before and after it.
	direction = lazily(
		`(^|[.!?…。:]\s*)\*`+gesture+`[^*]*\*(\s*$|\s*[^\s\p{Ll}.,!?*])`,
		`^[(\[（]`+gesture+`[^)\]）]*[)\]）](\s*$|\s*[^\s\p{Ll}.,!?])`)
	// emphasis is Markdown's.
	emphasis = lazily("[*`]", `~~`, `\b_+`, `_+\b`, `^(?:#+|>|-) `)
)

// tidy returns text without its escapes, markup and stage directions. It keeps line breaks.
func tidy(text string) string {
	var lines []string
	for line := range strings.Lines(trimmings().ReplaceAllString(escape().ReplaceAllStringFunc(text, unescape), "")) {
		line = direction().ReplaceAllString(world.Clean(line), "$1$2$3")
		lines = append(lines, world.Clean(emphasis().ReplaceAllString(line, "")))
	}
	return unquote(strings.TrimSpace(strings.Join(lines, "\n")))
}

func unescape(escaped string) string {
	if plain, err := strconv.Unquote(`"` + escaped + `"`); err == nil && escaped[0] == '\\' {
		return plain
	}
	for strings.HasPrefix(escaped, "&amp;") && escaped != "&amp;" {
		escaped = "&" + escaped[len("&amp;"):]
	}
	return html.UnescapeString(escaped)
}

// unquote removes quotation marks that stand around the whole of text.
func unquote(text string) string {
	const quotes = `"“”„«»「」`
	inner := strings.Trim(text, quotes)
	if strings.ContainsAny(inner, quotes) || strings.TrimLeft(text, quotes) == text || strings.TrimRight(text, quotes) == text {
		return text
	}
	return strings.TrimSpace(inner)
}

// clip also marks the cut in a text that a service has stopped, in mid-sentence, at the schema's limit.
func clip(text string, limit int) string {
	if last, _ := utf8.DecodeLastRuneInString(text); utf8.RuneCountInString(text) == limit && !strings.ContainsRune(sentenceEnds, last) {
		text += "……"
	}
	return world.Clip(text, limit)
}
