package rules

import (
	"slices"

	"grokbox/world"
)

// cueSpeaker chooses who speaks next, to whom and about what, and asks that mind. If nobody is left
// to speak, it leaves Next as Nobody.
func (t *Town) cueSpeaker(in *talk) {
	if len(in.Script) > 0 {
		t.readScript(in)
		return
	}
	if in.Rests {
		t.admit(in)
	}
	last, said := in.last(), len(in.Heard)
	p := t.company(in.Members.Without(in.Silent.With(last.Who)...)).best(func(p *actor) int { return t.urge(p, in) })
	if p == nil {
		return
	}
	for _, member := range t.company(in.Members) {
		if t.dueElsewhere(member, in.Members) {
			in.Length = min(in.Length, said+1)
		}
	}
	cue := in.cueFor(p.Key)
	cue.Closing = said+1 >= in.Length
	cue.Turning = said-in.Turned >= subjectRuns && !hanging(last) && !cue.Closing
	if in.Rests || in.Awaits != world.Nobody {
		cue.Turning = in.Rests
	}
	if p.Key == in.Awaits && cue.Present.Has(in.Addressed) {
		cue.To = in.Addressed // a third has its say on what that one began
	}
	if said == 0 || cue.Turning {
		to := t.company(cue.Present).best(func(other *actor) int { return t.draw(p, other) })
		cue.To, cue.Subject = to.Key, t.agenda(p, to, in)
		in.Turned, in.Raised = said, world.Appended(in.Raised, cue.Subject)
	}
	if t.settings.Scenes {
		cue.Kind = world.CueScene
	}
	in.Next = p.Key
	t.ask(p, cue)
}

// cueFor returns the cue for a reply to the last line.
func (in *talk) cueFor(who world.Key) world.Cue {
	last := in.last()
	cue := world.Cue{Kind: world.CueTalk, Who: who, Talk: in.ID, Present: in.Members.Without(who), To: last.Who, Heard: in.Heard, Subject: last.Subject, Interlude: in.Interlude}
	if !cue.Present.Has(cue.To) {
		cue.To = cue.Present.First()
	}
	return cue
}

var moodUrge = map[world.Mood]int{world.Glad: 2, world.Lonely: 4, world.Uneasy: 1, world.Cross: -1, world.Tired: -3}

// fairShare is the cues in a day from which a person starts to hang back, so that none has all the
// lines, or all of a model's bill.
const fairShare = 8

func (p *actor) reticence() int { return max(p.Asked-fairShare, 0) }

// What adds to a person's urge to speak, beside their character and mood.
const (
	urgeWhim      = 6   // the most that chance adds
	newsUrge      = 6   // they have a rumor that one of the others has not
	addressedUrge = 3   // the last line was said to them
	dutyUrge      = 100 // and called for a reply
	opinionUrge   = 2   // they have made up their mind about the rumor on the table
	unheardUrge   = 4   // they have yet to speak
	warmthPerUrge = 250
)

// urge scores how much an actor wants the floor: by mood, bond, topic and who spoke last.
func (t *Town) urge(p *actor, in *talk) int {
	urge := p.character.Eager + moodUrge[p.Body.Mood] - p.reticence() + t.dice.Roll(urgeWhim)
	if p.Key == in.Awaits {
		return pressing
	}
	last := in.last()
	if last.Who == world.Nobody {
		if _, ok := t.news(p, in.Members.Without(p.Key)...); ok {
			urge += newsUrge
		}
		return urge
	}
	urge += p.Mind.Bond(last.Who).Warmth() / warmthPerUrge
	if in.Addressed == p.Key && !in.Rests {
		urge += addressedUrge
		if hanging(last) || last.Subject.Topic == world.AboutPromise || len(in.Heard) == in.Turned+1 {
			urge += dutyUrge
		}
	}
	if belief, ok := p.Mind.Belief(last.Subject.ID); ok && belief.Stance() != world.Unsure {
		urge += opinionUrge
	}
	if !slices.ContainsFunc(in.Heard, func(h world.Heard) bool { return h.Who == p.Key }) {
		urge += unheardUrge
	}
	return urge
}

// What draws a person to address one listener and not another. Either outweighs any liking.
const (
	newsDraw    = 20
	promiseDraw = 30
)

// draw scores how much an actor wants to address another.
func (t *Town) draw(p, other *actor) int {
	draw := p.Mind.Bond(other.Key).Warmth()/200 + t.rapport(p, other)/6 - other.reticence() + t.dice.Roll(10)
	if _, ok := t.news(p, other.Key); ok {
		draw += newsDraw
	}
	if _, ok := t.unspokenPromise(p, other); ok {
		draw += promiseDraw
	}
	return draw
}
