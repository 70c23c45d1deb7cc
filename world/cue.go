package world

import (
	"cmp"
	"slices"
)

// CueKind is what a mind is asked for.
type CueKind string

// The kinds of cue. A turn for any of them but CueReflect may also say something aloud.
const (
	// CueTalk asks for the next line of a talk with Present, said to To.
	CueTalk CueKind = "talk"
	// CueScene asks for the rest of a talk at once, beginning with Who's line. It holds only what
	// Who and all of Present may read.
	CueScene CueKind = "scene"
	// CueMutter asks for a line said to nobody.
	CueMutter CueKind = "mutter"
	// CuePlan asks what to do from Plan.From to Plan.Until: Go, Follow, Sleep, or none to keep to Plan.Usual.
	CuePlan CueKind = "plan"
	// CueReach asks a lonely person whom to look for, as Follow. To is the likeliest.
	CueReach CueKind = "reach"
	// CueSeed asks for a new rumor, as a Subject with AboutRumor, Words, Place and a stance. The cue's
	// Subject is where to start from: a theme (AboutRumor) or something that happened (AboutMemory).
	CueSeed CueKind = "seed"
	// CueReflect asks for the day in one sentence, as Say, with the Sources that it rests on.
	CueReflect CueKind = "reflect"
	// CueChoose asks for one of Choice.Options, as the turn's Choice. A name of the mind's own for an
	// era goes in its Subject's Words.
	CueChoose CueKind = "choose"
	// CueInterview asks a copy of a person to answer Question. No Town ever gives it.
	CueInterview CueKind = "interview"
	// CueConverse asks Who, and any of Present, to answer a human's message, which is Question. No Town gives it either.
	CueConverse CueKind = "converse"
)

// Cue is all that one person knows at one moment, and what is asked of it. It holds nothing that the
// person may not know, so a mind that sees only cues cannot break the seal.
type Cue struct {
	ID      ID      `json:"id"` // cues have their own count
	Kind    CueKind `json:"kind"`
	Who     Key     `json:"who"`
	Tick    Tick    `json:"tick"`
	Expires Tick    `json:"expires"` // a turn that comes later is dropped
	After   ID      `json:"after"`   // the last event before it
	Seed    uint64  `json:"seed"`    // for the mind's own chances; it differs for every cue

	Place  Place    `json:"place"`
	Doing  Activity `json:"doing"`
	Mood   Mood     `json:"mood"`
	Energy int      `json:"energy"`
	Social int      `json:"social"`

	Sky       Sky   `json:"sky,omitzero"`
	Weathered []Tag `json:"weathered,omitempty"` // as in State

	Self       *Profile   `json:"self"`
	Others     []Contact  `json:"others,omitempty"`   // all whom the cue refers to, and a few more who are about
	Memories   []Memory   `json:"memories,omitempty"` // a handful, the most telling first
	Reflection string     `json:"reflection,omitempty"`
	Traits     []Trait    `json:"traits,omitempty"`
	Ponders    Manner     `json:"ponders,omitempty"` // the reflection is to be about having grown so
	Beliefs    []Belief   `json:"beliefs,omitempty"`
	Promises   []Promise  `json:"promises,omitempty"`
	Opinions   []Opinion  `json:"opinions,omitempty"`
	Landmarks  []Landmark `json:"landmarks,omitempty"` // shared with To
	Keepsakes  []string   `json:"keepsakes,omitempty"` // for the one who keeps them

	// Subject is what is on the table or, when a talk opens or turns, what is most on the person's
	// mind. With a Topic and no ID it invites something new: a meeting, a rule, a name, a keepsake.
	// Whatever an ID names is among the lists above; another's memory comes with only its Tag.
	// A mind is free to speak of something else.
	Subject Subject `json:"subject,omitzero"`

	Talk    ID      `json:"talk,omitempty"`
	Present Group   `json:"present,omitempty"` // the others in the talk
	To      Key     `json:"to,omitempty"`
	Heard   []Heard `json:"heard,omitempty"`   // the talk so far
	Cards   []Card  `json:"cards,omitempty"`   // for a scene, or where people come and go: Who's, then those of Present
	Turning bool    `json:"turning,omitempty"` // the last subject is spent, and Subject is a fresh one
	Closing bool    `json:"closing,omitempty"` // this is the talk's last line

	Interlude Interlude `json:"interlude,omitzero"` // what brought the talk about, if not chance

	Plan     Plan    `json:"plan,omitzero"`
	Choice   *Choice `json:"choice,omitempty"`
	Question string  `json:"question,omitempty"`
	Intent   string  `json:"-"` // with a Question: what the body is doing, in words
	Visit    *Visit  `json:"-"`

	Era     string   `json:"era,omitempty"`
	Turned  []Turned `json:"-"` // the turning points that the person has seen
	Looming []Tag    `json:"-"` // and those that are in the air

	Recent []string `json:"recent,omitempty"` // the person's own last few lines, to steer away from
	Shapes Shapes   `json:"-"`                // and what the whole town has heard
}

// Patience is how long a cue stays open, unless its mind's [Tempo] asks for longer.
const Patience Tick = 300

