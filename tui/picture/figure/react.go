package figure

import (
	"grokbox/world"
)

// Face names a mood or a reaction, as in art/faces.txt.
type Face string

const (
	calm  = Face(world.Calm)
	glad  = Face(world.Glad)
	cross = Face(world.Cross)

	shut  Face = "shut"
	laugh Face = "laugh"
	doubt Face = "doubt"
	awe   Face = "awe"
)

// Sign names what hangs beside a head, as in art/faces.txt.
type Sign string

const (
	sleep Sign = "sleep"
	love  Sign = "love"
)

// sinkTicks is how long before a line's end a listener shows what they make of it.
const sinkTicks = 26

// converse adds what somebody is saying or hearing to their pose. Busy hands keep to their work.
func (p *Pose) converse(snap *world.Snapshot, who *world.Person, busy bool) {
	now, said := snap.Tick, who.Mind.LastLine()
	speaking := said != nil && now < said.Until
	p.Mouth = speaking && now/mouthTicks%2 == 0
	if p.Stance == Walking || !inTalk(&who.Body) {
		return
	}
	if !busy {
		p.Act = stand
	}
	speaker, heard := lastHeard(snap, who)
	if speaker != nil {
		p.Facing = toward(who.Body.Walk.End(), speaker.Body.Walk.Tile(now))
	} else {
		p.Facing = facing(snap, who, p.Act)
	}
	switch {
	case speaking && (heard == nil || heard.Tick < said.Tick):
		p.speak(said, heard, busy)
	case heard != nil && now < heard.Until:
		if said != nil && offers(said) && said.Talk == heard.Talk && heard.Move == world.Refuse {
			p.Act = give // and is left holding it
		}
		if now >= heard.Until-sinkTicks {
			p.react(who, heard)
		}
	case said != nil && offers(said) && (heard == nil || heard.Tick < said.Tick):
		p.Act = give
	}
	if p.Sign != "" {
		p.Step = int(now / frameTicks % 2)
	}
}

// inTalk tells a body that is held in a talk from one that is only after somebody.
func inTalk(b *world.Body) bool {
	return b.With != world.Nobody && b.Doing != world.Following && b.Doing != world.Seeking && b.Doing != world.Waiting
}

// talkPause is the longest from the end of a line to the end of its answer.
const talkPause = 80

// lastHeard returns the latest line said to somebody in the talk that they are in.
func lastHeard(snap *world.Snapshot, who *world.Person) (speaker *world.Person, heard *world.Line) {
	for _, other := range snap.Stage {
		line := other.Mind.LastLine()
		if line != nil && line.Hearers.Has(who.Key) && snap.Tick < line.Until+talkPause && (heard == nil || line.Tick > heard.Tick) {
			speaker, heard = other, line
		}
	}
	return speaker, heard
}

func offers(line *world.Line) bool {
	return line.Move == world.Offer && line.Subject.Topic != world.AboutPromise && len(line.Hearers) > 0
}

func (p *Pose) speak(said, heard *world.Line, busy bool) {
	if !busy {
		p.Act = talk
	}
	switch {
	case offers(said):
		p.Act, p.Face = give, glad
	case said.Move == world.Accept && heard != nil && heard.Talk == said.Talk && offers(heard):
		p.Act, p.Face, p.Sign = take, glad, love
	case said.Feeling <= -world.MaxFeeling:
		p.Face, p.Sign = cross, Sign(cross)
	case said.Move == world.Doubt:
		p.Face = doubt
	case said.Feeling < 0:
		p.Face = cross
	case said.Feeling > 0:
		p.Face = glad
	}
}

// laughOdds is how many pleasantries there are to one that makes a listener laugh.
const laughOdds = 2

// react shows how a line lands.
func (p *Pose) react(who *world.Person, heard *world.Line) {
	belief, known := who.Mind.Belief(heard.Subject.ID)
	switch rumor := heard.Subject.Topic == world.AboutRumor && heard.Subject.Stance != world.Against; {
	case heard.Feeling <= -world.MaxFeeling:
		p.Face = Face(world.Uneasy)
	case rumor && known && belief.Since >= heard.Tick && belief.Stance() != world.Against:
		p.Face, p.Sign = awe, Sign(awe)
	case rumor && known && belief.Stance() == world.Against, heard.Move == world.Propose && who.Body.Mood == world.Cross:
		p.Face, p.Sign = doubt, Sign(doubt)
	case heard.Feeling >= world.MaxFeeling:
		p.Face, p.Sign = glad, love
	case heard.Feeling > 0 && (heard.Move == world.Answer || heard.Move == world.Claim) && (int(heard.Tick)+who.Number)%laughOdds == 0:
		p.Face, p.Sign = laugh, Sign(laugh)
	case heard.Feeling > 0:
		p.Face = glad
	}
}
