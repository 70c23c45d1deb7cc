package offline

import (
	"strconv"

	"grokbox/world"
)

// temperament is what a bot adds to the score of each kind of thing that is put to it.
type temperament struct{ rumor, rule, name, favour, duty int }

var temperaments = world.PerBot[temperament]{
	{rumor: 10, rule: 5, name: 10, favour: 25, duty: 15}, // Spark wants things to be true
	{rumor: -6, rule: 60, name: -5, favour: 5, duty: 45}, // Bolt wants them in writing
	{rumor: -4, rule: 0, name: 5, favour: 15, duty: 25},  // Root has heard it all before
	{rumor: 4, rule: -15, name: -5, favour: 5, duty: 5},  // Glitch believes anything but an instruction
}

func (m *mind) temperament() *temperament { return temperaments.Of(m.Who) }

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

// taste is how a rumor or proposal strikes this bot, from -spread to spread. It follows from the ID,
// so it holds from day to day and differs from town to town.
func (m *mind) taste(id world.ID, spread int) int {
	return int(world.Fingerprint(strconv.Itoa(int(id))+m.Who.String())>>8)%(2*spread+1) - spread
}

var moodSway = map[world.Mood]int{world.Glad: 10, world.Lonely: 10, world.Cross: -20, world.Tired: -5}

// sway is what the bot's mood, and how it stands with another, add to whatever that one says.
func (m *mind) sway(other world.Bot) int {
	sway := moodSway[m.Mood] + (m.bond(other).Trust-100)/20
	if m.recalls(other, world.TagQuarrel, world.TagStoodUp, world.TagRefused) {
		sway -= 20
	}
	return sway
}

// obliges decides whether to take an offer, or to agree to a meeting.
func (m *mind) obliges() world.Stance {
	if m.temperament().favour+m.sway(m.To)+m.whim(40) >= 0 {
		return world.For
	}
	return world.Against
}

// feeling is how saying a line leaves the bot toward its listener: as the script marks it, or else
// by whether the two agree, or else as the mood takes it.
func (m *mind) feeling(l *line) int {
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
func (m *mind) accord(l *line) int {
	theirs := m.Heard[len(m.Heard)-1].Subject.Stance
	switch {
	case !l.sided:
		return 0
	case theirs == world.Against:
		return -int(l.stance)
	}
	return int(l.stance)
}
