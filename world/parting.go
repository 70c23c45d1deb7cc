package world

import (
	"cmp"
	"fmt"
)

const socialPerLine = 7

// closeTalk leaves each member with a memory, a little company and slightly altered bonds.
func (t *Town) closeTalk(in *talk) {
	for bot := range in.Members.All() {
		life := t.life(bot)
		if life.Talked = t.state.Now; len(in.Heard) == 0 {
			life.Talked += TicksPerHour // those with nothing to say are not asked again at once
		}
	}
	if len(in.Heard) == 0 {
		return
	}
	for bot := range in.Members.All() {
		memory := in.memoryFor(bot)
		t.remember(bot, memory)
		t.markFirsts(bot, memory)
		t.shiftBonds(bot, in)
		switch feeling := *in.Feelings.Of(bot).Of(memory.About); {
		case memory.Tag == TagQuarrel:
			t.stir(bot, Cross)
		case feeling > MaxFeeling:
			t.stir(bot, Glad)
		}
		t.restate(bot, *t.body(bot), socialPerLine*len(in.Heard))
	}
	for _, subject := range in.Raised {
		if promise, ok := byID(t.books.Promises, subject.ID); ok && promise.Outcome != Open {
			t.emit(Event{Kind: KindPromise, Drop: promise.ID})
		}
	}
}

// memoryFor returns the one thing that a member takes away from a talk.
func (in *talk) memoryFor(bot Bot) Memory {
	memory := Memory{Kind: Chatted, Circle: in.Members, Place: in.Place, Importance: 4}
	at, taken := in.Place.Site().At, in.Outcome
	thing := cmp.Or(taken.Subject.Words, "something")
	switch {
	case taken.Move == Accept && taken.Who == bot:
		memory.Tag, memory.About, memory.Detail = TagGift, in.Offerer, taken.Subject.Words
		memory.Text = fmt.Sprintf("%s offered me %s %s, and I accepted.", in.Offerer.Name(), thing, at)
		return memory
	case taken.Move == Refuse && in.Offerer == bot:
		memory.Tag, memory.About, memory.Detail = TagRefused, taken.Who, taken.Subject.Words
		memory.Text = fmt.Sprintf("Offered %s %s %s, and was refused.", taken.Who.Name(), thing, at)
		return memory
	}

	var longest Heard
	for _, heard := range in.Heard {
		if heard.Who != bot && len(heard.Text) > len(longest.Text) {
			longest = heard
		}
	}
	memory.Tag, memory.About, memory.Importance = TagTalk, cmp.Or(longest.Who, in.Members.Without(bot).First()), 3
	verb := "Talked with"
	if *in.Feelings.Of(bot).Of(memory.About) <= -MaxFeeling {
		memory.Tag, memory.Importance, verb = TagQuarrel, 5, "Fell out with"
	}
	memory.Text = fmt.Sprintf("%s %s %s.", verb, memory.About.Name(), at)
	if longest.Text != "" {
		memory.Detail = longest.Text
		memory.Text += fmt.Sprintf(" %s said %s", longest.Who.Name(), quote(longest.Text))
	}
	return memory
}

var firsts = map[Tag]string{
	TagTalk:    "first talked",
	TagGift:    "first shared something",
	TagQuarrel: "first fell out",
	TagKept:    "first kept a promise",
}

// markFirsts makes a landmark of a memory that is the first of its kind for the pair.
func (t *Town) markFirsts(bot Bot, memory Memory) {
	first, notable := firsts[memory.Tag]
	mark := Landmark{Pair: GroupOf(bot, memory.About), Key: string(memory.Tag), Tick: t.state.Now}
	if _, known := find(t.books.Landmarks, mark.same); notable && !known {
		mark.Text = fmt.Sprintf("%s %s %s.", mark.Pair.Names(), first, memory.Place.Site().At)
		t.emit(Event{Kind: KindLandmark, Landmark: &mark})
	}
}
