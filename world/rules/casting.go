package rules

import (
	"slices"

	"grokbox/world"
)

// Where people come and go, talks are rationed, so that what a town costs follows neither its
// population nor how crowded its stage is.
const (
	sceneEvery   world.Tick = 240            // on average, at the most
	scenesSaved             = 2 * sceneEvery // what a quiet night can put by
	sceneGap     world.Tick = 60             // between two beginnings, so that a watcher can follow both
	worthAScene             = 12             // a lower score is silence
	thirdPercent            = 45
)

// What adds to the score of two who might talk.
const (
	meetingScore   = 60 // their circle is meeting
	errandScore    = 60 // one came with the other, or to see them
	circleScore    = 10
	interestScore  = 8
	newsScore      = 10
	unheardScore   = 12 // for each who has not spoken since they came
	lonelyScore    = 25 // a regular has been left out, and watchers follow those
	reunionScore   = 25 // they know each other, and it has been a while
	warmthPerScore = 30
	castingWhim    = 16
	talkedOutScore = -80 // they have only just talked
	talkedOutFor   = 6 * world.TicksPerHour
)

// castScene starts a talk among the two or three who have most reason for one, if any have enough.
func (t *Town) castScene() {
	// A promise and a circle have their talks at once, and others wait the longer for it.
	meeting := &t.progress.Meeting
	owed := meeting.Begun && !meeting.Heard
	if t.openMeetings(); t.now < t.progress.Paced && !owed {
		return
	}
	willing := company(world.Only(t.stage, func(p *actor) bool {
		if t.called(p) {
			return meeting.Begun && t.free(p) && t.arrived(p)
		}
		return t.now >= t.progress.Paced && p.Goal.Doing != world.Leaving && t.willing(p)
	}))
	var members company
	highest := worthAScene - 1
	for i, a := range willing {
		for _, b := range willing[i+1:] {
			if !t.joins(b, company{a}) {
				continue
			}
			if score := t.affinity(a, b) + t.dice.Roll(castingWhim); score > highest {
				members, highest = company{a, b}, score
			}
		}
	}
	if members == nil {
		return
	}
	others := company(world.Only(willing, func(p *actor) bool { return !slices.Contains(members, p) && t.joins(p, members) }))
	draw := func(p *actor) int { return t.affinity(p, members[0]) + t.affinity(p, members[1]) }
	if third := others.best(draw); third != nil && draw(third) >= 2*worthAScene && (t.called(third) || t.dice.Percent(thirdPercent)) {
		members = append(members, third)
	}
	meeting.Heard = meeting.Heard || t.called(members[0])
	t.openTalk(t.together(members...), 0)
}

// pace books a talk against the ration.
func (t *Town) pace() {
	p := &t.progress
	p.Rationed = max(p.Rationed, t.now-scenesSaved) + sceneEvery
	p.Paced = max(p.Rationed, t.now+sceneGap)
}

// affinity scores a talk between two: by circle, bond, topic, recency and how much it matters.
func (t *Town) affinity(a, b *actor) int {
	bond := a.Mind.Bond(b.Key).Mutual(b.Mind.Bond(a.Key))
	_, aHasNews := t.news(a, b.Key)
	_, bHasNews := t.news(b, a.Key)
	score := (a.Mind.Bond(b.Key).Warmth()+b.Mind.Bond(a.Key).Warmth())/(2*warmthPerScore) + a.character.Eager + b.character.Eager
	for _, reason := range []struct {
		holds bool
		score int
	}{
		{t.called(a) && t.called(b), meetingScore},
		{t.called(a) != t.called(b), -meetingScore},
		{a.Visit.With == b.Key || b.Visit.With == a.Key, errandScore},
		{overlaps(a.Circles, b.Circles), circleScore},
		{overlaps(a.Interests, b.Interests), interestScore},
		{aHasNews || bHasNews, newsScore},
		{!a.visiting() && a.Body.Mood == world.Lonely || !b.visiting() && b.Body.Mood == world.Lonely, lonelyScore},
		{a.Talked == 0, unheardScore},
		{b.Talked == 0, unheardScore},
		{bond.Talked != 0 && t.now-bond.Talked > 3*world.TicksPerDay, reunionScore},
		{bond.Talked != 0 && t.now-bond.Talked < talkedOutFor, talkedOutScore},
	} {
		if reason.holds {
			score += reason.score
		}
	}
	return score
}

func overlaps(a, b []string) bool {
	return slices.ContainsFunc(a, func(item string) bool { return slices.Contains(b, item) })
}

// afterTalk sees to whatever a talk that is over means for more than its speakers' minds.
func (t *Town) afterTalk(in *talk) {
	if len(in.Heard) == 0 {
		return
	}
	t.minute(in)
	members := t.company(in.Members)
	for i, a := range members {
		for _, b := range members[i+1:] {
			t.reckon(a, b, in)
			if t.court(a, b); t.pack.Population != nil {
				t.expect(a, b, in)
			}
		}
	}
}
