package rules

import (
	"cmp"
	"slices"

	"grokbox/world"
	"grokbox/world/pack"
)

const socialPerLine = 7

// closeTalk leaves each member with a memory, a little company and slightly altered bonds.
func (t *Town) closeTalk(in *talk) {
	members := t.company(in.Members)
	for _, p := range members {
		if p.Talked = t.now; len(in.Heard) == 0 {
			p.Talked += world.TicksPerHour // those with nothing to say are not asked again at once
		}
	}
	if len(in.Heard) == 0 {
		return
	}
	for _, p := range members {
		memory := t.takeaway(in, p.Key)
		t.remember(p, memory)
		t.markFirsts(p, memory)
		t.shiftBonds(p, in)
		switch {
		case memory.Tag == world.TagQuarrel:
			t.stir(p, world.Cross)
		case in.feeling(p.Key, memory.About) > world.MaxFeeling:
			t.stir(p, world.Glad)
		}
		t.restate(p, p.Body, socialPerLine*len(in.Heard))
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
	case taken.Move == world.Refuse && in.Offerer == who:
		memory.Tag, memory.About, memory.Detail = world.TagRefused, taken.Who, taken.Subject.Words
		memory.Text = word(t.words.Refused, thing)
		return memory
	}

	var longest world.Heard
	for _, heard := range in.Heard {
		if heard.Who != who && len(heard.Text) > len(longest.Text) {
			longest = heard
		}
	}
	memory.Tag, memory.About, memory.Importance = world.TagTalk, cmp.Or(longest.Who, in.Members.Besides(who)), 3
	if memory.Text = word(t.words.Talked, ""); in.feeling(who, memory.About) <= -world.MaxFeeling {
		memory.Tag, memory.Importance, memory.Text = world.TagQuarrel, 5, word(t.words.FellOut, "")
	}
	if memory.Detail = longest.Text; longest.Text != "" {
		memory.Text += " " + word(t.words.Said, longest.Text)
	}
	return memory
}

// markFirsts makes a landmark of a memory that is the first of its kind for the pair.
func (t *Town) markFirsts(p *actor, memory world.Memory) {
	w := t.words
	first, notable := map[world.Tag]pack.Sentence{world.TagTalk: w.FirstTalk, world.TagGift: w.FirstGift, world.TagQuarrel: w.FirstQuarrel, world.TagKept: w.FirstKept}[memory.Tag]
	mark := world.Landmark{Pair: t.company(world.Group{p.Key, memory.About}).keys(), Key: string(memory.Tag), Tick: t.now}
	if notable && !slices.ContainsFunc(t.state.Landmarks, mark.Same) {
		mark.Text = first.Fill(slots{Who: t.names(mark.Pair), Site: t.site(memory.Place)})
		t.emit(world.Event{Kind: world.KindLandmark, Landmark: &mark})
	}
}
