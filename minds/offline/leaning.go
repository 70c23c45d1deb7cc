package offline

import (
	"strconv"

	"grokbox/world"
)

// undecided is how far from zero a score must be to make up a mind.
const undecided = 10

func stanceOf(score int) world.Stance {
	switch {
	case score >= undecided:
		return world.For
	case score <= -undecided:
		return world.Against
	}
	return world.Unsure
}

// taste is how a rumor or proposal strikes this person, from -spread to spread. It follows from the ID,
// so it holds from day to day and differs from town to town.
func (m *moment) taste(id world.ID, spread int) int {
	return int(world.Fingerprint(strconv.Itoa(int(id))+string(m.Who))>>8)%(2*spread+1) - spread
}

var moodSway = map[world.Mood]int{world.Glad: 10, world.Lonely: 10, world.Cross: -20, world.Tired: -5}

// sway is what the person's mood, and how it stands with another, add to whatever that one says.
func (m *moment) sway(other world.Key) int {
	sway := moodSway[m.Mood] + (m.bond(other).Trust-100)/20
	if m.recalls(other, world.TagQuarrel, world.TagStoodUp, world.TagRefused) {
		sway -= 20
	}
	return sway
}

// obliges decides whether to take an offer, or to agree to a meeting.
func (m *moment) obliges() world.Stance {
	if m.leaning().Favour+m.sway(m.To)+m.whim(40) >= 0 {
		return world.For
	}
	return world.Against
}

// feeling is how saying a line leaves the person toward its listener: as the script marks it, or else
// by whether the two agree, or else as the mood takes it.
func (m *moment) feeling(l *line) int {
	switch {
	case m.To == world.Nobody:
		return 0
	case l.feeling != 0:
		return l.feeling
	case m.replying() && m.accord(l) != 0:
		return m.accord(l)
	case !m.facts.has("bond", "sour") && m.percent(35+m.sway(m.To)):
		return 1
	}
	return 0
}

// accord is 1 if a reply sides with the line before, -1 if it sides against it, and otherwise 0.
func (m *moment) accord(l *line) int {
	theirs := m.Heard[len(m.Heard)-1].Subject.Stance
	switch {
	case !l.sided:
		return 0
	case theirs == world.Against:
		return -int(l.stance)
	}
	return int(l.stance)
}
