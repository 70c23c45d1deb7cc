package prompt

import (
	"fmt"
	"slices"
	"strings"

	"grokbox/world"
	"grokbox/world/pack"
)

// How soon each part of a situation gets room. In a list, each item waits a step longer
// than the one before, so that the first of every list comes before the third of any.
const (
	step rank = 3

	heardRank rank = iota
	memoryRank
	promiseRank
	recentRank
	beliefRank
	reflectionRank
	opinionRank
	landmarkRank
)

// situation says what the person knows at the moment of the cue, from what lasts to what is asked.
func (t *Town) situation(cue *world.Cue, room int) string {
	s := draft{cue: cue, pack: t.pack}
	parts := []func(){s.outlook, s.opinions, s.beliefs, s.promises, s.memories, s.recent, s.history, s.setting, s.heard, s.asked}
	if cue.Kind == world.CueScene { // no two are alike, so it opens with who is there
		parts = []func(){s.setting, s.history, s.memories, s.beliefs, s.promises, s.opinions, s.heard, s.asked}
	}
	for _, part := range parts {
		s.under("")
		part()
	}
	return s.fit(room)
}

// draft is a page about one cue.
type draft struct {
	page
	cue  *world.Cue
	pack *pack.Pack
}

// rankOf ranks the nth item of a list, and makes the cue's own subject vital.
func (s *draft) rankOf(first rank, n int, id world.ID, topic world.Topic) rank {
	if s.cue.Subject.Topic == topic && s.cue.Subject.ID == id {
		return vital
	}
	return first + rank(n)*step
}

// replying reports whether one person is to answer a line.
func (s *draft) replying() bool { return s.cue.Kind == world.CueTalk && tabled(s.cue) }

// tellingLetters is the length from which a word is likely to mean something.
const tellingLetters = 5

// bearing ranks a rumor, rule or name for a reply, which has a use only for one that the last line touches on.
func (s *draft) bearing(r rank, words string) rank {
	if r == vital || !s.replying() {
		return r
	}
	said := world.Words(put(s.cue).Text)
	if slices.ContainsFunc(world.Words(words), func(word string) bool { return len(word) >= tellingLetters && slices.Contains(said, word) }) {
		return beliefRank
	}
	return needless
}

// outlook is what stays with a person from one day to the next.
func (s *draft) outlook() {
	c := s.cue
	s.traits()
	if c.Reflection != "" && !slices.ContainsFunc(c.Memories, func(m world.Memory) bool { return m.Text == c.Reflection }) {
		r := reflectionRank
		if c.Kind == world.CueReflect { // or it may be reached again
			r = vital
		}
		s.add(r, "You last concluded: %s", c.Reflection)
	}
}

// name is what the prompt calls a person: "you", unless several are being voiced.
func (s *draft) name(who world.Key) string {
	if who == s.cue.Who && s.cue.Kind != world.CueScene {
		return "you"
	}
	return s.cue.NameOf(who)
}

func (s *draft) setting() {
	c := s.cue
	s.add(vital, "Day %d, %s, %s%s.", c.Tick.Day(), c.Tick.Clock(), outside(c), s.pack.Map.Site(c.Place).At)
	if c.Interlude.Text != "" && len(c.Heard) < 2 {
		s.add(vital, "%s", c.Interlude.Text)
	}
	if c.Kind == world.CueScene {
		s.add(vital, "Here: %s.", strings.Join(world.Mapped(c.Voiced(), c.NameOf), ", "))
		s.company()
		s.landmarks("Between them", sceneLandmarks)
		return
	}
	if c.Mood != world.Calm {
		s.add(vital, "You feel %s.%s", c.Mood, s.activity())
	} else if doing := s.activity(); doing != "" {
		s.add(vital, "%s", doing)
	}
	heading, others := "Here with you:", c.Present
	if c.Kind == world.CuePlan || c.Kind == world.CueReach || c.Kind == world.CueInterview {
		heading, others = "The others:", nil
		for _, other := range c.Others {
			if other.Here {
				others = append(others, other.With)
			}
		}
	}
	var bonds []string
	for _, who := range others {
		bonds = append(bonds, fmt.Sprintf("%s (%s)", c.NameOf(who), c.Other(who).Feeling()))
	}
	if len(bonds) > 0 {
		s.add(vital, "%s %s.", heading, strings.Join(bonds, ", "))
	}
	s.company()
	if !s.replying() {
		s.landmarks("Between you", len(c.Landmarks))
	}
}

