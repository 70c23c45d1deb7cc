package prompt

import (
	"fmt"

	"grokbox/world"
)

// asked ends the situation with what is wanted of the bot right now.
func (s *sheet) asked() {
	s.under("")
	c := s.cue
	switch c.Kind {
	case world.CueTalk, world.CueScene, world.CueMutter:
		s.subject()
		s.floor()
	case world.CuePlan:
		s.add(vital, "From %s to %s you would be %s.", c.Plan.From.Clock(), c.Plan.Until.Clock(), c.Plan.Usual.Site().At)
		s.subject()
	case world.CueReach:
		s.add(vital, "%s comes to mind first.", c.To.Name())
	case world.CueSeed:
		if from := labelOf(c, c.Subject); from != "" {
			s.add(vital, "It grows out of %s.", from)
		} else {
			s.add(vital, "It begins as: %s (%s).", c.Subject.Words, c.Subject.Place)
		}
	case world.CueInterview:
		s.add(vital, "The question: %s", c.Question)
	}
}

// tabled reports whether the cue's subject is one that the talk is already about.
func tabled(cue *world.Cue) bool { return len(cue.Heard) > 0 && !cue.Turning }

func (s *sheet) subject() {
	c := s.cue
	subject, known := c.Subject, labelOf(c, c.Subject)
	switch {
	case known != "" && tabled(c):
		s.add(vital, "The talk is about %s.", known)
	case known != "":
		s.add(vital, "%s is on your mind.", known)
	case !tabled(c):
		if urge := urges[subject.Topic]; urge != "" {
			s.add(vital, "You might %s%s.", urge, hint(subject))
		}
	case subject.Topic == world.AboutPromise && subject.Place != "":
		s.add(vital, "You are asked to meet %s at %d:00. Accept or refuse.", subject.Place.Site().At, subject.Hour)
	}
}

// urges word a subject that invites something new.
var urges = map[world.Topic]string{
	world.AboutPromise:  "ask to meet somewhere later, for a reason",
	world.AboutRule:     "lay down a new rule",
	world.AboutName:     "propose a name for this place",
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
func (s *sheet) floor() {
	c := s.cue
	switch {
	case c.Kind == world.CueMutter:
	case c.Kind == world.CueScene:
		s.add(vital, `%s speaks first, and is the "you" above.`, c.Who.Name())
	case len(c.Heard) == 0:
		s.add(vital, "Open the talk, to %s.", c.To.Name())
	case c.Closing:
		s.add(vital, "Have the last word, to %s: no question.", c.To.Name())
	case c.Turning:
		s.add(vital, "Change the subject, to %s.", c.To.Name())
	default:
		s.add(vital, "Reply to %s.", c.To.Name())
	}
}
