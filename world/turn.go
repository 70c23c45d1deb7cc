package world

// Source says what kind of mind made a turn.
type Source string

// The sources.
const (
	FromModel    Source = "model"
	FromOffline  Source = "offline"
	FromFallback Source = "fallback" // the offline mind, standing in for a model
)

// Move is what a line does.
type Move string

// The moves.
const (
	Ask     Move = "ask"
	Answer  Move = "answer"
	Claim   Move = "claim"
	Doubt   Move = "doubt"
	Offer   Move = "offer"
	Accept  Move = "accept"
	Refuse  Move = "refuse"
	Pledge  Move = "promise"
	Propose Move = "propose"
	Part    Move = "part"
)

// Moves lists every move.
var Moves = [...]Move{Ask, Answer, Claim, Doubt, Offer, Accept, Refuse, Pledge, Propose, Part}

// Topic is the kind of thing that a line is about. The zero value is small talk.
type Topic string

// The topics, each with what its [Subject] needs.
const (
	// AboutRumor has the ID of a rumor that the speaker holds. Words that differ from the
	// speaker's own version fork it. Only a seed turn starts one, with Words and Place and no ID.
	AboutRumor Topic = "rumor"
	// AboutPromise with no ID invites the listener to meet at Place and Hour, and a reply that
	// accepts makes the promise. With an ID it speaks of one; Against an open one means not going.
	AboutPromise Topic = "promise"
	// AboutRule and AboutName put Words forward, or take a stance on the proposal with that ID.
	AboutRule Topic = "rule"
	AboutName Topic = "name"
	// AboutKeepsake, from the one who keeps them and not Against, adds Words to the collection.
	AboutKeepsake Topic = "keepsake"
	// AboutMemory has the ID of one of the speaker's memories.
	AboutMemory Topic = "memory"
)

// Topics lists every topic.
var Topics = [...]Topic{AboutRumor, AboutPromise, AboutRule, AboutName, AboutKeepsake, AboutMemory}

// Stance is where a speaker stands on a subject.
type Stance int

// The stances.
const (
	Against Stance = -1
	Unsure  Stance = 0
	For     Stance = 1
)

// Subject is what a line is about.
type Subject struct {
	Topic  Topic  `json:"topic,omitempty"`
	ID     ID     `json:"id,omitempty"`
	Stance Stance `json:"stance,omitempty"`
	Words  string `json:"words,omitempty"`
	Place  Place  `json:"place,omitempty"`
	Hour   int    `json:"hour,omitempty"`
	Tag    Tag    `json:"tag,omitempty"` // a rumor's theme, a memory's tag, or a mind's own label for small talk

	// For a lasting memory: when it happened, and the weather that it is told with.
	Then    Tick    `json:"then,omitempty"`
	Weather Weather `json:"weather,omitempty"`
}

// MaxFeeling bounds a turn's feeling on both sides of zero.
const MaxFeeling = 2

// Turn is a mind's answer to a cue. The zero value is silence. The town cleans and clips every
// text and ignores what is not valid, so no turn can break it.
type Turn struct {
	Source  Source `json:"source"`
	Thought string `json:"thought,omitempty"`

	// The five tools. For CueReflect, Say is the reflection. Go and Follow hold from CuePlan for the
	// stretch that the cue asks about, and from other cues for an hour or two, once any talk is over.
	Say        string `json:"say,omitempty"`
	Go         Place  `json:"go,omitempty"`
	Follow     Key    `json:"follow,omitempty"`
	Remember   string `json:"remember,omitempty"`
	Importance int    `json:"importance,omitempty"` // of Remember, 1 to 10
	Sleep      bool   `json:"sleep,omitempty"`

	Choice int `json:"choice,omitempty"` // for CueChoose, from 1

	Move    Move    `json:"move,omitempty"`
	Subject Subject `json:"subject,omitzero"`
	Feeling int     `json:"feeling,omitempty"` // how the speaker now leans toward the listener
	Sources []ID    `json:"sources,omitempty"` // the memories that it rests on
	// Retold is how the lasting memory that is its subject now goes, if telling has changed it. The
	// subject then has its place, weather and detail.
	Retold string `json:"retold,omitempty"`
	// Recalled holds those of them that came from the file after the rules had given the cue.
	Recalled []Memory `json:"recalled,omitempty"`

	// Shape is the Fingerprint of the pattern behind the line, which comes back in Cue.Shapes.
	// When it is zero the line's OwnShape is used.
	Shape uint32 `json:"shape,omitempty"`

	// A mind that knows how its line will land may say so: Awaits names who has an answer to it, and
	// Rests says that it ends its subject. With neither, the rules judge by the move.
	Awaits Key  `json:"awaits,omitempty"`
	Rests  bool `json:"rests,omitempty"`

	// In answer to CueConverse: who says this line if Who does not, what they promise to come back to,
	// and the name that the human has just given.
	Speaker  Key    `json:"-"`
	FollowUp string `json:"-"`
	Calls    string `json:"-"`

	// Scene, in answer to CueScene, holds the lines that follow this one.
	Scene []SceneLine `json:"scene,omitempty"`
}

// SceneLine is one later line of a scene.
type SceneLine struct {
	Who  Key  `json:"who"`
	Turn Turn `json:"turn"`
}

// MaxSceneLines is the most lines that may follow a scene's first.
const MaxSceneLines = 5

// Line is something that a person said, with what lay behind it.
type Line struct {
	Tick    Tick     `json:"tick"`
	Until   Tick     `json:"until"` // when its bubble goes
	Text    string   `json:"text"`
	Thought string   `json:"thought,omitempty"`
	Source  Source   `json:"source"`
	Move    Move     `json:"move,omitempty"`
	Subject Subject  `json:"subject,omitzero"`
	Feeling int      `json:"feeling,omitempty"`
	RestsOn []string `json:"rests_on,omitempty"` // the words of the memories that it cited
	Recalls Tick     `json:"recalls,omitempty"`  // when the oldest of them was, if that is days ago
	Talk    ID       `json:"talk,omitempty"`     // 0 when said to nobody
	Opens   bool     `json:"opens,omitempty"`    // it is the talk's first line
	Hearers Group    `json:"hearers,omitempty"`
}
