package offline

import (
	"strconv"
	"strings"

	"grokbox/world"
)

const (
	firstRising = 5  // the earliest get up. It is still dark, but to them it is morning
	allAbed     = 23 // most have got home and gone to sleep
)

// finerTime names the hours just after getting up, and those when most are asleep.
func finerTime(now world.Tick) string {
	switch hour := now.Hour(); {
	case hour < firstRising || hour >= allAbed:
		return "late"
	case hour < firstRising+3:
		return "dawn"
	}
	return ""
}

func partOfDay(now world.Tick) string {
	switch hour := now.Hour(); {
	case hour < firstRising || hour > firstRising && now.Night():
		return "night"
	case hour < 11:
		return "morning"
	case hour < 14:
		return "noon"
	case hour < 18:
		return "afternoon"
	}
	return "evening"
}

// when says how long ago something was, in words that go with the past tense. It knows only English.
func (m *moment) when(then world.Tick) string {
	now := m.Tick
	switch ago, days := now-then, now.Day()-then.Day(); {
	case m.pack.Language != "":
		return ""
	case ago < world.TicksPerHour:
		return "just now"
	case partOfDay(then) == "night" && partOfDay(now) != "night" && ago < world.TicksPerDay:
		return "last night"
	case days == 0 && partOfDay(then) == "morning" && now.Hour() >= 11:
		return "this morning"
	case days == 0 || ago < 8*world.TicksPerHour:
		return "earlier"
	case days == 1:
		return "yesterday"
	case days >= 2*week:
		return m.longAgo(days)
	}
	return "the other day"
}

const week = 7

// longAgo goes by the town's own year.
func (m *moment) longAgo(days int) string {
	year := 365
	if c := &m.pack.Climate; len(c.Seasons) > 1 {
		year = c.SeasonDays * len(c.Seasons)
	}
	switch {
	case days >= 2*year:
		return spelled(strconv.Itoa(days/year)) + " years ago"
	case days >= year:
		return "last year"
	case days >= 9*week:
		return "months ago"
	}
	return spelled(strconv.Itoa(days/week)) + " weeks ago"
}

// oClock names the next time that an hour comes round: "nine tonight".
func (m *moment) oClock(hour int) string {
	name := spelled(strconv.Itoa((hour+11)%12 + 1))
	switch {
	case m.pack.Language != "":
		return (world.Tick(hour) * world.TicksPerHour).Clock()
	case hour <= m.Tick.Hour():
		return name + " tomorrow"
	case hour >= 18:
		return name + " tonight"
	}
	return name
}

var (
	units = strings.Fields(`zero one two three four five six seven eight nine ten eleven twelve thirteen
		fourteen fifteen sixteen seventeen eighteen nineteen`)
	tens = strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety")
)

// spelled writes a number under a hundred in words, and leaves any other text as it is.
func spelled(text string) string {
	n, err := strconv.Atoi(text)
	switch {
	case err != nil || n < 0 || n > 99:
		return text
	case n < len(units):
		return units[n]
	case n%10 == 0:
		return tens[n/10-2]
	}
	return tens[n/10-2] + "-" + units[n%10]
}

// definite names again a thing that both know of: "the turnip" for "a turnip".
func definite(thing string) string {
	if article, noun, _ := strings.Cut(thing, " "); article == "a" || article == "an" || article == "some" || article == "the" {
		thing = noun
	}
	if thing == "" {
		return ""
	}
	return "the " + thing
}

// shared words a landmark to follow "we": "first talked in the square". One that is still fresh is
// not yet worth recalling.
func (m *moment) shared(mark world.Landmark) string {
	deed, named := strings.CutPrefix(mark.Text, m.pack.Sentences.List(world.Mapped(mark.Pair, m.NameOf)...)+" ")
	if !named || m.Tick-mark.Tick < 3*world.TicksPerDay {
		return ""
	}
	return strings.TrimSuffix(deed, ".")
}

// personal puts "I" and "you" for the speaker's and the listener's names in a sentence about the past.
func (m *moment) personal(sentence string) string {
	if m.pack.Language != "" {
		return sentence
	}
	sentence = withPronouns(sentence, m.Self.Name, "I", "My", "me")
	if m.To != world.Nobody {
		sentence = strings.Replace(withPronouns(sentence, m.called(m.To), "You", "Your", "you"), "You was ", "You were ", 1)
	}
	return sentence
}

// withPronouns leaves alone one of a pair, and a subject whose verb would have to change with it.
func withPronouns(sentence, name, subject, owner, object string) string {
	rest, leads := strings.CutPrefix(sentence, name)
	verb, _, _ := strings.Cut(strings.TrimPrefix(rest, " "), " ")
	switch {
	case strings.Contains(sentence, name+" and ") || strings.Contains(sentence, " and "+name):
		return sentence
	case leads && verb == "'s":
		return owner + rest[len(verb):]
	case leads && strings.HasPrefix(rest, " ") && (verb == "was" || !strings.HasSuffix(strings.TrimSuffix(verb, "."), "s")):
		return subject + rest
	}
	return strings.NewReplacer(" "+name+" a ", " "+object+" a ", " "+name+".", " "+object+".").Replace(sentence)
}
