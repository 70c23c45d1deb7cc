package rules

import "grokbox/world"

// readScript takes a scene's next line as if its mind had just been asked and had answered.
func (t *Town) readScript(in *talk) {
	line := in.Script[0]
	cue := in.cueFor(line.Who)
	cue.Tick = t.now
	in.Next, in.Script = line.Who, in.Script[1:]
	p := t.actor(line.Who)
	p.Cue, p.Turn = &cue, &line.Turn
}

// shareable reports whether a subject may go into a scene's cue, which all its speakers share.
func (t *Town) shareable(in *talk, p *actor, subject world.Subject) bool {
	switch subject.Topic {
	case world.AboutMemory:
		memory, _ := t.recollection(p, subject.ID, in.Members)
		return memory.ReadableBy(in.Members)
	case world.AboutPromise:
		return subject.ID == 0 || len(in.Members) == 2
	}
	return subject.Topic != world.AboutKeepsake
}
