package prompt

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"grokbox/world"
)

// The schema is paid for on every call, so it gives little but types and leaves the rest
// to Read. Every field is required and no other allowed, as OpenAI's strict mode demands.
// It is written as text because order matters: the thought must come before the line.
var fieldTypes = map[string]string{
	"thought": upTo(thoughtRoom),
	"say":     upTo(world.MaxLine),
	"about":   upTo(world.MaxName),
	"words":   upTo(world.MaxWords),
	"stance":  oneOf([]string{stanceWords[world.For], stanceWords[world.Against], stanceWords[world.Unsure], "none"}),
	"feeling": `{"type":"integer"}`,
	"choice":  `{"type":"integer"}`,
	"sources": `{"type":"array","items":{"type":"integer"},"maxItems":4}`,
	"do":      upTo(world.MaxWords),
	"passes":  `{"type":"boolean"}`,
}

// thoughtRoom, in characters, is well over what is asked for. Without such bounds a small
// model thinks until the output ceiling and never speaks.
const thoughtRoom = 140

func upTo(characters int) string { return fmt.Sprintf(`{"type":"string","maxLength":%d}`, characters) }

func oneOf[T ~string](words []T) string {
	list, _ := json.Marshal(words) // strings always encode
	return fmt.Sprintf(`{"type":"string","enum":%s}`, list)
}

func (asked task) schema() string {
	properties := world.Mapped(asked.Fields, func(field string) string {
		kind := cmp.Or(fieldTypes[field], `{"type":"string"}`)
		if field == "move" {
			kind = oneOf(asked.moves())
		}
		return fmt.Sprintf("%q:%s", field, kind)
	})
	return closed(strings.Join(properties, ","), asked.Fields...)
}

func (asked task) moves() []world.Move {
	if asked.Moves == nil {
		return world.Moves[:]
	}
	return asked.Moves
}

// inLines is the schema of several turns in one reply.
func inLines(turn string) string { return closed(`"lines":{"type":"array","items":`+turn+`}`, "lines") }

func closed(properties string, required ...string) string {
	return fmt.Sprintf(`{"type":"object","properties":{%s},"required":["%s"],"additionalProperties":false}`,
		properties, strings.Join(required, `","`))
}
