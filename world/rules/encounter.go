package rules

import (
	"slices"

	"grokbox/world"
)

const (
	busyGap  world.Tick = 4                      // between talks where people gather
	vigilGap            = world.TicksPerHour / 2 // at a rumor's place
	quietGap world.Tick = 260                    // and elsewhere

	pairPercent  = 40 // the chance that two talk alone where three could
	meetingLines = 4  // the least that a promised meeting runs to

	// A crowd holds one more talk at once for each so many in earshot, up to what a watcher can follow.
	crowdPerTalk = 5
	mostInCrowd  = 4

	// In a large cast talks begin this far apart, which leaves two or three going and a log that can be read.
	talksApart world.Tick = 95
)

// openTalks starts a talk wherever willing bodies are close and there is room for another.
func (t *Town) openTalks() {
	if t.pack.Population != nil {
		t.castScene()
		return
	}
	t.openMeetings()
	if len(t.stage) > smallCast && slices.ContainsFunc(t.talks, func(in talk) bool { return t.now-in.Began < talksApart }) {
		return
	}
	willing := company(world.Only(t.stage, t.willing))
	for len(willing) > 1 {
		first := willing.best(t.keenness)
		willing = willing.without(first)
		members, size := company{first}, maxSpeakers
		if t.dice.Percent(pairPercent) {
			size--
		}
		candidates := willing
		if len(t.stage) > smallCast { // most of a large cast is nowhere near
			candidates = world.Only(willing, func(other *actor) bool { return t.near(first, other, talkReach) })
		}
		for len(candidates) > 0 && len(members) < size {
			other := candidates.best(func(other *actor) int { return t.keenness(other)/2 + t.rapport(first, other) })
			if candidates = candidates.without(other); t.joins(other, members) {
				members = append(members, other)
			}
		}
		if len(members) > 1 {
			t.openTalk(t.together(members...), 0)
			return
		}
	}
}

// openMeetings lets two who have kept a promise talk, whoever else is about.
func (t *Town) openMeetings() {
	for _, promise := range t.state.Promises {
		if promise.Outcome != world.Kept || t.now >= promise.Due+waitFor {
			continue
		}
		pair := t.company(promise.Pair)
		ready := func(p *actor) bool { return t.free(p) && t.awake(p) && t.now-p.Talked >= busyGap }
		if len(pair) == 2 && ready(pair[0]) && ready(pair[1]) && t.near(pair[0], pair[1], talkReach) {
			t.openTalk(promise.Pair, meetingLines)
		}
	}
}

// keenness scores how much an actor wants a talk: the longer since the last, the more.
func (t *Town) keenness(p *actor) int {
	return int(t.now-p.Talked)/20 - 8*p.reticence() + t.dice.Roll(20)
}

func (t *Town) willing(p *actor) bool {
	body, gap := &p.Body, quietGap
	if t.site(body.Place).Busy() || body.Doing == world.Seeking || body.Doing == world.Waiting || t.called(p) && t.progress.Meeting.Begun {
		gap = busyGap
	} else if body.Doing == world.Vigil {
		gap = vigilGap
	}
	if _, cast := t.interludeGoal(p); cast || p.abed() || t.now-p.Talked < gap || !t.free(p) || t.dueElsewhere(p, nil) || !t.hasTime(p, world.CueTalk) {
		return false
	}
	crowd, talks, resting := 0, make([]*talk, 0, mostInCrowd), false
	for _, other := range t.stage {
		if !t.senses(p, other, earshot) {
			continue
		}
		if in := t.talkOf(other); in != nil && !slices.Contains(talks, in) {
			talks = append(talks, in)
		}
		// Waiting out the others' gap too lets the company reshuffle, or two pairs would take turns for ever.
		rested := t.now - other.Talked
		crowd, resting = crowd+1, resting || 0 <= rested && rested < busyGap
	}
	return !resting && len(talks) < min(1+crowd/crowdPerTalk, mostInCrowd)
}

// joins reports whether an actor falls in with every one of members.
func (t *Town) joins(p *actor, members company) bool {
	for _, other := range members {
		reach, elbowRoom := talkReach, 1
		if !t.arrived(p) || !t.arrived(other) {
			if p.Body.Place == other.Body.Place {
				return false // they can talk when they get there
			}
			reach, elbowRoom = passingReach, 2
		} else if p.Body.Doing == world.Eating && other.Body.Doing == world.Eating {
			reach = earshot // the seats may be across the room
		}
		if !t.near(p, other, reach) || t.near(p, other, elbowRoom) {
			return false
		}
	}
	return true
}

func (t *Town) openTalk(members world.Group, leastLines int) {
	length := 2 + t.dice.Roll(3)
	if t.site(t.company(members)[0].Body.Place).Busy() {
		length = 2 + len(members) + t.dice.Roll(4)
	}
	if length = max(length, leastLines); !t.settings.Scenes {
		length = min(length, max(int(longestTalk/max(t.talkLag(members), 1)), shortestTalk))
	}
	t.beginTalk(talk{Members: members, Length: length})
}

func (t *Town) beginTalk(in talk) {
	speakers := t.company(in.Members)
	in.ID, in.Place, in.Began, in.Floor = t.progress.Cues+1, t.where(speakers[0]).Key, t.now, t.now
	for _, p := range speakers {
		// Whoever was looking for company has found it.
		p.Errands = world.Only(p.Errands, func(e errand) bool { return e.Goal.Doing != world.Seeking })
	}
	if t.talks = append(t.talks, in); t.pack.Population != nil {
		t.pace()
	}
	t.cueSpeaker(&t.talks[len(t.talks)-1])
	for _, p := range speakers {
		t.steer(p) // at once, or one more step could put a wall between them
	}
}

// admit may let a bystander into a talk between two, now that it is between subjects.
func (t *Town) admit(in *talk) {
	last := t.actor(in.last().Who)
	for _, p := range t.around(last, talkReach) {
		if len(in.Members) < maxSpeakers && t.free(p) && !p.abed() && !t.dueElsewhere(p, in.Members) && t.joins(p, t.company(in.Members)) &&
			t.dice.Roll(maxRapport) < t.rapport(p, last)-5*p.reticence() {
			in.Members, in.Length = t.company(in.Members.With(p.Key)).keys(), in.Length+1
		}
	}
}
