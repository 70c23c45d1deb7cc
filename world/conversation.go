package world

import (
	"slices"
	"strings"
	"time"
)

// A conversation is a human's talk with some of an open town's people. Nothing in this file is ever
// part of an event, a state or a checkpoint, so nothing that shows or relays a town can carry it.

// Party is whom a human speaks to: some people, or a circle.
type Party struct {
	People Group  `json:"people,omitempty"`
	Circle string `json:"circle,omitempty"`
}

// circleMark begins no key.
const circleMark = "#"

// String returns the party as it is stored: the same for the same people in any order.
func (p Party) String() string {
	if p.Circle != "" {
		return circleMark + p.Circle
	}
	return strings.Join(slices.Sorted(slices.Values(Mapped(p.People, func(who Key) string { return string(who) }))), ",")
}

// PartyOf reads what [Party.String] wrote.
func PartyOf(text string) Party {
	if circle, named := strings.CutPrefix(text, circleMark); named {
		return Party{Circle: circle}
	}
	return Party{People: Mapped(strings.Split(text, ","), func(who string) Key { return Key(who) })}
}

// Includes reports whether what is said to the party is said to somebody.
func (p Party) Includes(who *Profile) bool {
	return p.People.Has(who.Key) || p.Circle != "" && slices.Contains(who.Circles, p.Circle)
}

// NamedIn reports whether a text calls somebody by their whole name, or by the first or last part of it.
func (p *Profile) NamedIn(text string) bool {
	words, name := Terms(text), Terms(p.Name)
	if len(name) == 0 || strings.ContainsFunc(p.Name, Unspaced) {
		return strings.Contains(text, p.Name)
	}
	return slices.Contains(words, name[0]) || slices.Contains(words, name[len(name)-1])
}

// The tags of messages, and of the memories that they become.
const (
	TagVisitor  Tag = "visitor"   // the human said it
	TagReply    Tag = "reply"     // Who did
	TagLearned  Tag = "learned"   // Who made a note of it about the human
	TagCalled   Tag = "called"    // it is what the human asked to be called
	TagFollowUp Tag = "follow-up" // Who promised to come back to it
)

// Message is something that was said in a conversation, or made of it. Its JSON form is what `--json` prints.
type Message struct {
	ID      ID     `json:"id"`
	Tag     Tag    `json:"kind"`
	Who     Key    `json:"who,omitempty"` // Nobody for the human
	Name    string `json:"name,omitempty"`
	Text    string `json:"text"`
	Thought string `json:"thought,omitempty"`
	Source  Source `json:"source,omitempty"`
	Pending bool   `json:"pending,omitempty"` // a follow-up still to make, or a reply still to read
	Moment         // when
	Shape   uint32 `json:"-"`
}

// FirstMessageID is added to a message's ID where it stands among a town's memories.
const FirstMessageID ID = 1 << 50

// Memory returns the message as something that those who may read it remember.
func (m Message) Memory(readers Group) Memory {
	importance := map[Tag]int{TagVisitor: 5, TagLearned: 7, TagFollowUp: 6, TagCalled: 7}[m.Tag]
	return Memory{ID: FirstMessageID + m.ID, Kind: Chatted, Tick: m.Tick, Importance: max(importance, 3), Circle: readers, Text: m.Text, Tag: m.Tag, About: m.Who}
}

// Confided reports whether a memory is of a conversation with a human.
func (m Memory) Confided() bool { return m.ID > FirstMessageID }

// Moment is a time by both clocks. A stopped town's stands still, and a simulated one's runs ahead.
type Moment struct {
	Tick Tick      `json:"tick"`
	At   time.Time `json:"at"`
}

// Since returns how long it has been since an earlier moment, by whichever clock has gone further.
func (m Moment) Since(then Moment) time.Duration {
	return max(m.At.Sub(then.At), time.Duration(m.Tick-then.Tick)*TickLength, 0)
}

// Standing is how one person stands toward one human.
type Standing struct {
	Who     Key    `json:"who"`
	Name    string `json:"name"`
	Bond    Bond   `json:"bond"`
	Spoke   Moment `json:"spoke"`            // when they last answered
	Reached Moment `json:"reached,omitzero"` // when they last wrote unasked

	// The talk that is under way, or was last: the bond as it began, and what it has held.
	Before    Bond `json:"before"`
	Exchanges int  `json:"exchanges"`
	Feeling   int  `json:"feeling"`
}

// Decision is whether somebody reached out to a human, and why. The same one several times running is kept once.
type Decision struct {
	Who     Key       `json:"who"`
	Name    string    `json:"name"`
	Reached bool      `json:"reached_out"`
	Reason  string    `json:"reason"`
	At      time.Time `json:"at"` // the last time
	Count   int       `json:"count"`
}

// Visit is what a [CueConverse] knows of the human.
type Visit struct {
	Called    string        // their name, if they have given it to everyone who is listening
	Away      time.Duration // since the conversation's last message, if this one begins a talk
	First     bool          // it is the first that the people have had from them
	Bond      Bond          // for one person alone
	Party     string        // for several: who is listening, in words
	Speakers  []*Profile    // Who, and then those of Present
	FollowUps []Message     // those that are open, the due one first
	Due       bool          // there is one to make now
}
