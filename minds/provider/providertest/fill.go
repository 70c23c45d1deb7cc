package providertest

import "fmt"

// Line begins every line that the server makes up, so that a test can spot it.
const Line = "The well has been counted"

// fill makes up the reply to call n. It has what any kind of cue or review needs.
func fill(n int) string {
	return fmt.Sprintf(`{"thought":"Somebody should keep count.","say":"%s %d times.",`+
		`"words":"the well is deeper on day %[2]d","sources":[1],"passes":true}`, Line, n+2)
}