// Contact is another person as one mind knows them: how it stands with them, and what anyone could tell.
type Contact struct {
	Bond
	Here        bool     `json:"here,omitempty"` // on stage
	Trade       string   `json:"trade,omitempty"`
	Voice       string   `json:"voice,omitempty"`
	Temperament string   `json:"temperament,omitempty"`
	Roles       []string `json:"roles,omitempty"`
}

// Card is what anyone in a talk could tell of one of its speakers.
type Card struct {
	*Profile
	Errand  Errand   `json:"errand,omitzero"`
	Manners []Manner `json:"manners,omitempty"`
	Terms   []Bond   `json:"terms,omitempty"` // the [Bond.Mutual] with each speaker before
}

// Errand is why a visitor is here.
type Errand struct {
	Kind  string `json:"kind"` // one of Errands
	Words string `json:"words"`
}

// The kinds of errand.
const (
	Passing   = "passing"
	OffTrain  = "train"
	ForCircle = "circle"
	Calling   = "calling" // to see somebody
	Along     = "along"   // with somebody
)

// Errands lists every kind.
var Errands = []string{Passing, OffTrain, ForCircle, Calling, Along}

// Interlude is why two are talking at an hour when nobody does.
type Interlude struct {
	Tag    Tag    `json:"tag,omitempty"`
	Text   string `json:"text,omitempty"`
	Caused bool   `json:"caused,omitempty"` // by what its first speaker now brings up
}

// Heard is a line as a listener gets it: without the thought behind it.
type Heard struct {
	Who     Key     `json:"who,omitempty"` // Nobody for an interviewer
	Text    string  `json:"text"`
	Move    Move    `json:"move,omitempty"`
	Subject Subject `json:"subject,omitzero"`
	Opens   bool    `json:"opens,omitempty"` // it began the talk, or turned it
	Shape   uint32  `json:"shape,omitempty"` // its turn's

	// For a lasting memory: whom it is about, if they are listening; whether its hearers have had it
	// before; and with what detail, if that has changed.
	Concerns Key    `json:"concerns,omitempty"`
	Again    bool   `json:"again,omitempty"`
	Before   string `json:"before,omitempty"`
}

// Invites reports whether a line asks the listener to meet.
func (h Heard) Invites() bool {
	s := h.Subject
	return s.Topic == AboutPromise && s.ID == 0 && s.Place != "" && s.Stance != Against &&
		(h.Move == Offer || h.Move == Propose || h.Move == Pledge || h.Move == Ask)
}

// Opinion is a proposal as one mind knows it.
type Opinion struct {
	ID      ID     `json:"id"`
	Kind    Topic  `json:"kind"`
	Words   string `json:"words"`
	By      Key    `json:"by"`
	Since   Tick   `json:"since"`
	Stance  Stance `json:"stance"`
	Settled bool   `json:"settled,omitempty"`
}

// Plan is the stretch of the day that CuePlan asks about.
type Plan struct {
	From  Tick  `json:"from"`
	Until Tick  `json:"until"`
	Usual Place `json:"usual"` // where the body goes if the mind names nowhere; of an evening, a rumor's place
	// Invited says that the cue's Subject is an invitation for these hours, which Go to its place accepts.
	Invited bool `json:"invited,omitempty"`
}

// Other returns what the cue holds of another person.
func (c *Cue) Other(who Key) *Contact {
	for i := range c.Others {
		if c.Others[i].With == who {
			return &c.Others[i]
		}
	}
	return &Contact{Bond: Bond{With: who}}
}

// Card returns what the cue can tell of one of its speakers.
func (c *Cue) Card(who Key) Card {
	if card, ok := Find(c.Cards, func(card Card) bool { return card.Key == who }); ok {
		return card
	}
	if other := c.Other(who); who != c.Who {
		return Card{Profile: &Profile{Key: who, Name: c.NameOf(who), Trade: other.Trade, Voice: other.Voice, Temperament: other.Temperament, Roles: other.Roles}}
	}
	return Card{Profile: c.Self}
}

// NameOf returns the name of anyone whom the cue refers to, and "" for Nobody.
func (c *Cue) NameOf(who Key) string {
	if who == c.Who {
		return c.Self.Name
	}
	return cmp.Or(c.Other(who).Name, who.Titled())
}

// Voiced returns everyone whom the answer to the cue may voice, and who may therefore read all of it.
func (c *Cue) Voiced() Group {
	if c.Kind == CueScene || c.Kind == CueConverse {
		return Group{c.Who}.With(c.Present...)
	}
	return Group{c.Who}
}

// Discussed returns the rumor that the talk last spoke of, if it has spoken of any.
func (c *Cue) Discussed() Subject {
	for _, heard := range slices.Backward(c.Heard) {
		if heard.Subject.Topic == AboutRumor {
			return heard.Subject
		}
	}
	return Subject{}
}

// Memory returns the cue's memory with an ID.
func (c *Cue) Memory(id ID) (Memory, bool) { return byID(c.Memories, id) }

// Belief returns the person's belief in a rumor.
func (c *Cue) Belief(rumor ID) (Belief, bool) { return byID(c.Beliefs, rumor) }

// Promise returns the cue's promise with an ID.
func (c *Cue) Promise(id ID) (Promise, bool) { return byID(c.Promises, id) }

// Opinion returns the cue's opinion with an ID.
func (c *Cue) Opinion(id ID) (Opinion, bool) { return byID(c.Opinions, id) }
