package world

import "slices"

// talk is a window in which two or three bodies trade lines. Its slices are never written through.
type talk struct {
	ID      ID    `json:"id"`
	Members Group `json:"members"`
	Place   Place `json:"place"`
	Length  int   `json:"length"` // the lines that it is meant to run to

	Heard     []Heard     `json:"heard,omitempty"`
	Next      Bot         `json:"next,omitempty"` // whose turn is awaited; Nobody once the last line is out
	Floor     Tick        `json:"floor"`          // when the next line may come
	Silent    Group       `json:"silent,omitempty"`
	Addressed Bot         `json:"addressed,omitempty"` // whom the last line was said to
	Awaits    Bot         `json:"awaits,omitempty"`    // as the last line's turn had it
	Rests     bool        `json:"rests,omitempty"`     // likewise
	Turned    int         `json:"turned,omitempty"`    // the line at which the subject last changed
	Raised    []Subject   `json:"raised,omitempty"`    // what code has suggested so far
	Script    []SceneLine `json:"script,omitempty"`    // the rest of a scene

	Feelings PerBot[PerBot[int]] `json:"feelings"` // the sum of each speaker's, toward each listener
	Outcome  Heard               `json:"outcome,omitzero"`
	Offerer  Bot                 `json:"offerer,omitempty"` // whose offer Outcome took or refused
}

const (
	maxSpeakers      = 3
	overlap     Tick = 8  // a reply may start this long before the last bubble goes
	waitHeld    Tick = 40 // bodies wait this long on a slow mind, then walk on
	subjectRuns      = 3  // lines, before a talk may turn to something else
	overrun          = 2  // extra lines, so that a question is not left hanging
)

func (t *Town) talkOf(bot Bot) *talk {
	for i := range t.state.Talks {
		if in := &t.state.Talks[i]; in.Members.Has(bot) {
			return in
		}
	}
	return nil
}

// heldByTalk returns the goal of standing still, for as long as a bot's talk is moving along.
func (t *Town) heldByTalk(bot Bot) (goal, bool) {
	in, current := t.talkOf(bot), t.life(bot).Goal
	if in == nil || t.state.Now > in.Floor+waitHeld {
		return goal{}, false
	}
	if current.Held {
		return current, true
	}
	held := goal{Place: current.Place, Doing: current.Doing, With: in.Members.Without(bot).First(), Held: true}
	if !t.arrived(bot) || current.Place == Loop || current.With != Nobody {
		held.Place, held.Doing = t.where(bot), Talking
	}
	return held, true
}

// runTalks lets out each line when its time comes, and ends the talks that are over.
func (t *Town) runTalks() {
	for i := 0; i < len(t.state.Talks); i++ {
		if in := &t.state.Talks[i]; t.state.Now >= in.Floor && !t.advance(in) {
			ended := *in
			t.state.Talks = slices.Delete(t.state.Talks, i, i+1)
			t.closeTalk(&ended)
			i--
		}
	}
}

// advance reports whether the talk goes on.
func (t *Town) advance(in *talk) bool {
	if in.Next == Nobody {
		return false
	}
	now, life := t.state.Now, t.life(in.Next)
	cue, turn := life.Cue, life.Turn
	if cue == nil {
		return false // it expired
	}
	if turn == nil || now < cue.Tick+thinkTime || now < in.Floor+in.Next.Character().Pause {
		return true
	}
	life.Cue, life.Turn = nil, nil
	if len(turn.Scene) > 0 {
		in.Script, in.Length = turn.Scene, len(in.Heard)+1+len(turn.Scene)
	}
	// Those who walked off while a slow mind thought do not hear it.
	apart := in.Members.Without(cue.Who)&^t.around(cue.Who, earshot) != 0
	if apart {
		t.act(cue, turn, nil)
		return false
	}
	if line := t.act(cue, turn, in); line != nil {
		t.hear(in, cue, turn, line)
	} else {
		in.Silent = in.Silent.With(cue.Who)
	}
	if in.Next = Nobody; !in.over() {
		t.cueSpeaker(in)
	}
	if in.Next == Nobody && !in.Rests {
		in.Floor += overlap
	}
	return true
}

func (in *talk) last() Heard {
	if len(in.Heard) == 0 {
		return Heard{}
	}
	return in.Heard[len(in.Heard)-1]
}

// hanging reports whether a line calls for a reply.
func (h Heard) hanging() bool {
	return h.Move == Ask || h.Move == Offer || h.Move == Propose || h.Invites()
}

func (in *talk) over() bool {
	said := len(in.Heard)
	switch {
	case len(in.Script) > 0:
		return false
	case in.last().Move == Part:
		return true
	case in.Awaits != Nobody:
		return said >= in.Length+2*overrun
	case in.Rests:
		return said+1 >= in.Length // one line is no room for a new subject
	case said >= in.Length+overrun:
		return true
	}
	return said >= in.Length && !in.last().hanging()
}

// hear enters a line in its talk, and settles the offer or invitation that it answers.
func (t *Town) hear(in *talk, cue *Cue, turn *Turn, line *Line) {
	before := in.last()
	heard := Heard{Who: cue.Who, Text: line.Text, Move: line.Move, Subject: line.Subject, Opens: line.Opens || cue.Turning, Shape: turn.Shape}
	if heard.Subject.Topic == AboutMemory {
		heard.Subject.ID = 0 // the memory is the speaker's own
	}
	switch {
	case before.Invites() && heard.agrees():
		heard.Subject = t.promise(before.Who, heard.Who, before.Subject)
	case before.Move == Offer && !before.Invites() && (heard.Move == Accept || heard.Move == Refuse):
		in.Outcome, in.Offerer = heard, before.Who
		in.Outcome.Subject.Words = before.Subject.Words
	}
	in.Heard, in.Addressed, in.Floor = appended(in.Heard, heard), cue.To, line.Until-overlap
	in.Awaits, in.Rests = turn.Awaits, turn.Rests
	if turn.Rests {
		in.Floor += overlap / 2 // let it land
	}
	*in.Feelings.Of(cue.Who).Of(cue.To) += line.Feeling
}
