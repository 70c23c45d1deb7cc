package world

import (
	"cmp"
	"strings"
)

// Entry is one line of the town log. Its JSON form is what `--json` prints.
type Entry struct {
	ID     ID     `json:"id"`
	Tick   Tick   `json:"tick"`
	Day    int    `json:"day"`
	Time   string `json:"time"`
	Kind   Kind   `json:"kind"`
	Who    Key    `json:"who,omitempty"`
	To     Key    `json:"to,omitempty"`
	Name   string `json:"name,omitempty"` // Who's at the time
	ToName string `json:"to_name,omitempty"`
	Place  Place  `json:"place,omitempty"`
	Text   string `json:"text"` // a line's or reflection's own words; otherwise a whole sentence
	Source Source `json:"source,omitempty"`
	Rumor  ID     `json:"rumor,omitempty"` // the rumor that it carries
	Beat   Beat   `json:"beat,omitempty"`
	Opens  bool   `json:"opens,omitempty"`  // it is a talk's first line
	Talk   ID     `json:"talk,omitempty"`   // the talk that a line is part of
	Turned Tag    `json:"turned,omitempty"` // how a turning point came out
	Weight Weight `json:"weight,omitempty"` // of an entry of the chronicle
	// Version is the same for all entries that carry a rumor in the same words.
	Version uint32 `json:"version,omitempty"`
}

// Entry returns the event as the town log shows it, if it shows there.
func (e *Event) Entry() (Entry, bool) {
	entry := Entry{ID: e.ID, Tick: e.Tick, Kind: e.Kind, Who: e.Who, To: e.To, Place: e.Place, Text: e.Text, Beat: e.Beat, Turned: e.Turned}
	switch {
	case e.Line != nil:
		entry.Text, entry.Source, entry.Opens, entry.Talk = e.Line.Text, e.Line.Source, e.Line.Opens, e.Line.Talk
		if e.Line.Subject.Topic == AboutRumor {
			entry.Rumor, entry.Version = e.Line.Subject.ID, Fingerprint(e.Line.Subject.Words)
		}
	case e.Reflection != nil:
		entry.Text, entry.Source = e.Reflection.Text, e.Reflection.Source
	case e.Telling != nil:
		entry.Rumor, entry.Version = e.Telling.Rumor, Fingerprint(e.Telling.Words)
	case e.Beat == "":
		return Entry{}, false
	}
	if e.Kind == KindStory {
		entry.Weight = cmp.Or(e.Weight, e.Beat.worth().minor, Major-1)
	}
	entry.Day, entry.Time = e.Tick.Day(), e.Tick.Clock()
	entry.Name, entry.ToName = cmp.Or(e.Name, e.Who.Titled()), cmp.Or(e.ToName, e.To.Titled())
	return entry, true
}

// Chimes reports whether the entry is worth a bell: a talk opens or a rumor jumps.
func (e *Entry) Chimes() bool { return e.Opens || e.Kind == KindTell && e.To != Nobody }

// MaxLogQuery is the most entries that one query returns.
const MaxLogQuery = 1000

// LogQuery asks for part of the town log. The answer is always oldest first.
type LogQuery struct {
	After     ID     `json:"after,omitempty"`     // the first entries after this one; otherwise the last ones
	Before    ID     `json:"before,omitempty"`    // only entries before this one
	Day       int    `json:"day,omitempty"`       // only this day
	FromDay   int    `json:"from_day,omitempty"`  // only this day and later ones
	Who       Key    `json:"who,omitempty"`       // only entries by or to this person
	Chronicle bool   `json:"chronicle,omitempty"` // only what the chronicle keeps
	Major     bool   `json:"major,omitempty"`     // with Chronicle, only major events
	Heaviest  bool   `json:"heaviest,omitempty"`  // with Major, the heaviest in place of the first or last; of equals, the latest
	Words     string `json:"words,omitempty"`     // with Chronicle, only entries that have them all: see [Keywords]
	Limit     int    `json:"limit"`               // 1 to MaxLogQuery
}

// Matcher returns whether the query takes in an entry, its limit aside.
func (q LogQuery) Matcher() func(Entry) bool {
	terms := Keywords(q.Words)
	return func(e Entry) bool {
		return e.ID > q.After &&
			(q.Before == 0 || e.ID < q.Before) &&
			(q.Day == 0 || e.Day == q.Day) &&
			e.Day >= q.FromDay &&
			(q.Who == Nobody || e.Who == q.Who || e.To == q.Who) &&
			(!q.Chronicle || e.Kind == KindStory && (!q.Major || e.Weight >= Major)) &&
			(terms == nil || !q.Chronicle || e.Text != Struck && among(Keywords(e.Text), terms))
	}
}

// Keywords returns the [Terms] of a text, in which each letter of a script with no spaces is one.
func Keywords(text string) (terms []string) {
	for _, term := range Terms(text) {
		terms = append(terms, strings.FieldsFunc(term, Unspaced)...)
		for _, r := range term {
			if Unspaced(r) {
				terms = append(terms, string(r))
			}
		}
	}
	return terms
}
