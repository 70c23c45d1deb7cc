package store

import (
	"bytes"
	"encoding/json"
	"slices"

	"grokbox/world"
	"grokbox/world/pack"
	"grokbox/world/towns"
)

// Format 1 knew only the original town, and its people by position: a group was a bit mask, and
// bonds, stances, bodies and minds were arrays of four. This file reads all that as format 2.

const firstCast = 4

func firstPeople() []*pack.Character { return towns.Grokbox().People[:firstCast] }

var maskFields = []string{"circle", "hearers", "with", "pair", "absent", "heard", "members", "silent", "present"}

// unmasked returns JSON with each mask as a list of keys. A quotation mark within a text is escaped,
// so no text can pass for a field.
func unmasked(text []byte) []byte {
	out := make([]byte, 0, len(text)*5/4)
	for {
		before, rest, found := bytes.Cut(text, []byte(`":`))
		if out = append(out, before...); !found {
			return out
		}
		out, text = append(out, `":`...), rest
		mask, digits := 0, 0
		for ; digits < min(len(rest), 2) && '0' <= rest[digits] && rest[digits] <= '9'; digits++ {
			mask = 10*mask + int(rest[digits]-'0')
		}
		if digits > 0 && slices.Contains(maskFields, string(before[bytes.LastIndexByte(before, '"')+1:])) {
			out, text = appendGroup(out, mask), rest[digits:]
		}
	}
}

func appendGroup(out []byte, mask int) []byte {
	out = append(out, '[')
	for i, c := range firstPeople() {
		if mask>>i&1 == 1 {
			out = append(append(append(out, '"'), c.Key...), `",`...)
		}
	}
	return append(bytes.TrimSuffix(out, []byte(",")), ']')
}

type proposal1 struct {
	world.Proposal
	Stances [firstCast]world.Stance `json:"stances"`
}

func (p proposal1) upgraded() world.Proposal {
	for i, c := range firstPeople() {
		switch p.Stances[i] {
		case world.For:
			p.Backers = p.Backers.With(c.Key)
		case world.Against:
			p.Opposers = p.Opposers.With(c.Key)
		case world.Unsure:
		}
	}
	return p.Proposal
}

// keyed names the other end of each bond in an array of four. Those already named are left as they are.
func keyed(bonds []world.Bond) {
	for i, c := range firstPeople()[:min(len(bonds), firstCast)] {
		if bonds[i].With == world.Nobody {
			bonds[i].With, bonds[i].Name = c.Key, c.Name
		}
	}
}

// decodeEvent1 also reads the later events of the day on which a town was migrated.
func decodeEvent1(line []byte) (world.Event, error) {
	e, err := decode[struct {
		world.Event
		Proposal *proposal1 `json:"proposal"`
	}](unmasked(line))
	if keyed(e.Bonds); e.Proposal != nil {
		e.Event.Proposal = new(e.Proposal.upgraded())
	}
	return e.Event, err
}

func decodeState1(text []byte) (world.State, error) {
	s, err := decode[struct {
		world.State
		Bodies    [firstCast]world.Body `json:"bodies"`
		Minds     [firstCast]world.Mind `json:"minds"`
		Proposals []proposal1           `json:"proposals"`
	}](unmasked(text))
	for i, c := range firstPeople() {
		mind := s.Minds[i]
		keyed(mind.Bonds)
		mind.Bonds = world.Only(mind.Bonds, func(b world.Bond) bool { return b.Talked != 0 })
		s.Stage = append(s.Stage, &world.Person{Profile: c.Profile, Body: s.Bodies[i], Mind: mind})
	}
	s.Setting, s.State.Proposals = towns.Grokbox().Setting, world.Mapped(s.Proposals, proposal1.upgraded)
	return s.State, err
}

// decodeCheckpoint1 splits the rules' state into parts. A cue that was open is let expire, as after
// any slow call, so a talk that was under way ends there and is remembered.
func decodeCheckpoint1(text []byte) (world.Checkpoint, error) {
	type fields = map[string]json.RawMessage
	text = unmasked(text)
	s, err := decode[struct {
		Lives [firstCast]fields `json:"lives"`
		Talks json.RawMessage   `json:"talks"`
	}](text)
	checkpoint := world.Checkpoint{world.TownPart: text, world.TalksPart: []byte("null")}
	if s.Talks != nil {
		checkpoint[world.TalksPart] = s.Talks
	}
	for i, c := range firstPeople() {
		delete(s.Lives[i], "cue")
		delete(s.Lives[i], "turn")
		delete(s.Lives[i], "goal")                                      // so that the body takes its stand afresh
		checkpoint[world.LifePart(c.Key)], _ = json.Marshal(s.Lives[i]) // it has just been decoded
	}
	return checkpoint, err
}
