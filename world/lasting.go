package world

import (
	"slices"
	"strings"
	"unicode"
)

// LastingKept is how many lasting memories a mind has beside its stream.
const LastingKept = 12

// Legend is what telling has done to a lasting memory. The memory's own fields have it as it is told
// now. Those who were there together hold memories with the same Tick, each worn in its own way.
type Legend struct {
	Was     string `json:"was,omitempty"` // its text when it happened, once that differs
	Worth   int    `json:"worth"`         // before any telling
	Told    int    `json:"told,omitempty"`
	Aired   Tick   `json:"aired,omitempty"`   // when it last was
	Hearers Group  `json:"hearers,omitempty"` // a few who have heard it as it now is
}

// Reworded returns a memory's text with one detail in place of another, and whether it had that one.
func Reworded(text, detail, instead string) (string, bool) {
	if rest, opens := strings.CutPrefix(text, WithFirst(detail, unicode.ToUpper)); opens {
		return WithFirst(instead, unicode.ToUpper) + rest, true
	}
	return strings.Replace(text, detail, instead, 1), strings.Contains(text, detail)
}

// LastingFrom returns the mind's lasting memory of a moment.
func (m *Mind) LastingFrom(then Tick) (Memory, bool) {
	return Find(m.Lasting, func(memory Memory) bool { return memory.Tick == then })
}

// Held returns the lasting memories that have left the stream, and then the stream.
func (m *Mind) Held() []Memory {
	return append(Only(m.Lasting, func(lasting Memory) bool {
		return !slices.ContainsFunc(m.Memories, func(fresh Memory) bool { return fresh.ID == lasting.ID })
	}), m.Memories...)
}

// Manner is a way that experience can leave somebody.
type Manner string

// The manners, in opposite pairs.
const (
	Trusting Manner = "trusting"
	Guarded  Manner = "guarded"
	Devout   Manner = "devout"
	Doubting Manner = "doubting"
	Hopeful  Manner = "hopeful"
	Gloomy   Manner = "gloomy"
	Restless Manner = "restless"
	Settled  Manner = "settled"
)

// Manners lists each beside its opposite.
var Manners = []Manner{Trusting, Guarded, Devout, Doubting, Hopeful, Gloomy, Restless, Settled}

// Trait is a manner that somebody has grown into, and what they believe of themselves for it.
type Trait struct {
	Manner  Manner   `json:"manner"`
	Since   Tick     `json:"since"`
	Belief  string   `json:"belief,omitempty"` // a reflection of theirs
	Formed  Tick     `json:"formed,omitempty"`
	RestsOn []string `json:"rests_on,omitempty"`
}

// Grown reports whether some traits have a manner.
func Grown(traits []Trait, manner Manner) bool {
	return slices.ContainsFunc(traits, func(t Trait) bool { return t.Manner == manner })
}

// CustomsKept is how many customs a town has. Another takes the place of the oldest.
const CustomsKept = 3

// Custom is what is left of a long ritual: something that is still done at its place.
type Custom struct {
	Deed    string `json:"deed"` // "leave a pebble"
	Place   Place  `json:"place"`
	Words   string `json:"words"` // of the rumor that it began with
	Since   Tick   `json:"since"`
	Keepers Group  `json:"keepers"`
}
