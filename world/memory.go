package world

// ID numbers the town's events from 1. A memory, rumor, promise or proposal has the ID of the
// event that made it.
type ID int64

// The length of a mind's stream. The least leaves room beside the reflections, and the most keeps a
// relay's picture small.
const (
	DefaultStreamCap = 60
	LeastStreamCap   = 20
	MostStreamCap    = 500
)

// SharedKept is how many of a circle's memories its members have in mind. All are on file.
const SharedKept = 8

// MemoryKind says how a memory was come by.
type MemoryKind string

// The kinds of memory.
const (
	Observed  MemoryKind = "obs"
	Chatted   MemoryKind = "chat"
	Reflected MemoryKind = "reflect"
)

// Tag says what a memory or a line is about, so that a mind without a model can speak of it.
// Besides the constants, each of a pack's happenings and each rumor's theme is a tag.
type Tag string

// The tags of memories that the rules write, each with what [Memory.Detail] then holds.
const (
	TagSighting   Tag = "sighting"   // saw About at Place
	TagTalk       Tag = "talk"       // talked with About; Detail is a line of theirs
	TagQuarrel    Tag = "quarrel"    // the same, and it went badly
	TagGift       Tag = "gift"       // took what About offered; Detail is the thing, if it was named
	TagRefused    Tag = "refused"    // About refused an offer; Detail as for a gift
	TagHearsay    Tag = "hearsay"    // heard a rumor from About; Detail is its words
	TagOverheard  Tag = "overheard"  // caught a rumor from afar; Detail is what it sounded like
	TagKept       Tag = "kept"       // met About at Place, as promised
	TagStoodUp    Tag = "stood-up"   // About did not come to Place
	TagBroke      Tag = "broke"      // did not go to meet About at Place
	TagFollowed   Tag = "followed"   // trailed About
	TagTrailed    Tag = "trailed"    // was trailed by About
	TagVigil      Tag = "vigil"      // went to Place because of a rumor; Detail is its words
	TagAttended   Tag = "attended"   // was at Place for an invitation; Detail is its words
	TagUnfinished Tag = "unfinished" // a sentence that About, or nobody, left hanging; Detail is the sentence
	TagNote       Tag = "note"       // written with the remember tool
	TagPast       Tag = "past"       // given by the pack, from before the town opened
	TagMeeting    Tag = "meeting"    // a circle met at Place
	TagCourtship  Tag = "courtship"  // became more than friends with About, or stopped
	TagOmen       Tag = "omen"       // a turning point is in the air. The memory of one has its outcome's key
	TagReflection Tag = "reflection"

	TagGave   Tag = "gave"   // About took what was offered; Detail as for a gift
	TagRift   Tag = "rift"   // fell out with About, and stayed so; Detail is what over
	TagMended Tag = "mended" // made it up with About; Detail is how
	TagRitual Tag = "ritual" // the evenings at Place became one; Detail is its rumor
	TagCustom Tag = "custom" // kept one at Place; Detail is its deed
	TagNamed  Tag = "named"  // the town settled on a name; Detail is the name
	TagRuled  Tag = "ruled"  // a rule of their own lapsed; Detail is the rule

	TagCorn       Tag = "corn"        // the corn grew; Detail is how it stands: "knee high"
	TagHarvest    Tag = "harvest"     // Detail is the number of ears
	TagBlight     Tag = "blight"      // the crop was lost
	TagBenchApart Tag = "bench-apart" // Detail is the number of pieces
	TagBenchWrong Tag = "bench-wrong" // Detail is what is wrong now: "five legs"
	TagClue       Tag = "clue"        // nearly a label; Detail is the find: "four screw holes"
	TagNoLabel    Tag = "no-label"    // a clue came to nothing; Detail is what it was: "rust"
	TagDoors      Tag = "doors"       // the count was as before; Detail is the number
	TagDoorsWrong Tag = "doors-wrong" // the count differed; Detail is the new number
)

// Memory is one entry in a mind's stream.
type Memory struct {
	ID         ID         `json:"id"`
	Kind       MemoryKind `json:"kind"`
	Tick       Tick       `json:"tick"`
	Importance int        `json:"importance"`       // 1 to 10
	Circle     Group      `json:"circle"`           // the minds that may read it
	Public     bool       `json:"public,omitempty"` // anyone may
	Of         string     `json:"of,omitempty"`     // the named circle whose members share it
	Text       string     `json:"text"`
	Tag        Tag        `json:"tag,omitempty"`
	About      Key        `json:"about,omitempty"`
	Place      Place      `json:"place,omitempty"`
	Detail     string     `json:"detail,omitempty"`
	Weather    Weather    `json:"weather,omitempty"`
	Legend     *Legend    `json:"legend,omitempty"` // if it is a lasting one
}

// Scope names the memory's circle: private, pair, circle or public.
func (m Memory) Scope() string {
	switch {
	case m.Public:
		return "public"
	case m.Of != "":
		return "circle"
	}
	return [...]string{"private", "private", "pair", "circle"}[min(len(m.Circle), 3)]
}

// Subject returns the memory as something to speak of.
func (m Memory) Subject() Subject {
	subject := Subject{Topic: AboutMemory, ID: m.ID, Tag: m.Tag, Place: m.Place}
	if m.Legend != nil {
		subject.Then, subject.Weather = m.Tick, m.Weather
	}
	return subject
}

// ReadableBy reports whether every one of readers may read the memory.
func (m Memory) ReadableBy(readers Group) bool { return m.Public || m.Circle.Covers(readers...) }

// Reflection is a day boiled down to one sentence.
type Reflection struct {
	Tick    Tick     `json:"tick"`
	Text    string   `json:"text"`
	Thought string   `json:"thought,omitempty"`
	Source  Source   `json:"source"`
	RestsOn []string `json:"rests_on,omitempty"` // copies, since the memories themselves fade
}
