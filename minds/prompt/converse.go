package prompt

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"grokbox/minds/decency"
	"grokbox/minds/provider"
	"grokbox/world"
)

type converseTasks struct {
	Fields          map[string]string
	Alone, Together task
}

var conversing = sync.OnceValue(func() converseTasks { return load[converseTasks]("converse") })

// livedTold is few, since a long message shares a word with anything, and a mind tends to use what it is given.
const livedTold = 4

// conversationRoom, in tokens, holds six long messages and what they bring to mind.
const conversationRoom = 1200

// conversation returns the request that answers a human.
func (t *Town) conversation(cue *world.Cue) provider.Request {
	asked, shape := conversing().Alone, "Reply with one line of JSON:"
	if cue.Visit.Party != "" {
		asked, shape = conversing().Together, `Reply with one line of JSON, {"lines":[...]}, each having:`
	}
	lines := []string{t.speakers(cue), asked.Ask, shape}
	var properties []string
	for _, field := range asked.Fields {
		lines = append(lines, field+": "+cmp.Or(asked.Own[field], conversing().Fields[field]))
		properties = append(properties, fmt.Sprintf("%q:%s", field, cmp.Or(map[string]string{"say": upTo(world.MaxAsked)}[field], fieldTypes[field], upTo(world.MaxWords))))
	}
	turn := closed(strings.Join(properties, ","), asked.Fields...)
	if cue.Visit.Party != "" {
		turn = inLines(turn)
	}
	return provider.Request{
		Prefix: strings.Join(lines, "\n"), Prompt: t.visit(cue), Schema: json.RawMessage(turn),
		Temperature: t.pack.Temper(cue.Self).Temperature, CacheKey: string(cue.Kind) + "-" + url.PathEscape(string(cue.Who)),
	}
}

// speakers says who the speakers are. Of several it has only what anyone can read of them.
func (t *Town) speakers(cue *world.Cue) string {
	if cue.Visit.Party == "" {
		return strings.TrimSpace(t.story(cue.Self)+" "+particulars(cue.Self)) + "\nYour voice: " + world.Clip(t.voiceOf(cue.Self), voiceRoom) + "\n" + t.told
	}
	cards := world.Mapped(cue.Visit.Speakers, func(p *world.Profile) string {
		roles := world.Mapped(p.Roles, func(role string) string { return world.Clip(t.pack.Roles[role].Told, voiceRoom) })
		return world.Clean(fmt.Sprintf("%s: %s %s Voice: %s %s", p.Name, world.Clip(p.Bio, storyRoom/2), particulars(p), world.Clip(t.voiceOf(p), voiceRoom), strings.Join(roles, " ")))
	})
	slices.Sort(cards)
	return strings.Join(cards, "\n") + "\nEach of them has been told: " + t.told
}

// voiceOf serves a dormant person too, whose row has only what their pack said.
func (t *Town) voiceOf(p *world.Profile) string {
	return cmp.Or(p.Voice, t.pack.Temperaments[p.Temperament].Voice)
}

// particulars are the things that a stranger is likely to ask, and a bio may leave out.
func particulars(p *world.Profile) string {
	var known []string
	add := func(what string, values ...string) {
		if list := strings.Join(values, ", "); list != "" && list != "0" {
			known = append(known, what+": "+world.Clip(list, voiceRoom)+".")
		}
	}
	add("Age", fmt.Sprint(p.Age))
	add("Trade", p.Trade)
	add("Interests", p.Interests...)
	add("Circles", p.Circles...)
	return strings.Join(known, " ")
}

// The order in which the parts of a visit get room, after what is vital.
const (
	toldRank rank = 1 + iota
	saidRank
	lifeRank = saidRank + 2*step
)

// visit says how things stand, and ends with the message.
func (t *Town) visit(cue *world.Cue) string {
	s, visit := draft{cue: cue, pack: t.pack}, cue.Visit
	if s.add(vital, "Day %d, %s.", cue.Tick.Day(), cue.Tick.Clock()); visit.Party == "" {
		s.life()
	} else {
		s.add(vital, "Listening: %s.", visit.Party)
	}
	s.under("From life in town, which may have no bearing on this:")
	lived := world.Only(cue.Memories, func(m world.Memory) bool { return !m.Confided() && readable(cue, m) })
	for n, m := range lived[:min(len(lived), livedTold)] {
		whose := ""
		if visit.Party != "" && m.Of == "" {
			whose = ", as " + cue.Self.Name + " remembers it"
		}
		s.add(toldRank+rank(n)*step, "%s%s: %s", s.dated(m), whose, m.Text)
	}
	s.under("The visitor:")
	s.add(vital, "%s", acquaintance(visit))
	for n, m := range world.Only(cue.Memories, func(m world.Memory) bool { return m.Confided() && readable(cue, m) }) {
		how := map[world.Tag]string{world.TagVisitor: "they said", world.TagReply: s.name(m.About) + " said", world.TagLearned: s.name(m.About) + " noted"}[m.Tag]
		s.add(rank(n), "%s ago, %s: %s", span(time.Duration(cue.Tick-m.Tick)*world.TickLength), how, m.Text)
	}
	for n, promised := range visit.FollowUps {
		if n == 0 && visit.Due {
			s.add(vital, "Last time %s promised to come back to this. If it is too soon, promise again; if not, do that now: %s", s.name(promised.Who), promised.Text)
		} else {
			s.add(lifeRank, "Already promised by %s, for another day: %s", s.name(promised.Who), promised.Text)
		}
	}
	s.under("The conversation so far:")
	for n, h := range cue.Heard {
		s.add(saidRank+rank(len(cue.Heard)-1-n), "%s: %s", cmp.Or(cue.NameOf(h.Who), "Visitor"), h.Text)
	}
	if s.under(""); visit.Away > 0 {
		s.add(vital, "That was %s ago. Now they are back.", span(visit.Away))
	}
	s.add(vital, "The visitor says: %s", cue.Question)
	return s.fit(conversationRoom)
}

