package world

const (
	busyGap  Tick = 4                // between talks where people gather
	vigilGap      = TicksPerHour / 2 // at a rumor's place
	quietGap Tick = 260              // and elsewhere

	pairPercent  = 40 // the chance that two talk alone where three could
	meetingLines = 4  // the least that a promised meeting runs to
)

// busy reports whether talk is thick at a place.
func busy(place Place) bool { return place == Square || place == Inn }

// openTalks starts a talk wherever willing bodies are close and nobody nearby is already speaking.
func (t *Town) openTalks() {
	t.openMeetings()
	var willing Group
	for _, bot := range Bots {
		if t.willing(bot) {
			willing = willing.With(bot)
		}
	}
	for willing.Len() > 1 {
		first := best(willing, t.keenness)
		willing = willing.Without(first)
		members := GroupOf(first)
		size := maxSpeakers
		if t.dice.percent(pairPercent) {
			size--
		}
		for candidates := willing; candidates != 0 && members.Len() < size; {
			other := best(candidates, func(other Bot) int { return t.keenness(other)/2 + t.rapport(first, other) })
			if candidates = candidates.Without(other); t.joins(other, members) {
				members = members.With(other)
			}
		}
		if members.Len() > 1 {
			t.openTalk(members, 0)
			return
		}
	}
}

// openMeetings lets two who have kept a promise talk, whoever else is about.
func (t *Town) openMeetings() {
	for _, promise := range t.books.Promises {
		ready := promise.Outcome == Kept && t.state.Now < promise.Due+waitFor
		for bot := range promise.Pair.All() {
			ready = ready && t.free(bot) && t.state.Now-t.life(bot).Talked >= busyGap && t.around(promise.Other(bot), talkReach).Has(bot)
		}
		if ready {
			t.openTalk(promise.Pair, meetingLines)
		}
	}
}

// keenness scores how much a bot wants a talk: the longer since its last, the more.
func (t *Town) keenness(bot Bot) int {
	return int(t.state.Now-t.life(bot).Talked)/20 - 8*t.reticence(bot) + t.dice.roll(20)
}

func (t *Town) willing(bot Bot) bool {
	body, gap := t.body(bot), quietGap
	if busy(body.Place) || body.Doing == Seeking || body.Doing == Waiting {
		gap = busyGap
	} else if body.Doing == Vigil {
		gap = vigilGap
	}
	if body.Doing == Sleeping || t.state.Now-t.life(bot).Talked < gap || !t.free(bot) || t.dueElsewhere(bot, 0) {
		return false
	}
	for other := range t.around(bot, earshot).All() {
		// Waiting out the others' gap too lets the company reshuffle, or two pairs would take turns for ever.
		if rested := t.state.Now - t.life(other).Talked; t.talkOf(other) != nil || 0 <= rested && rested < busyGap {
			return false
		}
	}
	return true
}

// joins reports whether a bot falls in with every one of members.
func (t *Town) joins(bot Bot, members Group) bool {
	for other := range members.All() {
		reach, elbowRoom := talkReach, 1
		if !t.arrived(bot) || !t.arrived(other) {
			if t.body(bot).Place == t.body(other).Place {
				return false // they can talk when they get there
			}
			reach, elbowRoom = passingReach, 2
		}
		if !t.near(bot, other, reach) || t.near(bot, other, elbowRoom) {
			return false
		}
	}
	return true
}

func (t *Town) openTalk(members Group, leastLines int) {
	place := t.where(members.First())
	in := talk{ID: t.state.Cues + 1, Members: members, Place: place, Floor: t.state.Now, Length: 2 + t.dice.roll(3)}
	if busy(t.body(members.First()).Place) {
		in.Length = 2 + members.Len() + t.dice.roll(4)
	}
	in.Length = max(in.Length, leastLines)
	for bot := range members.All() {
		// Whoever was looking for company has found it.
		t.life(bot).Errands = only(t.life(bot).Errands, func(e errand) bool { return e.Goal.Doing != Seeking })
	}
	t.state.Talks = append(t.state.Talks, in)
	t.cueSpeaker(&t.state.Talks[len(t.state.Talks)-1])
	for bot := range members.All() {
		t.steer(bot) // at once, or one more step could put a wall between them
	}
}

// admit may let a bystander into a talk between two, now that it is between subjects.
func (t *Town) admit(in *talk) {
	for bot := range t.around(in.last().Who, talkReach).All() {
		if in.Members.Len() < maxSpeakers && t.free(bot) && t.body(bot).Doing != Sleeping && !t.dueElsewhere(bot, in.Members) && t.joins(bot, in.Members) &&
			t.dice.roll(maxRapport) < t.rapport(bot, in.last().Who)-5*t.reticence(bot) {
			in.Members, in.Length = in.Members.With(bot), in.Length+1
		}
	}
}
