package prompt

import (
	"regexp"
	"strings"
	"unicode"

	"grokbox/world"
)

var (
	// trimmings stand around speech without spoiling it: stage directions, cited labels,
	// reasoning and the tokens of a chat template.
	trimmings = regexp.MustCompile(`(?s)^\s*\*[^*]+\*\s+|^\s*\([a-z ]+\)\s+|\s*[(\[][MRPN]\d{1,2}(, ?[MRPN]\d{1,2})*[)\]]|<think>.*?(</think>|$)|<\|.*|</s>.*`)
	// emphasis is Markdown's.
	emphasis = strings.NewReplacer("*", "", "`", "")

	// foreign matches what no inhabitant would say. Wondering aloud about being a machine is not in it.
	foreign = regexp.MustCompile(`(?i)` + strings.Join([]string{
		// The makers of models, and their products.
		`\b(x\.?ai|grok\w*|open ?ai|chat ?gpt|gpt-?\d\w*|anthropic|claude|hugging ?face|smol ?lm\w*|qwen|deepseek|mistral ai|gemini|meta ai|alibaba|google|microsoft|elon musk)\b`,
		// An assistant, introducing itself or declining.
		`(^|[.!?,:;] )(as|i am|i['’]m) (just |only |merely )?an? (\w+ )?(ai|artificial intelligence|language model|llm|assistant|chatbot)\b`,
		`\b(how (can|may) i (help|assist)|(cannot|can['’]t|unable to) (assist|comply|fulfill?|help with (that|this))|my (training data|guidelines|knowledge cutoff))\b`,
		// A model, talking about its task.
		`\b(the user (wants|asks|asked|is asking|said|says)|system prompt|json|role-?play\w*|(stay|staying|break|breaking) (in )?character)\b`,
		// The request's own headings, notes and directions.
		`\b(here with you|you last concluded|it begins as):|\byou said these lately\b|^(reply|open the talk,) to (spark|bolt|root|glitch)\b|\d:\d\d, (daylight|dark),`,
		`\bunder \d+ words\b|\(stranger\)|; (half believed|believed|doubted)[,)]|^so far:|\byou: (for|against|unsure)\b`,
		// Scraps of the format, markup and links.
		`(?-i:\b[MRPN]\d\b)|[{}]|"\s*:|</?[a-z]+>|https?:|www\.`,
	}, "|"))

	// anotherVoice is a second speaker's line, run on after the first.
	anotherVoice = regexp.MustCompile(`(?is)(\n\s*(spark|bolt|root|glitch|user|assistant):|\b(spark|bolt|root|glitch): *["“]).*`)
)

// own returns text as who's own words, cleaned and at most limit long. It returns "" and
// false for text that is something else.
func own(who world.Bot, text string, limit int) (string, bool) {
	text = strings.TrimSpace(text)
	if name, rest, found := strings.Cut(text, ":"); found && strings.EqualFold(name, who.Name()) {
		text = rest
	}
	text = world.Clean(anotherVoice.ReplaceAllString(text, ""))
	text = unquote(world.Clean(emphasis.Replace(trimmings.ReplaceAllString(text, ""))))
	if foreign.MatchString(text) || parrots(text) {
		return "", false
	}
	if !strings.ContainsFunc(text, unicode.IsLetter) && !strings.ContainsFunc(text, unicode.IsDigit) {
		return "", true // "..." is silence
	}
	return world.Clip(text, limit), true
}

func unquote(text string) string {
	const quotes = `"“”`
	inner := strings.Trim(text, quotes)
	if strings.ContainsAny(inner, quotes) || strings.TrimLeft(text, quotes) == text || strings.TrimRight(text, quotes) == text {
		return text
	}
	return strings.TrimSpace(inner)
}

// parrotRun is how many words in a row mark a text as copied from the instructions,
// as small models do. No inhabitant's own line comes that close by chance.
const parrotRun = 6

func parrots(text string) bool {
	words := keys(text)
	for i := range max(len(words)-parrotRun+1, 0) {
		if strings.Contains(instructionWords, strings.Join(words[i:i+parrotRun], " ")) {
			return true
		}
	}
	return false
}

// instructionWords leaves out the stories, which a bot may well retell.
var instructionWords = func() string {
	all := keys(common.Manner + " " + common.Plainly)
	for _, bot := range world.Bots {
		all = append(all, keys(contracts.Of(bot).Voice)...)
	}
	for kind := range tasks.Task {
		all = append(all, keys(instructions(kind, world.Spark))...)
	}
	return strings.Join(all, " ")
}()
