package providertest

import (
	"encoding/json"
	"fmt"
)

// Line begins every line that the server makes up, so that a test can spot it.
const Line = "The well has been counted"

// fill makes up the reply to call n: a thought and a line, which is the least
// that any cue accepts.
func fill(_ json.RawMessage, n int) string {
	return fmt.Sprintf(`{"thought":"Somebody should keep count.","say":"%s %d times."}`, Line, n+2)
}
