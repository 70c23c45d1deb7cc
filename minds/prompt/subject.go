package prompt

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"unicode"

	"grokbox/world"
)

var stanceWords = map[world.Stance]string{world.For: "for", world.Against: "against", world.Unsure: "unsure"}

// shortestRumor, in words, tells a retelling from a remark put in the wrong field.
const shortestRumor = 3

// subject works out what a line is about from its "about", "words" and "stance".
func (rd reader) subject(r reply, who world.Key, move world.Move) world.Subject {
	cue := rd.cue
	words, _ := rd.own(who, r.text("words"), world.MaxWords)
	subject, listed := labelled(cue, r.text("about"))
	if !r.has("about") && rd.keepsTo(r, move) {
		subject, listed = labelled(cue, labelOf(cue, cue.Subject))
	}
	if who != cue.Who { // a label gives the cue's own person's version and stance, which are not this speaker's
		subject.Words, subject.Stance = "", world.Unsure
	}
	switch {
	case cue.Kind == world.CueSeed:
		subject = world.Subject{
			Topic: world.AboutRumor, Words: rd.clause(words), Tag: cue.Subject.Tag,
			Place: cmp.Or(rd.placeIn(r.text("place"), who), cue.Subject.Place, cue.Place),
		}
	case listed && move == world.Offer && words != "": // the words are the gift, whatever else the line touches on
		subject = world.Subject{Words: words}
	case listed && subject.Topic == world.AboutRumor && len(world.Words(words)) >= shortestRumor:
		subject.Words = rd.clause(words)
	case !listed:
		subject = rd.fresh(r.text("about"), words, who)
	}
	if subject.Topic == "" && move != world.Offer && implies(cue, r.text("say"), move) {
		subject = cue.Subject
	}
	subject.Stance = stance(r.text("stance"), move, subject.Stance)
	return subject
}

// keepsTo reports whether a reply that was not asked for its subject keeps to the cue's: it takes a stance, or cites it.
func (rd reader) keepsTo(r reply, move world.Move) bool {
	if cue := rd.cue; cue.Subject.Topic == world.AboutMemory {
		return slices.Contains(r.sources(cue), cue.Subject.ID) || cue.Subject.Then != 0 && word(r.text("stance")) == stanceWords[world.Against]
	}
	return move != world.Offer && slices.Contains(slices.Collect(maps.Values(stanceWords)), word(r.text("stance")))
}

// implies reports whether a line that names no subject is plainly about the cue's: it is a
// yes or no to what was just put forward, or it says most of the rumor on the speaker's mind.
func implies(cue *world.Cue, say string, move world.Move) bool {
	if asked := put(cue); tabled(cue) && (move == world.Accept || move == world.Refuse) {
		return asked.Move != world.Offer || asked.Invites() // a yes or no to a gift is about nothing else
	}
	said, rumor := world.Words(say), world.Words(cue.Subject.Words)
	unsaid := slices.DeleteFunc(slices.Clone(rumor), func(word string) bool { return slices.Contains(said, word) })
	return cue.Subject.Topic == world.AboutRumor && 3*len(unsaid) < len(rumor)
}

// meetingMove returns the move of a line whose subject is a new meeting, whatever the reply
// called it: a yes if that meeting was just proposed, and otherwise an invitation.
func meetingMove(cue *world.Cue, meeting world.Subject, move world.Move) world.Move {
	asked := put(cue)
	echoes := asked.Invites() && asked.Subject.Place == meeting.Place && asked.Subject.Hour == meeting.Hour
	switch {
	case move == world.Refuse || meeting.Stance == world.Against:
		return world.Refuse
	case move == world.Accept || echoes && meeting.Stance == world.For:
		return world.Accept
	}
	return world.Propose
}

var clockHour = regexp.MustCompile(`(?i)(\d{1,2})(?::\d\d)?\s*(pm)?`)

// fresh reads a subject that is in none of the cue's lists. One that lacks what it needs is small talk.
func (rd reader) fresh(about, words string, who world.Key) world.Subject {
	subject := world.Subject{Words: words}
	kind := append(world.Words(about), "")[0]
	switch topic := world.Topic(kind); {
	case kind == "meet":
		place, at := rd.placeIn(about, who), clockHour.FindStringSubmatch(about)
		if place == "" || at == nil {
			break
		}
		hour := number(at[1])
		if at[2] != "" && hour < 12 {
			hour += 12
		}
		return world.Subject{Topic: world.AboutPromise, Place: place, Hour: hour % 24, Words: words, Stance: world.For}
	case words == "":
	case topic == world.AboutRule, topic == world.AboutName, topic == world.AboutKeepsake && rd.pack.Stories.Keepsakes.Casts(who):
		subject.Topic, subject.Stance = topic, world.For
	}
	return subject
}

// stance goes by the reply's word for it, else by its move, else stays as it was.
func stance(text string, move world.Move, was world.Stance) world.Stance {
	for stance, name := range stanceWords {
		if word(text) == name {
			return stance
		}
	}
	switch move {
	case world.Accept:
		return world.For
	case world.Refuse, world.Doubt:
		return world.Against
	}
	return was
}

var hearsay = regexp.MustCompile(`(?i)^I heard (that )?`)

// clause shapes a rumor's words as the town keeps them: with no capital, unless for a name.
func (rd reader) clause(words string) string {
	words = hearsay.ReplaceAllString(words, "")
	first := append(world.Words(words), "")[0]
	if rd.begins(words) || first == "i" || words == "" {
		return words
	}
	return world.WithFirst(words, unicode.ToLower)
}

// begins reports whether text begins with somebody's name.
func (rd reader) begins(text string) bool {
	first := append(world.Words(text), "")[0]
	return slices.ContainsFunc(rd.names, func(name string) bool { return append(world.Words(name), " ")[0] == first })
}
