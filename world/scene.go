package world

// readScript takes a scene's next line as if its mind had just been asked and had answered.
func (t *Town) readScript(in *talk) {
	line := in.Script[0]
	cue := in.cueFor(line.Who)
	cue.Tick = t.state.Now
	in.Next, in.Script = line.Who, in.Script[1:]
	life := t.life(line.Who)
	life.Cue, life.Turn = &cue, &line.Turn
}

// tidyScene returns the lines of a scene that its own speakers say, made safe.
func tidyScene(scene []SceneLine, speakers Group) []SceneLine {
	scene = only(scene, func(line SceneLine) bool { return speakers.Has(line.Who) })
	return mapped(scene[:min(len(scene), MaxSceneLines)], func(line SceneLine) SceneLine {
		return SceneLine{Who: line.Who, Turn: line.Turn.tidied(line.Who)}
	})
}

// shareable reports whether a subject may go into a scene's cue, which all its speakers share.
func (t *Town) shareable(bot Bot, subject Subject, in *talk) bool {
	switch subject.Topic {
	case AboutMemory:
		memory, _ := byID(t.mind(bot).Memories, subject.ID)
		return memory.ReadableBy(in.Members)
	case AboutPromise:
		return subject.ID == 0 || in.Members.Len() == 2
	}
	return subject.Topic != AboutKeepsake
}
