package rules

import (
	"cmp"
	"slices"

	"grokbox/world"
	"grokbox/world/pack"
)

const (
	grievanceKeeps = 4 * world.TicksPerDay
	peaceHolds     = 60 * world.TicksPerDay // after a mending
	riftSmarts     = 2 * world.TicksPerDay  // before anything can mend it
	longestSulk    = 30                     // days more, before it can be spoken of
	riftFades      = 35 * world.TicksPerDay
	waitsToRankle  = 2   // promises are broken far more often than anything else goes wrong
	riftCosts      = 150 // of trust and of affection, which mending gives back
	riftImportance = 6
)

// openRift returns an actor's memory of falling out with another, if they are still out and it can be spoken of.
func (t *Town) openRift(p, other *actor) (world.Memory, bool) {
	if since := p.Mind.Bond(other.key()).Rift; since != 0 && t.now-since >= riftSmarts+world.Tick(t.drawn(sulkTemper, int(since), longestSulk))*world.TicksPerDay {
		return p.Mind.LastingFrom(since)
	}
	return world.Memory{}, false
}

// reckon sees whether a talk has made a rift between two, or mended one.
func (t *Town) reckon(a, b *actor, in *talk) {
	bond := a.Mind.Bond(b.Key)
	if since := max(bond.Rift, b.Mind.Bond(a.Key).Rift); since != 0 {
		if how := t.amends(a, b, since, in); how != "" {
			t.mend(a, b, how)
		}
		return
	}
	if bond.Mended != 0 && t.now-bond.Mended < peaceHolds {
		return
	}
	if over := cmp.Or(t.grievance(a, b, in), t.grievance(b, a, in)); over != "" {
		t.fallOut(a, b, over)
	}
}

// grievance returns what an actor has against another, if hard words have just come on top of it.
func (t *Town) grievance(p, other *actor, in *talk) string {
	if in.feeling(p.Key, other.Key) > -world.MaxFeeling || in.feeling(other.Key, p.Key) > 0 {
		return ""
	}
	for _, m := range slices.Backward(p.Mind.Memories) {
		switch {
		case m.About != other.Key || m.Tick == t.now || t.now-m.Tick > grievanceKeeps:
		case m.Tag == world.TagStoodUp && t.drawn(sulkTemper, int(m.Tick), waitsToRankle) == 0:
			return t.words.OverWaiting.Fill(slots{Site: t.site(m.Place)})
		case m.Tag == world.TagRefused && m.Detail != "":
			return m.Detail
		case m.Tag == world.TagQuarrel:
			if rumor, argued := world.Find(in.Heard, func(h world.Heard) bool { return h.Who == p.Key && h.Subject.Topic == world.AboutRumor }); argued {
				return t.words.OverRumor.Fill(slots{Words: rumor.Subject.Words})
			}
			return t.words.OverWords.Fill(slots{Site: t.site(m.Place)})
		}
	}
	return ""
}

// amends returns what in a talk has made up for a rift, if anything has.
func (t *Town) amends(a, b *actor, since world.Tick, in *talk) string {
	mine, theirs := in.feeling(a.Key, b.Key), in.feeling(b.Key, a.Key)
	pair := world.Group{a.Key, b.Key}
	switch {
	case t.now-since < riftSmarts || min(mine, theirs) < 0:
		return ""
	case in.Outcome.Move == world.Accept && pair.Same(in.Offerer, in.Outcome.Who):
		return cmp.Or(in.Outcome.Subject.Words, string(t.words.Something))
	case mine+theirs > 0 && slices.ContainsFunc(in.Heard, func(h world.Heard) bool { return h.Subject.Then == since }):
		return t.words.ByTalking.Fill(slots{Site: t.site(in.Place)})
	case t.now-since > riftFades:
		return t.words.ByTime.Fill(slots{})
	}
	return ""
}

func (t *Town) fallOut(a, b *actor, over string) {
	text := t.words.Rift.Fill(slots{Who: t.names(t.together(a, b)), Words: over})
	t.chronicle(world.Event{Beat: world.BeatRift, Who: a.Key, To: b.Key, Quotes: world.Subject{Words: over}, Text: text})
	t.shake(a, b, world.Memory{Tag: world.TagRift, Detail: over}, t.words.FellOutOver, func(bond *world.Bond) {
		bond.Rift, bond.Trust, bond.Affection = t.now, max(bond.Trust-riftCosts, -world.BondMax), max(bond.Affection-riftCosts, -world.BondMax)
	})
}

func (t *Town) mend(a, b *actor, how string) {
	days := t.now.Day() - max(a.Mind.Bond(b.Key).Rift, b.Mind.Bond(a.Key).Rift).Day()
	text := t.words.Mended.Fill(slots{Who: t.names(t.together(a, b)), Words: how, Count: days})
	t.chronicle(world.Event{Beat: world.BeatMended, Who: a.Key, To: b.Key, Count: days, Quotes: world.Subject{Words: how}, Text: text})
	t.shake(a, b, world.Memory{Tag: world.TagMended, Detail: how}, t.words.MadeUp, func(bond *world.Bond) {
		bond.Rift, bond.Mended = 0, t.now
		bond.Trust, bond.Affection = min(bond.Trust+riftCosts, world.BondMax), min(bond.Affection+riftCosts, world.BondMax)
	})
}

// shake changes two people's bonds alike, and leaves each a memory of it.
func (t *Town) shake(a, b *actor, memory world.Memory, sentence pack.Sentence, change func(*world.Bond)) {
	pair := t.together(a, b)
	memory.Kind, memory.Circle, memory.Place, memory.Importance = world.Chatted, pair, t.where(a).Key, riftImportance
	for _, p := range []*actor{a, b} {
		bond := p.Mind.Bond(pair.Besides(p.Key))
		change(&bond)
		t.setBonds(p, []world.Bond{bond})
		memory.About, memory.Text = bond.With, sentence.Fill(slots{Other: t.state.NameOf(bond.With), Words: memory.Detail, Site: t.site(memory.Place)})
		t.keepForGood(p, t.remember(p, memory), 0)
	}
}
