package world

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// State is everything about a town that an audience can see. Apply never writes through a slice or
// a pointer, so a plain copy of the struct stays as it was.
type State struct {
	Last ID `json:"last"` // the newest event applied

	// Setting is large and seldom changes, so whatever stores or sends a state carries it apart.
	Setting *Setting `json:"-"`
	SetBy   ID       `json:"set_by,omitempty"` // the event that brought the setting

	// Population counts everyone, in a town where some are dormant. It is 0 where all are on stage.
	Population int `json:"population,omitempty"`

	Stage     []*Person  `json:"stage"`            // those who have a body, in the order that they came
	Rumors    []Rumor    `json:"rumors,omitempty"` // the living and a few of the dead, oldest first
	Promises  []Promise  `json:"promises,omitempty"`
	Proposals []Proposal `json:"proposals,omitempty"`
	Landmarks []Landmark `json:"landmarks,omitempty"` // of the pairs who are both on stage
	Customs   []Custom   `json:"customs,omitempty"`
	Marks     Marks      `json:"marks"`
	Sky       Sky        `json:"sky,omitzero"`
	Weathered []Tag      `json:"weathered,omitempty"` // every season and weather that the town has had
	Turned    []Turned   `json:"turned,omitempty"`    // oldest first
	Era       string     `json:"era,omitempty"`       // what they call these times
}

// Checkpoint is what the rules need, beside the state, to carry on exactly where they left off. It
// is in named parts, so that a commit writes only those that changed. A nil part is one that has gone.
type Checkpoint map[string]json.RawMessage

// The parts of a checkpoint: the town as a whole, its talks, and its [Annals].
const (
	TownPart   = "town"
	TalksPart  = "talks"
	AnnalsPart = "annals"
)

// LifePart names one person's part of a checkpoint.
func LifePart(who Key) string { return "life/" + string(who) }

// Apply brings the state up to date with the next event.
func (s *State) Apply(e *Event) {
	s.Last = e.ID
	if e.Setting != nil {
		s.Setting, s.SetBy = e.Setting, e.ID
	}
	switch e.Kind {
	case KindEnter:
		s.Stage, s.Landmarks = Appended(s.Stage, e.Person), Marked(s.Landmarks, e.Landmarks...)
	case KindLeave:
		s.Stage = Only(s.Stage, func(p *Person) bool { return p.Key != e.Who })
		s.Landmarks = Only(s.Landmarks, func(l Landmark) bool { return !l.Pair.Has(e.Who) })
	case KindBody, KindProfile, KindSay, KindReflect, KindThink, KindRemember, KindLasting, KindTraits, KindBonds, KindBeliefs:
		s.change(e.Who, e)
	case KindTell:
		if rumor, ok := s.Rumor(e.Telling.Rumor); ok {
			if e.Telling.Unlisted {
				rumor.Unlisted++
				s.change(e.Telling.To, e)
			} else {
				rumor.Tellings = Appended(rumor.Tellings, *e.Telling)
			}
			s.Rumors = Revised(s.Rumors, &rumor, 0)
		}
	case KindRumor:
		rumor := *e.Rumor
		known, _ := s.Rumor(rumor.ID)
		rumor.Tellings = known.Tellings
		s.Rumors = Revised(s.Rumors, &rumor, e.Drop)
	case KindPromise:
		s.Promises = Revised(s.Promises, e.Promise, e.Drop)
	case KindProposal:
		s.Proposals = Revised(s.Proposals, e.Proposal, e.Drop)
	case KindLandmark:
		s.Landmarks = Marked(s.Landmarks, *e.Landmark)
	case KindMarks:
		s.Marks = *e.Marks
	case KindSky:
		s.setSky(*e.Sky)
	case KindCustom:
		s.Customs = Newest(Appended(s.Customs, *e.Custom), CustomsKept)
	case KindCensus:
		s.Population = e.Count
	case KindStory:
		if s.Era = cmp.Or(e.Era, s.Era); e.Turned != "" {
			s.Turned = Appended(s.Turned, Turned{e.Turned, e.Tick})
		}
	case KindNote, KindSetting, KindShare:
	}
}

func (s *State) change(who Key, e *Event) {
	if i := s.seat(who); i >= 0 {
		s.Stage = slices.Clone(s.Stage)
		s.Stage[i] = new(*s.Stage[i])
		s.Stage[i].apply(e)
	}
}

// Leaving returns what a KindLeave is about to take out of the state.
func (s *State) Leaving(e *Event) *Dossier {
	p := s.Person(e.Who)
	d := s.DossierOf(&Person{Profile: p.Profile, Mind: p.Mind})
	d.Left, d.Nights = e.Tick, e.Count
	return d
}

