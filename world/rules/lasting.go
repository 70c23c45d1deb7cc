package rules

import (
	"cmp"
	"slices"

	"grokbox/world"
	"grokbox/world/pack"
)

// How a memory comes to last: it matters a great deal, or it matters somewhat and is told or reflected on.
const (
	lastsUntold = 8
	lastsIfTold = 4
)

// What a lasting memory is worth, when one has to go.
const (
	worthPerImportance = 2
	worthWhim          = 6 // some things just stick
	firstWorth         = 9
	routineWorth       = -5 // work and meetings come round again
	alikeWorth         = -5 // for each other of its kind
	tellingsCounted    = 6  // at a point each
	tellingsToTire     = 3  // and so many take a point off, so that even the oldest make room in the end
	daysToSet          = 70 // that add a point, until the last age
	wonderWorth        = 3
)

// Lasting memories compete only with those of their own age, so that a mind keeps something of every
// part of its life. Each age ends at so many days.
var ages = [...]int{100, 1000}

// fleeting memories do not last: they are glimpses, or another's words, or no record of anything.
var fleeting = []world.Tag{
	world.TagSighting, world.TagHearsay, world.TagOverheard, world.TagUnfinished, world.TagNote, world.TagPast, world.TagReflection,
	world.TagQuarrel, world.TagCorn, world.TagDoors, world.TagBenchApart, world.TagCustom, world.TagOmen,
}

// keepForGood makes a memory a lasting one, unless it would be the first to go.
func (t *Town) keepForGood(p *actor, memory world.Memory, bonus int) {
	if turned, ok := world.Find(t.state.Turned, func(turned world.Turned) bool { return turned.Key == memory.Tag }); ok {
		memory.Tick = turned.Tick // it is one day to them all, whenever each came to see it
	}
	if _, kept := p.Mind.LastingFrom(memory.Tick); kept || t.lacks(world.Remembering) || memory.Of != "" || slices.Contains(fleeting, memory.Tag) {
		return
	}
	if _, chore := t.pack.Chores[memory.Tag]; chore || memory.Tag == world.TagKept {
		bonus += routineWorth
	} else if slices.ContainsFunc(t.pack.Happenings, func(h pack.Happening) bool { return h.Tag == memory.Tag }) {
		bonus += wonderWorth
	}
	// Those who were there together are struck alike.
	memory.Legend = &world.Legend{Worth: worthPerImportance*memory.Importance + bonus + t.drawn(worthTemper, int(memory.Tick), worthWhim)}
	if drop := t.leastLasting(p, world.Appended(p.Mind.Lasting, memory)); drop != memory.ID {
		t.emit(world.Event{Kind: world.KindLasting, Who: p.Key, Lasting: &memory, Drop: drop})
	}
}

// commemorate gives an actor a lasting memory of something that did not pass through their stream.
func (t *Town) commemorate(p *actor, memory world.Memory) { t.keepForGood(p, t.stamped(p, memory), 0) }

// leastLasting returns which of too many memories must go: the least worth of the age that has most.
func (t *Town) leastLasting(p *actor, all []world.Memory) world.ID {
	if len(all) <= world.LastingKept {
		return 0
	}
	var byAge [len(ages) + 1][]world.Memory
	for _, m := range slices.Backward(all) { // of equals, the newer goes
		if age, _ := slices.BinarySearch(ages[:], t.now.Day()-m.Tick.Day()); p.Mind.Bond(m.About).Rift != m.Tick {
			byAge[age] = append(byAge[age], m)
		}
	}
	worth := func(m world.Memory) int {
		worth := m.Legend.Worth + min(m.Legend.Told, tellingsCounted) - m.Legend.Told/tellingsToTire + min(t.now.Day()-m.Tick.Day(), ages[1])/daysToSet
		for i := range all {
			if all[i].Tag == m.Tag || all[i].Detail == world.FirstOfItsKind && m.Detail == world.FirstOfItsKind {
				worth += alikeWorth
			}
		}
		return worth
	}
	crowded := slices.MaxFunc(byAge[:], func(a, b []world.Memory) int { return len(a) - len(b) })
	if len(crowded) == 0 {
		return all[len(all)-1].ID
	}
	return slices.MinFunc(crowded, func(a, b world.Memory) int { return worth(a) - worth(b) }).ID
}