// life is one person's own day and company.
func (s *draft) life() {
	c := s.cue
	switch {
	case c.Place == "":
		s.add(vital, "You are going about your own life, and not out in town just now.")
	case c.Doing == world.Sleeping:
		s.add(vital, "You had gone to bed, but are awake now.")
	default:
		s.add(vital, "You are %s, and feel %s.", c.Intent, c.Mood)
	}
	if who := s.pack.Character(c.Who); who != nil {
		next := who.SlotAfter(c.Tick)
		s.add(lifeRank, "From %s you are usually %s.", next.Hour.Ticks().Clock(), s.pack.Map.Site(next.Place).At)
	}
	for _, p := range world.Only(c.Promises, func(p world.Promise) bool { return p.Outcome == world.Open }) {
		s.add(lifeRank, "You are to meet %s %s, %s %s.", c.NameOf(p.Other(c.Who)), s.pack.Map.Site(p.Place).At, when(p.Due, c.Tick), p.Due.Clock())
	}
	known := world.Only(c.Others, func(other world.Contact) bool {
		return other.Rung > world.Stranger || (&world.Profile{Name: other.Name}).NamedIn(c.Question)
	})
	if len(known) > 0 {
		s.add(saidRank, "People: %s.", strings.Join(world.Mapped(known, func(other world.Contact) string {
			tie, _ := c.Self.Tie(other.With)
			return fmt.Sprintf("%s (%s)", other.Name, strings.Join(world.Only([]string{tie.As, other.Trade, other.Feeling()}, func(s string) bool { return s != "" }), ", "))
		}), "; "))
	}
	s.under("Rumors you have heard:")
	for n, b := range c.Beliefs {
		s.add(s.rankOf(lifeRank, n, b.Rumor, world.AboutRumor), "%s (%s)", b.Words, b.Conviction())
	}
}

func acquaintance(visit *world.Visit) string {
	name := "Has not given a name."
	if visit.Called != "" {
		name = "Is called " + visit.Called + "."
	}
	switch {
	case visit.First && visit.Party != "":
		return "Is speaking to them together for the first time."
	case visit.First:
		return "Is speaking to you for the first time."
	case visit.Party != "":
		return name
	case visit.Bond.Rung == world.Stranger && visit.Bond.Warmth() >= 0:
		return name + " You are only just getting to know them."
	}
	return name + " To you they are: " + visit.Bond.Feeling() + "."
}

// span words a real while. The visitor's life goes by their own clock, whatever day it is in town.
func span(d time.Duration) string {
	switch {
	case d < 2*time.Hour:
		return "a little while"
	case d < 48*time.Hour:
		return fmt.Sprintf("%.0f hours", d.Hours())
	}
	return fmt.Sprintf("%.0f days", d.Hours()/24)
}

// answers reads the reply to a human: a line from each of some speakers, up to the first that is unfit.
func (rd reader) answers(text string) (world.Turn, error) {
	cue := rd.cue
	// Whatever the human has brought up may be spoken of.
	rd.filter = decency.Allowing(slices.Concat(rd.names, []string{rd.speakers(cue), rd.places, cue.Question},
		world.Mapped(cue.Heard, func(h world.Heard) string { return h.Text }), world.Mapped(cue.Memories, func(m world.Memory) string { return m.Text }))...)
	found := scan(text, func(r reply) bool { return len(r.lines) > 0 || r.has("say") })
	if len(found) == 0 || len(found) > 1 && rd.speaker(found[1], world.Nobody) == world.Nobody { // a second draft
		return world.Turn{}, ErrNoTurn
	}
	if len(found[0].lines) > 0 {
		found = found[0].lines
	}
	var lines []world.SceneLine
	left, unnamed, unfit := cue.Voiced(), cue.Who, ErrNoWords
	for _, r := range found {
		who := rd.speaker(r, unnamed)
		if unnamed = world.Nobody; !left.Has(who) {
			continue
		}
		turn, err := rd.answer(r, who)
		if err != nil {
			unfit = err
			break
		}
		if turn.Say != "" {
			lines, left = append(lines, world.SceneLine{Who: who, Turn: turn}), left.Without(who)
		}
	}
	if len(lines) == 0 {
		return world.Turn{}, unfit
	}
	first := lines[0].Turn
	first.Speaker, first.Scene = lines[0].Who, lines[1:]
	return first, nil
}

func (rd reader) answer(r reply, who world.Key) (world.Turn, error) {
	say, _, _ := strings.Cut(r.text("say"), " Visitor:")
	say, fit := rd.own(who, say, world.MaxAsked)
	if !fit {
		return world.Turn{}, ErrOutOfVoice
	}
	turn := world.Turn{Source: world.FromModel, Say: say, Feeling: number(r.text("feeling"))}
	turn.Thought, _ = rd.own(who, r.text("thought"), world.MaxThought)
	turn.Remember, _ = rd.own(who, r.text("note"), world.MaxLine)
	turn.FollowUp, _ = rd.own(who, r.text("follow_up"), world.MaxLine)
	turn.Calls, _ = rd.own(who, r.text("name"), world.MaxName)
	return turn, rd.filter.Check(turn.Say)
}