const sceneLandmarks = 2

func (s *draft) landmarks(heading string, most int) {
	for n, landmark := range newestFirst(s.cue.Landmarks[max(len(s.cue.Landmarks)-most, 0):]) {
		s.add(landmarkRank+rank(n)*step, "%s: %s", heading, landmark.Text)
	}
}

// outside is the dark, the season and any weather, each with its comma.
func outside(cue *world.Cue) (words string) {
	if cue.Tick.Night() {
		words = "dark, "
	}
	for _, tag := range cue.Sky.Tags() {
		words += string(tag) + ", "
	}
	return words
}

var activities = map[world.Activity]string{
	world.Eating:    " You are eating.",
	world.Watching:  " You are keeping watch.",
	world.Prowling:  " You are prowling.",
	world.Tending:   " You are tending the ground.",
	world.Tinkering: " You are mending something.",
	world.Patrol:    " You are on your round.",
	world.Following: " You have been trailing someone.",
	world.Waiting:   " You came to keep a promise.",
	world.Vigil:     " A rumor drew you here. So far, nothing.",
}

func (s *draft) activity() string {
	switch c, stories := s.cue, &s.pack.Stories; {
	case c.Doing == world.Tending && stories.Corn.SetAt(c.Place):
		return " You are tending the corn."
	case c.Doing == world.Tinkering && stories.Bench.Casts(c.Who):
		return " You are taking things apart."
	case c.Doing == world.Watching && s.pack.Population != nil:
		return " You are watching people go by."
	case c.Doing == world.Patrol && stories.Doors != nil:
		return " You are counting doors."
	}
	return activities[s.cue.Doing]
}

var origins = map[world.MemoryKind]string{world.Reflected: ", you concluded"}

func (s *draft) memories() {
	if s.under("Memories:"); s.cue.Kind == world.CueScene {
		s.under(s.cue.Self.Name + "'s memories, which the others may share:")
	}
	for n, m := range s.cue.Memories {
		// That someone standing here was seen here is no news.
		if !readable(s.cue, m) || m.Tag == world.TagSighting && s.cue.Present.Has(m.About) && m.Place == s.cue.Place {
			continue
		}
		r := s.rankOf(memoryRank, n, m.ID, world.AboutMemory)
		if s.cue.Kind == world.CueReflect { // they are the whole matter
			r = memoryRank
		}
		s.add(r, "%s %s: %s", label(memoryLetter, n), s.dated(m), m.Text)
	}
}

func (s *draft) dated(m world.Memory) string {
	if m.Tag == world.TagPast {
		return "some time ago"
	}
	if m.Legend != nil && m.Legend.Was == "" && m.Weather != world.Fair {
		return when(m.Tick, s.cue.Tick) + ", in " + string(m.Weather)
	}
	if m.Of != "" {
		return when(m.Tick, s.cue.Tick) + ", at the " + m.Of
	}
	return when(m.Tick, s.cue.Tick) + origins[m.Kind]
}

// readable checks a memory's scope once more at the last door, for everyone whom the call voices.
func readable(cue *world.Cue, m world.Memory) bool { return m.ReadableBy(cue.Voiced()) }

func (s *draft) beliefs() {
	s.under("Rumors:")
	discussed := s.cue.Discussed()
	for n, b := range s.cue.Beliefs {
		if s.cue.Kind == world.CueScene { // the words on the table are everyone's; what the person makes of them is not
			s.add(vital, "%s %s (%s)", label(rumorLetter, n), s.cue.Subject.Words, s.venue(b))
			continue
		}
		notes := b.Conviction()
		if b.From != world.Nobody {
			notes += ", from " + s.cue.NameOf(b.From)
		}
		if b.Ritual {
			notes += ", now a ritual"
		}
		r := s.rankOf(beliefRank, n, b.Rumor, world.AboutRumor)
		if b.Rumor == discussed.ID && b.Rumor != 0 {
			r = vital
		}
		s.add(s.bearing(r, b.Words), "%s %s (%s; %s)", label(rumorLetter, n), b.Words, s.venue(b), notes)
	}
	if held, _ := s.cue.Belief(discussed.ID); discussed.ID != 0 && (held.Rumor == 0 || held.Words != discussed.Words && s.cue.Kind != world.CueScene) {
		s.add(vital, "As it is being told: %s", discussed.Words)
	}
}

