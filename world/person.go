package world

// MaxStage is the most people who have a body on the map at once.
const MaxStage = 25

// Person is who somebody is, what they hold in mind and, while they are on stage, their body.
// One that a [State] points to is never changed.
type Person struct {
	*Profile `json:"profile"`
	Body     Body `json:"body,omitzero"`
	Mind     Mind `json:"mind"`
}

// Profile is the part of a person that only an edit to the pack changes.
type Profile struct {
	Key         Key      `json:"key"`
	Number      int      `json:"number"` // their place in the pack, from 1
	Name        string   `json:"name"`
	Badge       string   `json:"badge,omitempty"` // a second name that commands accept: "UNIT-01"
	Age         int      `json:"age,omitempty"`
	Trade       string   `json:"trade,omitempty"`
	Bio         string   `json:"bio"`
	Voice       string   `json:"voice,omitempty"` // how they sound to others
	Temperament string   `json:"temperament,omitempty"`
	Interests   []string `json:"interests,omitempty"`
	Roles       []string `json:"roles,omitempty"`
	Circles     []string `json:"circles,omitempty"`
	Ties        []Tie    `json:"ties,omitempty"`
	Home        Place    `json:"home,omitempty"`
	Look        Look     `json:"look,omitzero"`
}

// linesKept is how many of a person's lines the mind panel shows.
const linesKept = 6

// heardKept is more rumors than a state holds.
const heardKept = 32

// Mind is what the mind panel shows of one person.
type Mind struct {
	Changed    ID         `json:"changed"`            // the newest event that altered it
	Memories   []Memory   `json:"memories,omitempty"` // the stream, oldest first
	Lasting    []Memory   `json:"lasting,omitempty"`  // beside it, each with a Legend
	Traits     []Trait    `json:"traits,omitempty"`
	Lines      []Line     `json:"lines,omitempty"`  // the last few, oldest first
	Thought    Thought    `json:"thought,omitzero"` // the last one that went unsaid
	Reflection Reflection `json:"reflection,omitzero"`
	Beliefs    []Belief   `json:"beliefs,omitempty"`
	Heard      []ID       `json:"heard,omitempty"` // the rumors that reached it by an unlisted telling
	Bonds      []Bond     `json:"bonds,omitempty"` // only toward those whom they know
}

// Memory returns the memory in the stream with an ID.
func (m *Mind) Memory(id ID) (Memory, bool) { return byID(m.Memories, id) }

// Belief returns the mind's belief in a rumor.
func (m *Mind) Belief(rumor ID) (Belief, bool) { return byID(m.Beliefs, rumor) }

// Bond returns how the mind stands toward another. Toward a stranger it is all zero.
func (m *Mind) Bond(with Key) Bond {
	for i := range m.Bonds {
		if m.Bonds[i].With == with {
			return m.Bonds[i]
		}
	}
	return Bond{With: with}
}

// LastLine returns the mind's latest line, or nil.
func (m *Mind) LastLine() *Line {
	if len(m.Lines) == 0 {
		return nil
	}
	return &m.Lines[len(m.Lines)-1]
}

func (p *Person) apply(e *Event) {
	m := &p.Mind
	switch e.Kind {
	case KindBody:
		p.Body = *e.Body
		return
	case KindProfile:
		p.Profile = e.Profile
	case KindSay:
		m.Lines = Newest(Appended(m.Lines, *e.Line), linesKept)
	case KindReflect:
		m.Reflection = *e.Reflection
	case KindThink:
		m.Thought = *e.Thought
	case KindRemember:
		m.Memories = Revised(m.Memories, e.Memory, e.Drop)
	case KindLasting:
		m.Lasting = Revised(m.Lasting, e.Lasting, e.Drop)
	case KindTraits:
		m.Traits = e.Traits
	case KindBonds:
		m.Bonds = rebonded(m.Bonds, e.Bonds)
	case KindTell:
		m.Heard = Newest(Appended(m.Heard, e.Telling.Rumor), heardKept)
	case KindBeliefs:
		m.Beliefs = e.Beliefs
	}
	m.Changed = e.ID
}
