package rules

import (
	"slices"

	"grokbox/world"
)

// talk is a window in which two or three bodies trade lines. Its slices are never written through.
type talk struct {
	ID      world.ID    `json:"id"`
	Members world.Group `json:"members"`
	Place   world.Place `json:"place"`
	Began   world.Tick  `json:"began,omitempty"`
	Length  int         `json:"length"` // the lines that it is meant to run to

	Interlude world.Interlude `json:"interlude,omitzero"`
	Cause     world.Subject   `json:"cause,omitzero"` // what its first speaker came to say

	Heard     []world.Heard     `json:"heard,omitempty"`
	Next      world.Key         `json:"next,omitempty"` // whose turn is awaited; Nobody once the last line is out
	Floor     world.Tick        `json:"floor"`          // when the next line may come
	Silent    world.Group       `json:"silent,omitempty"`
	Addressed world.Key         `json:"addressed,omitempty"` // whom the last line was said to
	Awaits    world.Key         `json:"awaits,omitempty"`    // as the last line's turn had it
	Rests     bool              `json:"rests,omitempty"`     // likewise
	Turned    int               `json:"turned,omitempty"`    // the line at which the subject last changed
	Raised    []world.Subject   `json:"raised,omitempty"`    // what code has suggested so far
	Voiced    bool              `json:"voiced,omitempty"`    // a model has written it as a scene, so nobody is asked again
	Script    []world.SceneLine `json:"script,omitempty"`    // the rest of a scene

	Felt    []felt      `json:"felt,omitempty"`
	Outcome world.Heard `json:"outcome,omitzero"`
	Offerer world.Key   `json:"offerer,omitempty"` // whose offer Outcome took or refused
}

// felt is the feeling that one line gave.
type felt struct {
	Who     world.Key `json:"who"`
	To      world.Key `json:"to"`
	Feeling int       `json:"feeling"`
}

// feeling sums a speaker's feelings toward a listener.
func (in *talk) feeling(who, to world.Key) (sum int) {
	for _, f := range in.Felt {
		if f.Who == who && f.To == to {
			sum += f.Feeling
		}
	}
	return sum
}

const (
	maxSpeakers            = 3
	overlap     world.Tick = 8  // a reply may start this long before the last bubble goes
	waitHeld    world.Tick = 40 // bodies wait this long on a mind that is usually quick, then walk on
	subjectRuns            = 3  // lines, before a talk may turn to something else
	overrun                = 2  // extra lines, so that a question is not left hanging
)

func (t *Town) talkOf(p *actor) *talk {
	for i := range t.talks {
		if in := &t.talks[i]; in.Members.Has(p.Key) {
			return in
		}
	}
	return nil
}

// heldByTalk returns the goal of standing still, for as long as an actor's talk is moving along.
func (t *Town) heldByTalk(p *actor) (goal, bool) {
	in, current := t.talkOf(p), p.Goal
	if in == nil || t.now > in.Floor+waitHeld && t.now > in.Floor+t.waited(in) {
		return goal{}, false
	}
	if current.Held {
		return current, true
	}
	held := goal{Place: current.Place, Doing: current.Doing, With: in.Members.Besides(p.Key), Held: true}
	if !t.arrived(p) || current.Doing == world.Patrol || current.With != world.Nobody {
		held.Place, held.Doing = t.where(p).Key, world.Talking
	}
	return held, true
}

// runTalks lets out each line when its time comes, and ends the talks that are over.
func (t *Town) runTalks() {
	for i := 0; i < len(t.talks); i++ {
		if in := &t.talks[i]; t.now >= in.Floor && !t.advance(in) {
			ended := *in
			t.talks = slices.Delete(t.talks, i, i+1)
			t.progress.Lull = t.now
			t.closeTalk(&ended)
			t.afterTalk(&ended)
			i--
		}
	}
}

// advance reports whether the talk goes on.
func (t *Town) advance(in *talk) bool {
	p := t.actor(in.Next)
	if p == nil || p.Cue == nil { // the last line is out, or the cue expired
		return false
	}
	cue, turn := p.Cue, p.Turn
	if turn == nil || t.now < cue.Tick+thinkTime || t.now < in.Floor+p.character.Pause {
		return true
	}
	p.Cue, p.Turn = nil, nil
	in.Voiced = in.Voiced || cue.Kind == world.CueScene && turn.Source == world.FromModel
	if len(turn.Scene) > 0 {
		in.Script, in.Length = turn.Scene, len(in.Heard)+1+len(turn.Scene)
		if turn.Say == "" { // another begins it
			in.Length--
			t.readScript(in)
			return true
		}
	}
	// Those who walked off while a slow mind thought do not hear it.
	if slices.ContainsFunc(t.company(in.Members), func(other *actor) bool { return other != p && !t.senses(p, other, earshot) }) {
		t.act(p, cue, turn, nil)
		return false
	}
	if line := t.act(p, cue, turn, in); line != nil {
		t.hear(in, cue, turn, line)
	} else {
		in.Silent = in.Silent.With(p.Key)
	}
	if in.Next = world.Nobody; !in.over() {
		t.cueSpeaker(in)
	}
	if in.Next == world.Nobody && !in.Rests {
		in.Floor += overlap
	}
	return true
}

func (in *talk) last() world.Heard {
	if len(in.Heard) == 0 {
		return world.Heard{}
	}
	return in.Heard[len(in.Heard)-1]
}

// hanging reports whether a line calls for a reply.
func hanging(h world.Heard) bool {
	return h.Move == world.Ask || h.Move == world.Offer || h.Move == world.Propose || h.Invites()
}

func (in *talk) over() bool {
	said := len(in.Heard)
	switch {
	case len(in.Script) > 0:
		return false
	case in.Voiced, in.last().Move == world.Part:
		return true
	case in.Awaits != world.Nobody:
		return said >= in.Length+2*overrun
	case in.Rests:
		return said+1 >= in.Length // one line is no room for a new subject
	case said >= in.Length+overrun:
		return true
	}
	return said >= in.Length && !hanging(in.last())
}

// hear enters a line in its talk, and settles the offer or invitation that it answers.
func (t *Town) hear(in *talk, cue *world.Cue, turn *world.Turn, line *world.Line) {
	before := in.last()
	heard := world.Heard{Who: cue.Who, Text: line.Text, Move: line.Move, Subject: line.Subject, Opens: line.Opens || cue.Turning, Shape: turn.Shape}
	if heard.Subject.Topic == world.AboutMemory {
		heard.Subject.ID = 0 // the memory is the speaker's own
	}
	if heard.Subject.Then != 0 {
		t.compare(&heard, before, cue, line)
	}
	switch {
	case before.Invites() && agrees(heard):
		heard.Subject = t.promise(before.Who, heard.Who, before.Subject)
	case before.Move == world.Offer && !before.Invites() && (heard.Move == world.Accept || heard.Move == world.Refuse) && before.Who != heard.Who:
		in.Outcome, in.Offerer = heard, before.Who
		in.Outcome.Subject.Words = before.Subject.Words
	}
	in.Heard, in.Addressed, in.Floor = world.Appended(in.Heard, heard), cue.To, line.Until-overlap
	in.Awaits, in.Rests = turn.Awaits, turn.Rests
	if turn.Rests {
		in.Floor += overlap / 2 // let it land
	}
	if line.Feeling != 0 {
		in.Felt = world.Appended(in.Felt, felt{cue.Who, cue.To, line.Feeling})
	}
}
