package prompt

import (
	"encoding/json"
	"reflect"
	"strconv"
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

// scan finds the JSON objects in text that wanted accepts, wherever they stand: in a code fence,
// after a preamble, or wrapped in another. Of an object that is broken or cut short, it keeps
// the values that are whole. An object said twice running counts once.
func scan(text string, wanted func(reply) bool) []reply {
	const tries = 64 // a copy of the longest schema takes a dozen
	var found []reply
	text = mendSlips(text[:min(len(text), maxReply)])
	for range tries {
		start := strings.IndexByte(text, '{')
		if start < 0 {
			break
		}
		p := parser{json.NewDecoder(strings.NewReader(text[start:])), text[start:]}
		p.UseNumber()
		_, _ = p.Token() // the brace
		r := p.object()
		if !wanted(r) {
			text = text[start+1:]
			continue
		}
		if text = p.rest(); len(found) == 0 || !reflect.DeepEqual(r, found[len(found)-1]) {
			found = append(found, r)
		}
	}
	return found
}

// mendSlips forgives the commonest: a raw line break or tab in a string, \' and +1.
var mendSlips = strings.NewReplacer("\n", " ", "\r", " ", "\t", " ", `\\`, `\\`, `\'`, `'`, `":+`, `":`, `": +`, `":`).Replace

// parser decodes text, and can look at what is still to come.
type parser struct {
	*json.Decoder
	text string
}

func (p parser) rest() string { return p.text[p.InputOffset():] }

// object reads up to and including the closing brace, or as far as it can. A second "who"
// begins another's turn.
func (p parser) object() reply {
	r := reply{values: map[string][]string{}}
	for {
		token, err := p.Token()
		key, isKey := token.(string)
		if key = strings.ToLower(key); err != nil || !isKey || key == "who" && r.has(key) || !p.value(&r, key) {
			return r
		}
	}
}

// afterValue is what follows a value that is whole: the next key, the object's end or the text's.
// Anything else follows a quote that was meant to stand inside the string.
var afterValue = lazily("^ *(?:,? *\"\\w+\" *:|,? *}|(?:, *(?:\"\\w*\"?)?)?[ `]*$)")

// value reads one value into r, flattening lists, and reports whether it was whole.
// An object is no value, for that is how a copy of the schema describes a field.
func (p parser) value(r *reply, key string) bool {
	values, usable := []string{}, true
	speech := key == "say" || key == "thought" || key == "words"
	for depth := 0; ; {
		token, err := p.Token()
		if err != nil {
			return false
		}
		switch token := token.(type) {
		case string:
			values = append(values, token)
		case json.Number:
			values, usable = append(values, token.String()), !speech
		case bool:
			values, usable = append(values, strconv.FormatBool(token)), !speech
		case json.Delim:
			switch token {
			case '[':
				depth++
			case ']':
				depth--
			case '{':
				usable = depth > 0 && !speech
				if inner := p.object(); key == "lines" && depth > 0 {
					r.lines = append(r.lines, inner)
				}
			}
		}
		if depth > 0 {
			continue
		}
		text, _ := token.(string)
		if !afterValue().MatchString(p.rest()) || strings.HasSuffix(text, " ") && p.rest() == "" { // cut off as a quotation opened
			return false
		}
		if usable {
			r.values[key] = values
		}
		return true
	}
}
