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
	"thought": upTo(thoughtRoom),
	"say":     upTo(world.MaxLine),
	"about":   upTo(world.MaxName),
	"words":   upTo(world.MaxWords),
	"move":    oneOf(world.Moves[:]),
	"stance":  oneOf([]string{stanceWords[world.For], stanceWords[world.Against], stanceWords[world.Unsure], "none"}),
	"feeling": `{"type":"integer"}`,
	"sources": `{"type":"array","items":{"type":"integer"},"maxItems":4}`,
	"do":      `{"type":"array","items":{"type":"string"},"maxItems":4}`,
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
