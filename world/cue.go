package world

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
	// CueReach asks a lonely bot whom to look for, as Follow. To is the likeliest.
	CueReach CueKind = "reach"
	// CueSeed asks for a new rumor, as a Subject with AboutRumor, Words, Place and a stance. The cue's
	// Subject is where to start from: a theme (AboutRumor) or something that happened (AboutMemory).
	CueSeed CueKind = "seed"
	// CueReflect asks for the day in one sentence, as Say, with the Sources that it rests on.
	CueReflect CueKind = "reflect"
	// CueInterview asks a copy of a bot to answer Question. No Town ever gives it.
	CueInterview CueKind = "interview"
)

// Cue is all that one bot knows at one moment, and what is asked of it. It holds nothing that the
// bot may not know, so a mind that sees only cues cannot break the seal.
type Cue struct {
	ID      ID      `json:"id"` // cues have their own count
	Kind    CueKind `json:"kind"`
	Who     Bot     `json:"who"`
	Tick    Tick    `json:"tick"`
	Expires Tick    `json:"expires"` // a turn that comes later is dropped
	Seed    uint64  `json:"seed"`    // for the mind's own chances; it differs for every cue

	Place  Place    `json:"place"`
	Doing  Activity `json:"doing"`
	Mood   Mood     `json:"mood"`
	Energy int      `json:"energy"`
	Social int      `json:"social"`

	Bonds      PerBot[Bond] `json:"bonds"`
	Memories   []Memory     `json:"memories,omitempty"` // a handful, the most telling first
	Reflection string       `json:"reflection,omitempty"`
	Beliefs    []Belief     `json:"beliefs,omitempty"`
	Promises   []Promise    `json:"promises,omitempty"`
	Notions    []Notion     `json:"notions,omitempty"`
	Landmarks  []Landmark   `json:"landmarks,omitempty"` // shared with To
	Keepsakes  []string     `json:"keepsakes,omitempty"` // Spark's alone

	// Subject is what is on the table or, when a talk opens or turns, what is most on the bot's
	// mind. With a Topic and no ID it invites something new: a meeting, a rule, a name, a keepsake.
	// Whatever an ID names is among the lists above; another's memory comes with only its Tag.
	// A mind is free to speak of something else.
	Subject Subject `json:"subject,omitzero"`

	Talk    ID      `json:"talk,omitempty"`
	Present Group   `json:"present,omitempty"` // the others in the talk
	To      Bot     `json:"to,omitempty"`
	Heard   []Heard `json:"heard,omitempty"`   // the talk so far
	Turning bool    `json:"turning,omitempty"` // the last subject is spent, and Subject is a fresh one
	Closing bool    `json:"closing,omitempty"` // this is the talk's last line

	Plan     Plan   `json:"plan,omitzero"`
	Question string `json:"question,omitempty"`

	Recent []string `json:"recent,omitempty"` // the bot's own last few lines, to steer away from
	Shapes []uint32 `json:"shapes,omitempty"` // the Shape of many more, oldest first
}

// Heard is a line as a listener gets it: without the thought behind it.
type Heard struct {
	Who     Bot     `json:"who,omitempty"` // Nobody for an interviewer
	Text    string  `json:"text"`
	Move    Move    `json:"move,omitempty"`
	Subject Subject `json:"subject,omitzero"`
	Opens   bool    `json:"opens,omitempty"` // it began the talk, or turned it
	Shape   uint32  `json:"shape,omitempty"` // its turn's
}

// Notion is a proposal as one mind knows it.
type Notion struct {
	ID      ID     `json:"id"`
	Kind    Topic  `json:"kind"`
	Words   string `json:"words"`
	By      Bot    `json:"by"`
	Since   Tick   `json:"since"`
	Stance  Stance `json:"stance"`
	Settled bool   `json:"settled,omitempty"`
}

// Plan is the stretch of the day that CuePlan asks about.
type Plan struct {
	From  Tick  `json:"from"`
	Until Tick  `json:"until"`
	Usual Place `json:"usual"` // where the body goes if the mind names nowhere; of an evening, a rumor's place
}

// Memory returns the cue's memory with an ID.
func (c *Cue) Memory(id ID) (Memory, bool) { return byID(c.Memories, id) }

// Belief returns the bot's belief in a rumor.
func (c *Cue) Belief(rumor ID) (Belief, bool) { return byID(c.Beliefs, rumor) }

// Promise returns the cue's promise with an ID.
func (c *Cue) Promise(id ID) (Promise, bool) { return byID(c.Promises, id) }

// Notion returns the cue's notion with an ID.
func (c *Cue) Notion(id ID) (Notion, bool) { return byID(c.Notions, id) }