// dwellOn takes it that an actor has told a memory or reflected on it, and that any hearers who were there are reminded.
func (t *Town) dwellOn(p *actor, id world.ID, hearers world.Group) {
	memory, fresh := p.Mind.Memory(id)
	if !fresh {
		return
	}
	if t.feel(p, memory.Tag); memory.Importance < lastsIfTold || memory.Tag == world.TagTalk {
		return
	}
	t.keepForGood(p, memory, 0)
	for _, hearer := range t.company(hearers) {
		if theirs, was := world.Find(hearer.Mind.Memories, func(m world.Memory) bool { return m.Tick == memory.Tick && m.About == p.Key }); was {
			t.keepForGood(hearer, theirs, 0)
		}
	}
}

const hearersKept = 6

// retell counts a telling of a lasting memory, and keeps whatever the teller has made of it.
func (t *Town) retell(p *actor, subject world.Subject, retold string, line *world.Line) {
	memory, _ := p.Mind.LastingFrom(subject.Then)
	legend := *memory.Legend
	if legend.Told, legend.Aired = legend.Told+1, t.now; retold != "" {
		legend.Was, legend.Hearers = cmp.Or(legend.Was, memory.Text), nil
		memory.Text, memory.Detail = retold, cmp.Or(subject.Words, memory.Detail)
		memory.Place, memory.Weather = cmp.Or(subject.Place, memory.Place), subject.Weather
		if legend.Was == retold {
			legend.Was = ""
		}
	}
	if line != nil {
		legend.Hearers = world.Newest(legend.Hearers.With(line.Hearers...), hearersKept)
	}
	memory.Legend = &legend
	t.emit(world.Event{Kind: world.KindLasting, Who: p.Key, Lasting: &memory})
	t.feel(p, memory.Tag)
}

// compare notes, in a line about a lasting memory, what its hearers know of it already. It chronicles one
// that disputes the line before.
func (t *Town) compare(heard *world.Heard, before world.Heard, cue *world.Cue, line *world.Line) {
	was, _ := cue.Memory(line.Subject.ID)
	if was.About == cue.To {
		heard.Concerns = cue.To
	}
	if was.Legend != nil && was.Legend.Hearers.Covers(line.Hearers...) {
		if heard.Again = true; heard.Subject.Words != "" && heard.Subject.Words != was.Detail {
			heard.Before = was.Detail
		}
	}
	if then := heard.Subject.Then; was.Text != "" && then == before.Subject.Then && heard.Subject.Stance == world.Against && before.Subject.Stance != world.Against &&
		t.actor(heard.Who).Mind.Bond(before.Who).Rift != then {
		t.chronicle(world.Event{Beat: world.BeatDisputed, Who: heard.Who, To: before.Who, Count: then.Day(), Quotes: world.Subject{Words: was.Text},
			Text: t.words.Disputed.Fill(slots{Who: t.state.NameOf(heard.Who), Other: t.state.NameOf(before.Who), Count: then.Day(), Words: was.Text})})
	}
}

// When a lasting memory may come up, and how readily.
const (
	ripensAfter  = 14 * world.TicksPerDay
	legendRests  = 30 * world.TicksPerDay // and longer with each telling
	legendWeight = 2
	theirsWeight = 1 // more, if the listener was there
	echoWeight   = 4 // or the weather is the same, or the season has come round
	nightWeight  = 4 // or it is the small hours
	riftWeight   = 6
)

// lastingOptions offers one lasting memory that has rested, and any quarrel that is still open.
func (t *Town) lastingOptions(p, to *actor) (options []option) {
	if to == nil && !t.dice.Percent(25) { // they are better for a listener
		return nil
	}
	var best option
	total := 0
	for i := range p.Mind.Lasting {
		m := &p.Mind.Lasting[i]
		rested, weight := t.now-max(m.Legend.Aired+world.Tick(m.Legend.Told)*world.TicksPerDay*3/2, m.Tick+ripensAfter-legendRests), legendWeight
		if rested < legendRests || p.Mind.Bond(m.About).Rift == m.Tick {
			continue
		}
		if to != nil && (m.About == to.Key || m.Public) {
			weight += theirsWeight
		}
		if sky := t.state.Sky; m.Weather == sky.Weather && m.Weather != world.Fair || m.Tag == world.Tag(sky.Season) {
			weight += echoWeight
		}
		odds := weight * int(min(rested/legendRests, 4))
		if total += odds; t.dice.Roll(total) < odds {
			best = option{m.Subject(), weight}
		}
	}
	if best.weight > 0 && to != nil && t.now.Night() {
		best.weight += nightWeight
	}
	if rift, open := t.openRift(p, to); open {
		options = append(options, option{rift.Subject(), riftWeight})
	}
	return append(options, best)
}
