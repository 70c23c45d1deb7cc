package world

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
	bot := best(in.Members.Without(last.Who)&^in.Silent, func(bot Bot) int { return t.urge(bot, in) })
	if bot == Nobody {
		return
	}
	for member := range in.Members.All() {
		if t.dueElsewhere(member, in.Members) {
			in.Length = min(in.Length, said+1)
		}
	}
	cue := in.cueFor(bot)
	cue.Closing = said+1 >= in.Length
	cue.Turning = said-in.Turned >= subjectRuns && !last.hanging() && !cue.Closing
	if in.Rests || in.Awaits != Nobody {
		cue.Turning = in.Rests
	}
	if bot == in.Awaits && cue.Present.Has(in.Addressed) {
		cue.To = in.Addressed // a third has its say on what that one began
	}
	if said == 0 || cue.Turning {
		cue.To = best(cue.Present, func(other Bot) int { return t.draw(bot, other) })
		cue.Subject = t.agenda(bot, cue.To, in)
		in.Turned, in.Raised = said, appended(in.Raised, cue.Subject)
	}
	if t.settings.Scenes {
		cue.Kind = CueScene
	}
	in.Next = bot
	t.ask(cue)
}

// cueFor returns the cue for a reply to the last line.
func (in *talk) cueFor(bot Bot) Cue {
	last := in.last()
	cue := Cue{Kind: CueTalk, Who: bot, Talk: in.ID, Present: in.Members.Without(bot), To: last.Who, Heard: in.Heard, Subject: last.Subject}
	if !cue.Present.Has(cue.To) {
		cue.To = cue.Present.First()
	}
	return cue
}

var moodUrge = map[Mood]int{Glad: 2, Lonely: 4, Uneasy: 1, Cross: -1, Tired: -3}

// fairShare is the cues in a day from which a bot starts to hang back, so that none has all the
// lines, or all of a model's bill.
const fairShare = 8

func (t *Town) reticence(bot Bot) int { return max(t.life(bot).Asked-fairShare, 0) }

// What adds to a bot's urge to speak, beside its character and mood.
const (
	urgeWhim      = 6   // the most that chance adds
	newsUrge      = 6   // it has a rumor that one of them has not
	addressedUrge = 3   // the last line was said to it
	dutyUrge      = 100 // and called for a reply
	opinionUrge   = 2   // it has made up its mind about the rumor on the table
	unheardUrge   = 4   // it has yet to speak
	warmthPerUrge = 250
)

// urge scores how much a bot wants the floor: by mood, bond, topic and who spoke last.
func (t *Town) urge(bot Bot, in *talk) int {
	urge := bot.Character().Eager + moodUrge[t.body(bot).Mood] - t.reticence(bot) + t.dice.roll(urgeWhim)
	last := in.last()
	if last.Who == Nobody {
		if _, ok := t.news(bot, in.Members.Without(bot)); ok {
			urge += newsUrge
		}
		return urge
	}
	if bot == in.Awaits {
		return pressing
	}
	urge += t.mind(bot).Bonds.Of(last.Who).Warmth() / warmthPerUrge
	if in.Addressed == bot && !in.Rests {
		urge += addressedUrge
		if last.hanging() || last.Subject.Topic == AboutPromise || len(in.Heard) == in.Turned+1 {
			urge += dutyUrge
		}
	}
	if belief, ok := t.mind(bot).Belief(last.Subject.ID); ok && belief.Stance() != Unsure {
		urge += opinionUrge
	}
	if _, spoke := find(in.Heard, func(h Heard) bool { return h.Who == bot }); !spoke {
		urge += unheardUrge
	}
	return urge
}

// What draws a bot to address one listener and not another. Either outweighs any liking.
const (
	newsDraw    = 20
	promiseDraw = 30
)

// draw scores how much a bot wants to address another.
func (t *Town) draw(bot, other Bot) int {
	draw := t.mind(bot).Bonds.Of(other).Warmth()/200 + t.rapport(bot, other)/6 - t.reticence(other) + t.dice.roll(10)
	if _, ok := t.news(bot, GroupOf(other)); ok {
		draw += newsDraw
	}
	if _, ok := t.unspokenPromise(bot, other); ok {
		draw += promiseDraw
	}
	return draw
}
