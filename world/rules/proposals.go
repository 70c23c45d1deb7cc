package rules

import (
	"grokbox/world"
	"grokbox/world/pack"
)

const (
	rulesKept    = 8 // then the oldest lapses
	namesKept    = 3
	nameWeight   = 5
	nameRests    = 2 * world.TicksPerDay // between airings, so that settling on one takes a while
	nameLasts    = 5 * world.TicksPerDay // a name that nobody mentions for this long is dropped
	settledLasts = 12 * world.TicksPerDay
)

// quorum is how many must back a proposal to settle it: all of four, and about three in four of more.
func (t *Town) quorum() int { return len(t.stage) - (len(t.stage)-1)/4 }

// proposalOptions lets a backer press a rule or a name.
func (t *Town) proposalOptions(p, to *actor) []option {
	var options []option
	for _, proposal := range t.state.Proposals {
		weight, rests := faintWeight, airedGap
		if proposal.Kind == world.AboutName {
			weight, rests = nameWeight, nameRests
		}
		if to == nil || proposal.Stance(p.Key) != world.For || t.now-proposal.Aired < rests || !t.pack.Stories.Allow(proposal.Kind) {
			continue
		}
		if !proposal.Heard.Has(to.Key) {
			weight *= 3
		} else if proposal.Stance(to.Key) != world.Unsure {
			weight /= 4
		}
		options = append(options, option{world.Subject{Topic: proposal.Kind, ID: proposal.ID, Words: proposal.Words, Stance: world.For}, weight})
	}
	return options
}

// groundedProposal completes a subject that is a rule or a name. A new one must be said aloud, and
// takes the ID of the line that says it.
func (t *Town) groundedProposal(p *actor, subject world.Subject, aloud bool) (world.Subject, bool) {
	known, ok := world.Find(t.state.Proposals, func(old world.Proposal) bool {
		return old.Kind == subject.Topic && (old.ID == subject.ID && old.Heard.Has(p.Key) || world.Gist(old.Words) == world.Gist(subject.Words))
	})
	switch {
	case ok:
		subject.ID, subject.Words = known.ID, known.Words
		return subject, true
	case world.Gist(subject.Words) == "" || subject.Stance == world.Against || !aloud:
		return subject, false
	}
	subject.ID, subject.Stance = t.nextID(), world.For
	return subject, true
}

// takeStance records where an actor stands on a proposal, making it first if it is new.
func (t *Town) takeStance(p *actor, subject world.Subject, line *world.Line) {
	proposal, known := t.state.Proposal(subject.ID)
	if !known {
		t.makeRoomFor(subject.Topic)
		proposal = world.Proposal{ID: subject.ID, Kind: subject.Topic, Words: subject.Words, By: p.Key, Since: t.now}
	}
	proposal.Aired, proposal.Heard = t.now, proposal.Heard.With(p.Key)
	if line != nil {
		proposal.Heard = proposal.Heard.With(line.Hearers...)
	}
	switch proposal.Backers, proposal.Opposers = proposal.Backers.Without(p.Key), proposal.Opposers.Without(p.Key); subject.Stance {
	case world.For:
		proposal.Backers = proposal.Backers.With(p.Key)
	case world.Against:
		proposal.Opposers = proposal.Opposers.With(p.Key)
	case world.Unsure:
	}
	for _, group := range []*world.Group{&proposal.Heard, &proposal.Backers, &proposal.Opposers} {
		*group = world.Newest(*group, 2*world.MaxStage) // of a crowd, only the latest count
	}
	settles := !proposal.Settled && len(proposal.Backers) >= t.quorum()
	proposal.Settled = proposal.Settled || settles
	t.emit(world.Event{Kind: world.KindProposal, Proposal: &proposal})

	switch {
	case !known && proposal.Kind == world.AboutRule:
		t.note(t.proposalBeat(world.BeatRule, t.words.Rule, p.Key, proposal))
	case !known:
		t.chronicle(t.proposalBeat(world.BeatName, t.words.NameProposed, p.Key, proposal))
	case settles && proposal.Kind == world.AboutName:
		t.chronicle(t.proposalBeat(world.BeatNameSettled, t.words.NameSettled, p.Key, proposal))
		for _, backer := range t.company(proposal.Backers) {
			t.commemorate(backer, world.Memory{Tag: world.TagNamed, Importance: 7, Circle: t.company(proposal.Backers).keys(), Place: t.where(p).Key,
				Detail: proposal.Words, Text: t.words.Named.Fill(slots{Words: proposal.Words})})
		}
		for _, rival := range t.state.Proposals {
			if rival.Kind == world.AboutName && rival.ID != proposal.ID {
				t.dropProposal(rival)
			}
		}
	}
}

func (t *Town) proposalBeat(beat world.Beat, sentence pack.Sentence, who world.Key, p world.Proposal) world.Event {
	return world.Event{Beat: beat, Who: who, Ref: p.ID, Quotes: p.Quoted(), Text: sentence.Fill(slots{Who: t.state.NameOf(who), Words: p.Words})}
}

func (t *Town) makeRoomFor(kind world.Topic) {
	room := rulesKept
	if kind == world.AboutName {
		room = namesKept
	}
	if others := world.Only(t.state.Proposals, func(p world.Proposal) bool { return p.Kind == kind }); len(others) >= room {
		t.dropProposal(others[0])
	}
}

// reviewProposals drops what has lost its backing or gone unmentioned. Half the town can sink a
// name, and a rule takes nearly all.
func (t *Town) reviewProposals() {
	for _, p := range t.state.Proposals {
		against, lasts := len(p.Opposers), nameLasts
		if p.Settled {
			lasts = settledLasts
		}
		if len(p.Backers) == 0 || against >= t.quorum()-1 || p.Kind == world.AboutName && (2*against >= len(t.stage) || t.since(p.Aired) > lasts) {
			t.dropProposal(p)
		}
	}
}

func (t *Town) dropProposal(p world.Proposal) {
	t.emit(world.Event{Kind: world.KindProposal, Drop: p.ID})
	if p.Kind == world.AboutRule {
		t.note(t.proposalBeat(world.BeatRuleDropped, t.words.RuleLapses, p.By, p))
		if maker := t.actor(p.By); maker != nil && p.Settled {
			t.commemorate(maker, world.Memory{Tag: world.TagRuled, Importance: 4, Detail: p.Words, Text: t.words.Ruled.Fill(slots{Words: p.Words})})
		}
	} else {
		t.chronicle(t.proposalBeat(world.BeatNameDropped, t.words.NameDropped, p.By, p))
	}
}
