package world

// The most memories that one [FileQuery] asks for, and the most characters of a text that is put to a mind.
const (
	MaxFileQuery = 200
	MaxAsked     = 400
)

// FileQuery asks for the memories on somebody's file that best match a text or, with none, for the newest.
type FileQuery struct {
	Who   Key    `json:"who"`
	Text  string `json:"text,omitempty"`
	Limit int    `json:"limit"` // 1 to MaxFileQuery

	Readers Group `json:"-"` // everyone else who will see the result
	UpTo    ID    `json:"-"` // the last event that counts, or 0 for all
}

// Filed answers a [FileQuery].
type Filed struct {
	Matches []Match      `json:"matches,omitempty"` // the best first
	Size    int          `json:"size"`              // how many memories the file has
	Holding map[Stem]int `json:"holding,omitempty"` // and about how many of them have each of the text's stems
}

// Stem is the hash of what is left of a word without its endings.
type Stem uint32

// Match is a memory and how well it answers some words: 0 for not at all, and about 1 for each word
// that no other memory has.
type Match struct {
	Memory
	Relevance float64 `json:"relevance"`
}
