package world

// Kind says what an event records.
type Kind string

// The kinds that show in the town log, each with the fields that it sets.
const (
	KindSay     Kind = "say"     // Who, To, Place, Line
	KindReflect Kind = "reflect" // Who, Place, Reflection
	KindTell    Kind = "rumor"   // Who, To, Place, Telling, Text: a rumor formed or changed hands
	KindNote    Kind = "note"    // Beat, Text, and what the beat needs: something small happened
	KindStory   Kind = "story"   // the same for what the chronicle keeps
)

// The kinds that only keep the state.
const (
	KindSetting  Kind = "setting"  // Setting: the pack was edited, or a turning point changed the map. A town's first event has one too
	KindEnter    Kind = "enter"    // Who, Person, Past, Landmarks with those on stage: comes on stage
	KindLeave    Kind = "leave"    // Who, and as Count the nights that the town has lived: goes dormant
	KindCensus   Kind = "census"   // Count: the population changed
	KindProfile  Kind = "profile"  // Who, Profile, Past: the pack was edited
	KindBody     Kind = "body"     // Who, Body
	KindThink    Kind = "think"    // Who, Thought: a turn with no line
	KindRemember Kind = "remember" // Who, and Memory, Drop or both
	KindBonds    Kind = "bonds"    // Who, Bonds: those that changed
	KindBeliefs  Kind = "beliefs"  // Who, Beliefs
	KindRumor    Kind = "rumors"   // Rumor without its tellings, Drop
	KindPromise  Kind = "promise"  // Promise or Drop
	KindProposal Kind = "proposal" // Proposal or Drop
	KindLandmark Kind = "landmark" // Landmark
	KindMarks    Kind = "marks"    // Marks
	KindShare    Kind = "share"    // Memory: of a circle, which goes on file and not into the state
	KindSky      Kind = "sky"      // Sky
	KindLasting  Kind = "lasting"  // Who, Lasting, Drop
	KindTraits   Kind = "traits"   // Who, Traits
	KindCustom   Kind = "custom"   // Custom
)

// LogKinds lists the kinds that show in the town log.
var LogKinds = [...]Kind{KindSay, KindReflect, KindTell, KindNote, KindStory}

// Event is one thing that happened. It states results and not causes, so applying it takes no
// rules. Events are stored as JSON: a field's name and meaning are part of the stored format.
// Nothing that an event points to is ever changed.
type Event struct {
	ID   ID   `json:"id"`
	Tick Tick `json:"tick"`
	Kind Kind `json:"kind"`
	Who  Key  `json:"who,omitempty"`
	To   Key  `json:"to,omitempty"`
	// Name and ToName are set for the log, which outlasts a person's time on stage.
	Name   string `json:"name,omitempty"`
	ToName string `json:"to_name,omitempty"`
	Place  Place  `json:"place,omitempty"`
	Text   string `json:"text,omitempty"`
	Beat   Beat   `json:"beat,omitempty"`
	Ref    ID     `json:"ref,omitempty"`    // the rumor, promise or proposal that a beat belongs to
	Count  int    `json:"count,omitempty"`  // see the beats
	Turned Tag    `json:"turned,omitempty"` // see the beats
	Era    string `json:"era,omitempty"`    // likewise
	// Weight is set for a major event of the chronicle. Any other weighs what its beat does.
	Weight Weight `json:"weight,omitempty"`
	// Quotes has the topic and words of a mind's that a beat's Text repeats, so that a strike finds them.
	Quotes Subject `json:"quotes,omitzero"`
	// RestsOn has the words that a thought, a note or a new rumor grew from, so that a strike follows them.
	RestsOn []string `json:"rests_on,omitempty"`

	Setting    *Setting    `json:"setting,omitempty"`
	Person     *Person     `json:"person,omitempty"`
	Profile    *Profile    `json:"profile,omitempty"`
	Line       *Line       `json:"line,omitempty"`
	Reflection *Reflection `json:"reflection,omitempty"`
	Thought    *Thought    `json:"thought,omitempty"`
	Telling    *Telling    `json:"telling,omitempty"`
	Body       *Body       `json:"body,omitempty"`
	Memory     *Memory     `json:"memory,omitempty"`
	Bonds      []Bond      `json:"bonds,omitempty"`
	Beliefs    []Belief    `json:"beliefs,omitempty"`
	Rumor      *Rumor      `json:"rumor,omitempty"`
	Promise    *Promise    `json:"promise,omitempty"`
	Proposal   *Proposal   `json:"proposal,omitempty"`
	Landmark   *Landmark   `json:"landmark,omitempty"`
	Landmarks  []Landmark  `json:"landmarks,omitempty"`
	Marks      *Marks      `json:"marks,omitempty"`
	Sky        *Sky        `json:"sky,omitempty"`
	Lasting    *Memory     `json:"lasting,omitempty"`
	Traits     []Trait     `json:"traits,omitempty"`
	Custom     *Custom     `json:"custom,omitempty"`
	Drop       ID          `json:"drop,omitempty"` // what leaves the list that the kind names

	// Past is memories that the pack gives Who, with the IDs just before the event's own. There may be
	// thousands, so they go on file and not into the day's record.
	Past []Memory `json:"-"`
}

// Thought is what a mind made of a cue that it answered without a word.
type Thought struct {
	Tick   Tick    `json:"tick"`
	Cue    CueKind `json:"cue"`
	Text   string  `json:"text,omitempty"`
	Source Source  `json:"source"`
}
