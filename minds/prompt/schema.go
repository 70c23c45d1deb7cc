package prompt

import (
	"encoding/json"
	"fmt"
	"strings"

	"grokbox/world"
)

// The schema is paid for on every call, so it gives little but types and leaves the rest
// to Read. Every field is required and no other allowed, as OpenAI's strict mode demands.
// It is written as text because order matters: the thought must come before the line.
var fieldTypes = map[string]string{
	"move":    oneOf(world.Moves[:]),
	"stance":  oneOf([]string{stanceWords[world.For], stanceWords[world.Against], stanceWords[world.Unsure]}),
	"feeling": `{"type":"integer"}`,
	"sources": `{"type":"array","items":{"type":"integer"}}`,
	"do":      `{"type":"array","items":{"type":"string"}}`,
	"passes":  `{"type":"boolean"}`,
}

func oneOf[T ~string](words []T) string {
	list, _ := json.Marshal(words) // strings always encode
	return fmt.Sprintf(`{"type":"string","enum":%s}`, list)
}

func schema(kind world.CueKind) json.RawMessage {
	turn := object(tasks.Task[kind].Fields...)
	if kind == world.CueScene {
		turn = closed(`"lines":{"type":"array","items":`+turn+`}`, "lines")
	}
	return json.RawMessage(turn)
}

func object(fields ...string) string {
	properties := make([]string, len(fields))
	for i, field := range fields {
		kind, typed := fieldTypes[field]
		if !typed {
			kind = `{"type":"string"}`
		}
		properties[i] = fmt.Sprintf("%q:%s", field, kind)
	}
	return closed(strings.Join(properties, ","), fields...)
}

func closed(properties string, required ...string) string {
	return fmt.Sprintf(`{"type":"object","properties":{%s},"required":["%s"],"additionalProperties":false}`,
		properties, strings.Join(required, `","`))
}
