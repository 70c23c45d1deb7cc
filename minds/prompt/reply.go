package prompt

import (
	"encoding/json"
	"strings"
)

// maxReply bounds the text that is searched for a turn, at many times the output ceiling.
const maxReply = 16 << 10

// reply is a model's JSON, read leniently: every value is kept as text, under its key in
// lower case. The items of a list are the key's values in order.
type reply struct {
	values map[string][]string
	lines  []reply // a scene's
}

func (r reply) has(key string) bool { _, ok := r.values[key]; return ok }

func (r reply) text(key string) string { return strings.Join(r.values[key], " ") }

// scan finds the first JSON object in text that wanted accepts, wherever it stands: in a
// code fence, after a preamble, or wrapped in another. Of an object that was cut short, it
// keeps the values that are whole.
func scan(text string, wanted func(reply) bool) (reply, bool) {
	const tries = 8
	text = text[:min(len(text), maxReply)]
	for range tries {
		start := strings.IndexByte(text, '{')
		if start < 0 {
			break
		}
		decoder := json.NewDecoder(strings.NewReader(escapeBreaks(text[start:])))
		decoder.UseNumber()
		_, _ = decoder.Token() // the brace
		if r := readObject(decoder); wanted(r) {
			return r, true
		}
		text = text[start+1:]
	}
	return reply{}, false
}

// escapeBreaks forgives the commonest slip, a raw line break or tab inside a string.
var escapeBreaks = strings.NewReplacer("\n", " ", "\r", " ", "\t", " ").Replace

// readObject reads up to and including the closing brace, or as far as it can.
func readObject(decoder *json.Decoder) reply {
	r := reply{values: map[string][]string{}}
	for {
		token, err := decoder.Token()
		key, isKey := token.(string)
		if err != nil || !isKey || !r.readValue(decoder, strings.ToLower(key)) {
			return r
		}
	}
}

// readValue reads one value, flattening lists, and reports whether it was whole.
func (r *reply) readValue(decoder *json.Decoder, key string) bool {
	values := []string{}
	for depth := 0; ; {
		token, err := decoder.Token()
		if err != nil {
			return false
		}
		switch token := token.(type) {
		case string:
			values = append(values, token)
		case json.Number:
			if key != "say" && key != "thought" { // a bare number is nobody's speech
				values = append(values, token.String())
			}
		case bool:
			if key == "passes" && token {
				values = append(values, "true")
			}
		case json.Delim:
			switch token {
			case '[':
				depth++
			case ']':
				depth--
			case '{':
				if inner := readObject(decoder); key == "lines" {
					r.lines = append(r.lines, inner)
				}
			}
		}
		if depth == 0 {
			r.values[key] = values
			return true
		}
	}
}
