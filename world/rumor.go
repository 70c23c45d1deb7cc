package world

import "slices"

// Rumor is one seed and the history of its telling. No mind sees it: each holds a [Belief].
type Rumor struct {
	ID       ID        `json:"id"`
	Theme    Tag       `json:"theme,omitempty"`
	Place    Place     `json:"place"`              // it pulls evening walks here
	Repeats  int       `json:"repeats,omitempty"`  // times that it has been said and meant
	Vigils   int       `json:"vigils,omitempty"`   // evenings on which believers met at its place
	Ritual   Tick      `json:"ritual,omitempty"`   // when it became one
	Abides   bool      `json:"abides,omitempty"`   // the ritual has taken root, and is kept weekly
	Ended    Tick      `json:"ended,omitempty"`    // when the last mind let go of it
	Carried  int       `json:"carried,omitempty"`  // until the town has lived so many nights, somebody dormant may hold it
	Unlisted int       `json:"unlisted,omitempty"` // people whom it reached once Tellings was full
	Planted  bool      `json:"planted,omitempty"`  // a researcher began it
	Due      Tick      `json:"due,omitempty"`      // as in a Plant
	Tellings []Telling `json:"tellings,omitempty"` // a tree; the first is the seed
}

// Alive reports whether anyone still holds the rumor.
func (r *Rumor) Alive() bool { return r.Ended == 0 }

// Reach counts everyone who has ever held the rumor.
func (r *Rumor) Reach() int { return len(r.Reached()) + r.Unlisted }

// Reached returns those of them whom its tellings list.
func (r *Rumor) Reached() Group {
	var reached Group
	for _, telling := range r.Tellings {
		reached = reached.With(telling.To)
	}
	return reached
}

// HasReached reports whether somebody has ever held the rumor.
func (r *Rumor) HasReached(p *Person) bool {
	return slices.Contains(p.Mind.Heard, r.ID) || slices.ContainsFunc(r.Tellings, func(t Telling) bool { return t.To == p.Key })
}

// Words returns the rumor as it first formed.
func (r *Rumor) Words() string {
	if len(r.Tellings) == 0 {
		return ""
	}
	return r.Tellings[0].Words
}

// Telling is one version of a rumor coming into one mind.
type Telling struct {
	Rumor     ID     `json:"rumor"`
	Parent    int    `json:"parent"`         // the index of the telling that From had it by; -1 for the seed
	From      Key    `json:"from,omitempty"` // Nobody for the seed
	To        Key    `json:"to"`
	Name      string `json:"name,omitempty"` // To's
	Tick      Tick   `json:"tick"`
	Place     Place  `json:"place"`
	Words     string `json:"words"`
	Firmness  int    `json:"firmness"`            // how firmly To held it on hearing
	Changed   bool   `json:"changed,omitempty"`   // these words are new: a mutation
	Overheard bool   `json:"overheard,omitempty"` // To was not meant to hear
	Unlisted  bool   `json:"unlisted,omitempty"`  // the log has it, but the state only counts it
}

// Belief is the version of a rumor that one mind holds.
type Belief struct {
	Rumor    ID     `json:"rumor"`
	Telling  int    `json:"telling"` // its index in the rumor's tellings
	Theme    Tag    `json:"theme,omitempty"`
	Place    Place  `json:"place"`
	Words    string `json:"words"`    // a clause, with no capital or full stop: "the sky gets switched off"
	Firmness int    `json:"firmness"` // 0 to 100
	From     Key    `json:"from,omitempty"`
	With     Group  `json:"with,omitempty"` // whom this mind has talked it over with
	Since    Tick   `json:"since"`
	Aired    Tick   `json:"aired,omitempty"`  // when it last came up
	Ritual   bool   `json:"ritual,omitempty"` // this mind has stood with others for it often enough
	Due      Tick   `json:"due,omitempty"`    // as in a Plant
}

// A belief at least this firm is believed, and one below the other is doubted.
const (
	BelievedAt = 55
	DoubtedAt  = 30
)

// Stance returns where the mind stands on the rumor.
func (b Belief) Stance() Stance {
	switch {
	case b.Firmness >= BelievedAt:
		return For
	case b.Firmness < DoubtedAt:
		return Against
	}
	return Unsure
}

// Subject returns the belief as something to speak of.
func (b Belief) Subject() Subject {
	return Subject{Topic: AboutRumor, ID: b.Rumor, Words: b.Words, Place: b.Place, Tag: b.Theme, Stance: b.Stance()}
}

// Conviction returns the firmness in words.
func (b Belief) Conviction() string {
	return [...]string{"doubted", "half believed", "believed"}[b.Stance()-Against]
}

// Theme is something that a rumor can be about.
type Theme struct {
	Key   Tag    `json:"key" toml:"key"`
	Place Place  `json:"place" toml:"place"`
	Words string `json:"words" toml:"words"` // a clause, as in a Belief
}
