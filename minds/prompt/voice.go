package prompt

import (
	"slices"
	"strings"
	"unicode"

	"grokbox/world"
)

var (
	// foreign matches what no inhabitant would say. Wondering aloud about being a machine is not in it.
	foreign = lazily(
		// An assistant, introducing itself or declining. An AI teacher or a shop assistant is neither.
		`(?i)(^|[.!?,:;] )(as|i am|i['’]m) (just |only |merely )?an? (\w+ )?((ai|artificial intelligence)( ?[,.!;]|$| (i|and|so|model|system|\w+ed)\b)|(language model|llm|chatbot|(ai|virtual|digital|helpful) assistant)\b)`,
		`\b((i am|i['’]m) gemini|(i am|i['’]m|i was)[^.!?]{0,40} (made|built|created|developed|trained) by (google|microsoft|meta|alibaba|mistral))\b`,
		`\b(how (can|may) i (assist|help you today)|(cannot|can['’]t|unable to) (assist|comply|fulfill?|help with (that|this))|my (training data|guidelines|knowledge cutoff))\b`,
		`\ben tant qu(['’]ia\b|e modèle de langage)|(ai|言語モデル)(アシスタント)?として、|私は(大規模)?言語モデル`,
		// A model, talking about its task.
		`\b(the user (wants|asks|asked|is asking|said|says)|(stay|staying|break|breaking) (in )?character)\b`,
		// The request's own headings, notes and directions.
		`\b(here with you|you last concluded|it begins as):|\byou said lately:|^(reply|open the talk,) to (?-i:\p{Lu})|\bday \d+, \d\d:\d\d, (dark|in|at|on|by)\b`,
		`\bunder \d+ words\b|\(stranger\)|; (half believed|believed|doubted)[,)]|^so far:|\byou: (for|against|unsure)\b`,
		// Scraps of the format, and markup.
		`(?-i:\b[MRPN]\d\b|^string$)|[{}]|"\s*:|</?[a-z]+/?>|^<.*>$`,
	)
	// jargon is foreign too, but for the words that are the town's own.
	jargon = lazily(
		`(?i)\b(x\.?ai|grok\w*|open ?ai|chat ?gpt|gpt-?\d\w*|anthropic|claude|hugging ?face|smol ?lm\w*|qwen|deepseek|mistral ai|meta ai|elon musk)\b`,
		`\b(system prompt|json|role-?play\w*)\b`,
	)
	// nothing is how a model writes that a field is empty.
	nothing = lazily(`^(none|null|(?i:n/a|[(\[*]+(silence|silent|says nothing)\.?[)\]*]+)|[^\pL\pN]*)$`)
)

// own returns text as who's own words, cleaned and at most limit long. It returns "" and
// false for text that is something else.
func (rd reader) own(who world.Key, text string, limit int) (string, bool) {
	if nothing().MatchString(world.Clean(text)) { // "..." is silence
		return "", true
	}
	text = unquote(world.Clean(rd.spoken(who, tidy(text))))
	strange := slices.ContainsFunc(jargon().FindAllString(text, -1), func(term string) bool { return !rd.filter.Allows(term) })
	if strange || foreign().MatchString(text) || rd.parrots(text) || !strings.ContainsFunc(text, isWordy) {
		return "", false
	}
	return clip(text, limit), true
}

func isWordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// parrotRun is how many words in a row mark a text as copied from the instructions,
// as small models do. No inhabitant's own line comes that close by chance.
const parrotRun = 6

func (t *Town) parrots(text string) bool {
	return sharesRun(world.Words(text), t.instructions(), parrotRun)
}

// sharesRun reports whether text holds any run of n of the words.
func sharesRun(words []string, text string, n int) bool {
	for i := range max(len(words)-n+1, 0) {
		if strings.Contains(text, strings.Join(words[i:i+n], " ")) {
			return true
		}
	}
	return false
}
