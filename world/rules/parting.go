package rules

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"grokbox/world"
	"grokbox/world/pack"
)

const (
	socialPerLine = 7
	talkativeCast = 8 // in a larger one each gets fewer lines, so they count for more
)

// closeTalk leaves each member with a memory, a little company and slightly altered bonds.
func (t *Town) closeTalk(in *talk) {
	members := t.company(in.Members)
	for _, p := range members {
		if p.Talked = t.now; len(in.Heard) == 0 {
			p.Talked += world.TicksPerHour * world.Tick(max(len(t.stage)/talkativeCast, 1)) // those with nothing to say are not asked again at once
		}
	}
	if len(in.Heard) == 0 {
		return
	}
	for _, p := range members {
		memory := t.remember(p, t.committed(t.takeaway(in, p.Key), in, p.Key))
		t.markFirsts(p, memory)
		t.shiftBonds(p, in)
		switch {
		case memory.Tag == world.TagQuarrel:
			t.stir(p, world.Cross)
		case in.feeling(p.Key, memory.About) > world.MaxFeeling:
			t.stir(p, world.Glad)
		}
		t.restate(p, p.Body, socialPerLine*len(in.Heard)*max(len(t.stage), talkativeCast)/talkativeCast)
	}
	for _, subject := range in.Raised {
		if promise, ok := t.state.Promise(subject.ID); ok && promise.Outcome != world.Open {
			t.emit(world.Event{Kind: world.KindPromise, Drop: promise.ID})
		}
	}
}

// takeaway returns the one thing that a member remembers of a talk.
func (t *Town) takeaway(in *talk, who world.Key) world.Memory {
	memory, taken := world.Memory{Kind: world.Chatted, Circle: in.Members, Place: in.Place, Importance: 4}, in.Outcome
	word := func(sentence pack.Sentence, words string) string {
		return sentence.Fill(slots{Other: t.state.NameOf(memory.About), Words: words, Site: t.site(in.Place)})
	}
	thing := cmp.Or(taken.Subject.Words, string(t.words.Something))
	switch {
	case taken.Move == world.Accept && taken.Who == who:
		memory.Tag, memory.About, memory.Detail = world.TagGift, in.Offerer, taken.Subject.Words
		memory.Text = word(t.words.Gift, thing)
		return memory
	case taken.Move == world.Accept && in.Offerer == who:
		memory.Tag, memory.About, memory.Detail = world.TagGave, taken.Who, taken.Subject.Words
		memory.Text = word(t.words.Gave, thing)
		return memory
	case taken.Move == world.Refuse && in.Offerer == who:
		memory.Tag, memory.About, memory.Detail = world.TagRefused, taken.Who, taken.Subject.Words
		memory.Text = word(t.words.Refused, thing)
		return memory
	}

	var telling world.Heard
	most := 0
	for i, heard := range in.Heard {
		if weight := in.weight(i); heard.Who != who && weight > most {
			telling, most = heard, weight
		}
	}
	memory.Tag, memory.About, memory.Importance = world.TagTalk, cmp.Or(telling.Who, in.Members.Besides(who)), 3
	if memory.Text = word(t.words.Talked, ""); in.feeling(who, memory.About) <= -world.MaxFeeling {
		memory.Tag, memory.Importance, memory.Text = world.TagQuarrel, 5, word(t.words.FellOut, "")
	}
	if most >= pledgeWeight {
		memory.Importance = commitmentImportance
	}
	if memory.Detail = telling.Text; telling.Text != "" {
		memory.Text += " " + word(t.words.Said, telling.Text)
	}
	return memory
}

// What makes a line the one to remember. Its length, in characters, settles the rest.
const (
	pledgeWeight  = 1000
	takenUpWeight = 500 // the next line gives a word on it
	newsWeight    = 60  // it opens a subject, or tells of something that happened
	askedWeight   = -30

	commitmentImportance = 5
)

// weight says how much a talk's nth line mattered.
func (in *talk) weight(n int) int {
	heard := in.Heard[n]
	weight := world.MaxLine + utf8.RuneCountInString(heard.Text)
	switch {
	case in.commits(n):
		return weight + pledgeWeight
	case n+1 < len(in.Heard) && in.commits(n+1):
		return weight + takenUpWeight
	case heard.Move == world.Ask || heard.Move == world.Part:
		return weight + askedWeight
	case heard.Subject.Topic == world.AboutRumor: // hearsay is a memory of its own
	case heard.Opens || heard.Subject.Topic == world.AboutMemory:
		return weight + newsWeight
	}
	return weight
}

// commits reports whether a talk's nth line gives the speaker's word: a promise, or a yes to a request.
func (in *talk) commits(n int) bool {
	heard := in.Heard[n]
	if heard.Move == world.Accept && heard.Subject.Topic == "" && n > 0 {
		return in.Heard[n-1].Move == world.Ask || in.Heard[n-1].Move == world.Propose
	}
	return heard.Move == world.Pledge
}

// commitmentsKept keeps a memory short enough for a request.
const commitmentsKept = 2

// committed adds to a member's memory of a talk whatever they gave their word on.
func (t *Town) committed(memory world.Memory, in *talk, who world.Key) world.Memory {
	var given []string
	for i, heard := range in.Heard {
		if heard.Who == who && in.commits(i) {
			given = append(given, t.words.ISaid.Fill(slots{Words: heard.Text}))
		}
		if promise, made := t.state.Promise(heard.Subject.ID); made && i > 0 && in.Heard[i-1].Invites() && promise.Pair.Has(who) {
			given = append(given, t.words.Agreed.Fill(slots{Other: t.state.NameOf(promise.Other(who)), Site: t.site(promise.Place), Words: promise.Due.Clock()}))
		}
	}
	for _, sentence := range world.Newest(given, commitmentsKept) {
		memory.Text, memory.Importance = memory.Text+" "+sentence, max(memory.Importance, commitmentImportance)
	}
	return memory
}

// markFirsts makes a landmark of a memory that is the first of its kind for the pair.
func (t *Town) markFirsts(p *actor, memory world.Memory) {
	w := t.words
	first, notable := map[world.Tag]pack.Sentence{world.TagTalk: w.FirstTalk, world.TagGift: w.FirstGift, world.TagGave: w.FirstGift, world.TagQuarrel: w.FirstQuarrel, world.TagKept: w.FirstKept}[memory.Tag]
	mark := world.Landmark{Pair: t.company(world.Group{p.Key, memory.About}).keys(), Key: string(memory.Tag), Tick: t.now}
	if _, tied := p.Tie(memory.About); notable && !tied && !slices.ContainsFunc(t.state.Landmarks, mark.Same) {
		mark.Text = first.Fill(slots{Who: t.names(mark.Pair), Site: t.site(memory.Place)})
		t.emit(world.Event{Kind: world.KindLandmark, Landmark: &mark})
	}
	if notable && len(t.stage) <= smallCast && slices.ContainsFunc(t.state.Landmarks, func(l world.Landmark) bool { return l.Tick == t.now && mark.Same(l) }) {
		if memory.Tag == world.TagTalk { // what lasts is that they did, and not what was said
			memory.Text, memory.Detail = w.FirstMet.Fill(slots{Other: t.state.NameOf(memory.About), Site: t.site(memory.Place)}), ""
			memory = t.stamped(p, memory)
		}
		t.keepForGood(p, memory, firstWorth)
	}
}