// Seat puts somebody dormant on the stage of a copy of the state, rested and at no place in
// particular, so that a cue can be made for them.
func (s *State) Seat(p *Person, now Tick) {
	full := Meter{Level: MeterFull, Since: now}
	body := Body{Walk: Walk{From: Point{s.Setting.Map.Width / 2, s.Setting.Map.Height / 2}}, Doing: Resting, Mood: Calm, Energy: full, Social: full}
	s.Stage = Appended(s.Stage, &Person{Profile: p.Profile, Body: body, Mind: p.Mind})
}

func (s *State) seat(who Key) int {
	return slices.IndexFunc(s.Stage, func(p *Person) bool { return p.Key == who })
}

// Person returns one who is on stage, or nil.
func (s *State) Person(who Key) *Person {
	if i := s.seat(who); i >= 0 {
		return s.Stage[i]
	}
	return nil
}

// Called returns the one on stage whom a typed name, key or badge means. A word of a name will do,
// if only one person has it.
func (s *State) Called(name string) (*Person, error) {
	key := KeyOf(name)
	matches := Only(s.Stage, func(p *Person) bool { return p.Key == key })
	if len(matches) == 0 && key != Nobody {
		matches = Only(s.Stage, func(p *Person) bool { return KeyOf(p.Name) == key || KeyOf(p.Badge) == key })
	}
	if len(matches) == 0 {
		matches = Only(s.Stage, func(p *Person) bool { return slices.Contains(Words(p.Name), string(key)) })
	}
	keys := func(people []*Person) string {
		return strings.Join(Mapped(people, func(p *Person) string { return string(p.Key) }), ", ")
	}
	switch len(matches) {
	case 0:
		return nil, fmt.Errorf("nobody here is called %q: try one of %s", name, keys(s.Stage))
	case 1:
		return matches[0], nil
	}
	return nil, fmt.Errorf("%q could be any of %s: give the key", name, keys(matches))
}

// NameOf returns the name of anyone whom the state refers to, on stage or off.
func (s *State) NameOf(who Key) string {
	if who == Nobody {
		return ""
	}
	if p := s.Person(who); p != nil {
		return p.Name
	}
	for _, p := range s.Stage {
		if name := p.Mind.Bond(who).Name; name != "" {
			return name
		}
	}
	for _, promise := range s.Promises {
		if i := slices.Index(promise.Pair, who); i >= 0 && i < len(promise.Names) {
			return promise.Names[i]
		}
	}
	for i := range s.Rumors {
		if telling, ok := Find(s.Rumors[i].Tellings, func(t Telling) bool { return t.To == who }); ok {
			return cmp.Or(telling.Name, who.Titled())
		}
	}
	return who.Titled()
}

// BondsOf returns how somebody stands toward each of the others on stage, and then toward the rest
// whom they know. Where people come and go, it is only those whom they know, the dearest first.
func (s *State) BondsOf(p *Person) (bonds []Bond) {
	if s.Population > 0 || s.seat(p.Key) < 0 { // most of those on stage are nothing to them
		return slices.SortedStableFunc(slices.Values(p.Mind.Bonds), func(a, b Bond) int { return b.Warmth() - a.Warmth() })
	}
	for _, other := range s.Stage {
		if bond := p.Mind.Bond(other.Key); other.Key != p.Key {
			bond.Name = other.Name
			bonds = append(bonds, bond)
		}
	}
	return append(bonds, Only(p.Mind.Bonds, func(b Bond) bool { return s.seat(b.With) < 0 })...)
}

// Where returns the place that a body is in at a tick.
func (s *State) Where(body *Body, now Tick) *Site { return s.Setting.Map.SiteAt(body.Walk.Tile(now)) }

// Site describes a place on the map.
func (s *State) Site(place Place) *Site { return s.Setting.Map.Site(place) }

// Rumor returns the rumor with an ID.
func (s *State) Rumor(id ID) (Rumor, bool) { return byID(s.Rumors, id) }

// Promise returns the promise with an ID.
func (s *State) Promise(id ID) (Promise, bool) { return byID(s.Promises, id) }

// Proposal returns the proposal with an ID.
func (s *State) Proposal(id ID) (Proposal, bool) { return byID(s.Proposals, id) }

// TownName returns the best backed name for the place, if anyone has put one forward.
func (s *State) TownName() (best Proposal, ok bool) {
	for _, p := range s.Proposals {
		if p.Kind == AboutName && (!ok || len(p.Backers) > len(best.Backers)) {
			best, ok = p, true
		}
	}
	return best, ok
}

// Rules returns the rules that stand, oldest first.
func (s *State) Rules() []Proposal {
	return Only(s.Proposals, func(p Proposal) bool { return p.Kind == AboutRule })
}
