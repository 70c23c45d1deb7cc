package prompt

import (
	"fmt"

	"grokbox/world"
)

// plainEvery is how often a line is asked for without the speaker's mannerism.
const plainEvery = 3

// asked ends the situation with what is wanted of the person right now.
func (s *draft) asked() {
	c := s.cue
	switch c.Kind {
	case world.CueTalk, world.CueScene, world.CueMutter:
		s.subject()
		s.floor()
		if c.Kind != world.CueScene && c.Seed%plainEvery == 0 {
			s.add(vital, "%s", common.Plainly)
		}
	case world.CuePlan:
		s.add(vital, "The hours are %s to %s, when your habit is to be %s.", c.Plan.From.Clock(), c.Plan.Until.Clock(), s.pack.Map.Site(c.Plan.Usual).At)
		if s.subject(); c.Plan.Invited {
			s.add(vital, `It invites you for those hours. To come, do is "go %s".`, c.Subject.Place)
		}
	case world.CueReflect:
		if c.Ponders != "" {
			s.add(vital, "Tonight, conclude something about yourself: how you came to be so %s.", c.Ponders)
		}
	case world.CueReach:
		s.add(vital, "%s comes to mind, but any will do.", c.NameOf(c.To))
	case world.CueSeed:
		if from := labelOf(c, c.Subject); from != "" {
			s.add(vital, "It grows out of %s.", from)
		} else if c.Subject.Words != "" {
			s.add(vital, "It begins as: %s (%s).", c.Subject.Words, c.Subject.Place)
		}
	case world.CueChoose:
		s.choice()
	case world.CueInterview:
		s.add(vital, "The question: %s", c.Question)
	}
}

// tabled reports whether the cue's subject is one that the talk is already about.
func tabled(cue *world.Cue) bool { return len(cue.Heard) > 0 && !cue.Turning }

// put returns the last line of a talk that the cue is a reply to, if there is one.
func put(cue *world.Cue) world.Heard {
	if !tabled(cue) {
		return world.Heard{}
	}
	return cue.Heard[len(cue.Heard)-1]
}

func (s *draft) subject() {
	c, you, your := s.cue, "You", "your"
	if c.Kind == world.CueScene {
		you, your = c.Self.Name, c.Self.Name+"'s"
	}
	switch last, known := put(c), labelOf(c, c.Subject); {
	case last.Invites():
		day := when(last.Subject.Due(c.Tick), c.Tick)
		s.add(vital, "%s asks %s to meet %s, %s %d:00. Accept or refuse.", c.NameOf(last.Who), s.name(c.Who), s.pack.Map.Site(last.Subject.Place).At, day, last.Subject.Hour)
	case last.Move == world.Offer:
		s.add(vital, "That is an offer. Accept or refuse.")
	case s.lasting(known):
	case known != "" && tabled(c):
		s.add(vital, "The talk is about %s.", known)
	case known != "":
		s.add(vital, "%s is on %s mind.", known, your)
	case urge(c) != "" && (c.Kind == world.CueScene || c.Subject.Topic == world.AboutPromise): // the task has said how
		s.add(vital, "%s might %s%s.", you, urge(c), hint(c.Subject))
	case urge(c) != "":
		s.add(vital, `You might %s%s: then about is "%s", and words is that.`, urge(c), hint(c.Subject), c.Subject.Topic)
	}
}

// urge words a subject that invites something new, and is "" for any other.
func urge(cue *world.Cue) string {
	if tabled(cue) || labelOf(cue, cue.Subject) != "" {
		return ""
	}
	return urges[cue.Subject.Topic]
}

var urges = map[world.Topic]string{
	world.AboutPromise:  "ask to meet somewhere later, for a reason",
	world.AboutRule:     "lay down a new rule",
	world.AboutName:     "propose a name for the whole town",
	world.AboutKeepsake: "keep an unfinished sentence",
}

func hint(subject world.Subject) string {
	switch {
	case subject.Words != "":
		return fmt.Sprintf(` ("%s")`, subject.Words)
	case subject.Place != "" && subject.Hour != 0:
		return fmt.Sprintf(" (%s %d)", subject.Place, subject.Hour)
	}
	return ""
}

// floor says whose turn it is, and where in the talk.
func (s *draft) floor() {
	c := s.cue
	switch {
	case c.Kind == world.CueMutter:
	case c.Kind == world.CueScene:
		s.add(vital, "%s speaks first.", c.NameOf(c.Who))
	case len(c.Heard) == 0:
		s.add(vital, "Open the talk, to %s.", c.NameOf(c.To))
	case c.Turning:
		s.add(vital, "Speak to %s. You may move on to something else, without announcing it.", c.NameOf(c.To))
	default:
		s.add(vital, "Reply to %s.", c.NameOf(c.To))
	}
}