// venue is a rumor's place and, for an invitation, its time.
func (s *draft) venue(b world.Belief) string {
	if b.Due == 0 {
		return string(b.Place)
	}
	return fmt.Sprintf("an invitation: %s, %s %s", b.Place, when(b.Due, s.cue.Tick), b.Due.Clock())
}

func (s *draft) promises() {
	s.under("Promises:")
	for n, p := range s.cue.Promises {
		r, outcome := s.rankOf(promiseRank, n, p.ID, world.AboutPromise), "still to keep"
		switch {
		case p.Outcome == world.Open && p.Due-s.cue.Tick < world.TicksPerHour:
			r, outcome = vital, "due within the hour"
		case p.Outcome == world.Kept:
			outcome = "kept"
		case len(p.Absent) > 1:
			outcome = "neither came"
		case p.Outcome == world.Broken:
			outcome = s.name(p.Absent.First()) + " never came"
		}
		if r != vital && s.replying() && !s.cue.Present.Has(p.Other(s.cue.Who)) {
			continue
		}
		if p.Why != "" {
			outcome += " (" + p.Why + ")"
		}
		s.add(r, "%s %s to meet %s %s, %s %s: %s", label(promiseLetter, n),
			s.name(s.cue.Who), s.cue.NameOf(p.Other(s.cue.Who)), s.pack.Map.Site(p.Place).At, when(p.Due, s.cue.Tick), p.Due.Clock(), outcome)
	}
}

func (s *draft) opinions() {
	s.under("Rules and names:")
	for n, opinion := range s.cue.Opinions {
		standing := s.name(s.cue.Who) + ": " + stanceWords[opinion.Stance]
		if opinion.Settled {
			standing = "all agree"
		} else if s.cue.Kind == world.CueScene {
			standing = "not settled"
		}
		s.add(s.bearing(s.rankOf(opinionRank, n, opinion.ID, opinion.Kind), opinion.Words), `%s %s "%s" (by %s; %s)`,
			label(opinionLetter, n), opinion.Kind, opinion.Words, s.name(opinion.By), standing)
	}
	s.under("Sentences you have kept:")
	for n, keepsake := range newestFirst(s.cue.Keepsakes) {
		s.add(landmarkRank+rank(n)*step, "%s", keepsake)
	}
}

func (s *draft) recent() {
	if s.cue.Kind != world.CueTalk && s.cue.Kind != world.CueMutter {
		return
	}
	s.under("You said lately:")
	lately := world.Only(newestFirst(s.cue.Recent), func(text string) bool {
		return !slices.ContainsFunc(s.cue.Heard, func(h world.Heard) bool { return h.Text == text })
	})
	if !s.replying() && len(lately) > 0 { // whoever chooses the subject might well choose the same again
		s.add(recentRank, "%s", world.Clip(lately[0], world.MaxBubble))
		lately = lately[1:]
	}
	openings := world.Mapped(lately[:min(len(lately), openingsShown)], func(text string) string { return strings.TrimSuffix(world.Clip(text, openingRoom), "…") })
	if len(openings) > 0 {
		s.add(recentRank, "%s", strings.Join(openings, " / "))
	}
}

// Of most recent lines only the start is shown, which is where a rut shows.
const openingsShown, openingRoom = 3, 20

func (s *draft) heard() {
	s.under("So far:")
	for n, h := range s.cue.Heard {
		speaker := "The question"
		if h.Who != world.Nobody {
			speaker = s.cue.NameOf(h.Who)
		}
		r := heardRank
		if back := len(s.cue.Heard) - 1 - n; back == 0 {
			r = vital
		} else {
			r += rank(back-1) * step / 2
		}
		s.add(r, "%s: %s", speaker, h.Text)
	}
}

// when places a tick in words, as a mind would.
func when(then, now world.Tick) string {
	switch days := now.Day() - then.Day(); {
	case days < -1:
		return fmt.Sprintf("in %d days", -days)
	case days < 0:
		return "tomorrow"
	case days == 0:
		return "today"
	case days == 1:
		return "yesterday"
	default:
		return fmt.Sprintf("%d days ago", days)
	}
}

func newestFirst[T any](oldestFirst []T) []T {
	list := slices.Clone(oldestFirst)
	slices.Reverse(list)
	return list
}
