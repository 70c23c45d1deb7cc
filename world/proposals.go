package world

import "fmt"

const (
	rulesKept     = 8 // then the oldest lapses
	namesKept     = 3
	nameLasts     = 5 * TicksPerDay // a name that nobody mentions for this long is dropped
	settledLasts  = 12 * TicksPerDay
	againstToDrop = 2 // a name; a rule takes all three others
)

// groundedProposal completes a subject that is a rule or a name. A new one must be said aloud, and
// takes the ID of the line that says it.
func (t *Town) groundedProposal(bot Bot, subject Subject, aloud bool) (Subject, bool) {
	known, ok := find(t.books.Proposals, func(p Proposal) bool {
		return p.Kind == subject.Topic && (p.ID == subject.ID && p.Heard.Has(bot) || gist(p.Words) == gist(subject.Words))
	})
	switch {
	case ok:
		subject.ID, subject.Words = known.ID, known.Words
		return subject, true
	case gist(subject.Words) == "" || subject.Stance == Against || !aloud:
		return subject, false
	}
	subject.ID, subject.Stance = t.nextID(), For
	return subject, true
}

// takeStance records where a bot stands on a proposal, making it first if it is new.
func (t *Town) takeStance(bot Bot, subject Subject, line *Line) {
	proposal, known := byID(t.books.Proposals, subject.ID)
	if !known {
		t.makeRoomFor(subject.Topic)
		proposal = Proposal{ID: subject.ID, Kind: subject.Topic, Words: subject.Words, By: bot, Since: t.state.Now}
	}
	proposal.Aired, proposal.Heard = t.state.Now, proposal.Heard.With(bot)
	if line != nil {
		proposal.Heard |= line.Hearers
	}
	*proposal.Stances.Of(bot) = subject.Stance
	settles := !proposal.Settled && proposal.Taking(For) == Everyone
	proposal.Settled = proposal.Settled || settles
	t.emit(Event{Kind: KindProposal, Proposal: &proposal})

	beat := Event{Who: bot, Ref: proposal.ID, Quotes: proposal.quoted()}
	switch words := quote(proposal.Words); {
	case !known && proposal.Kind == AboutRule:
		beat.Beat, beat.Text = BeatRule, fmt.Sprintf("%s makes a rule: %s", bot.Name(), words)
		t.note(beat)
	case !known:
		beat.Beat, beat.Text = BeatName, fmt.Sprintf("%s proposes a name for the place: %s.", bot.Name(), words)
		t.chronicle(beat)
	case settles && proposal.Kind == AboutName:
		beat.Beat, beat.Text = BeatNameSettled, fmt.Sprintf("All four agree: the place is called %s.", words)
		t.chronicle(beat)
		for _, rival := range only(t.books.Proposals, func(p Proposal) bool { return p.Kind == AboutName && p.ID != proposal.ID }) {
			t.dropProposal(rival)
		}
	}
}

func (t *Town) makeRoomFor(kind Topic) {
	room := rulesKept
	if kind == AboutName {
		room = namesKept
	}
	if others := only(t.books.Proposals, func(p Proposal) bool { return p.Kind == kind }); len(others) >= room {
		t.dropProposal(others[0])
	}
}

// reviewProposals drops what has lost its backing or gone unmentioned.
func (t *Town) reviewProposals() {
	for _, p := range t.books.Proposals {
		against, lasts := p.Taking(Against).Len(), nameLasts
		if p.Settled {
			lasts = settledLasts
		}
		if p.Taking(For) == 0 || against == len(Bots)-1 ||
			p.Kind == AboutName && (against >= againstToDrop || t.since(p.Aired) > lasts) {
			t.dropProposal(p)
		}
	}
}

func (t *Town) dropProposal(p Proposal) {
	t.emit(Event{Kind: KindProposal, Drop: p.ID})
	beat := Event{Who: p.By, Ref: p.ID, Quotes: p.quoted()}
	if p.Kind == AboutRule {
		beat.Beat, beat.Text = BeatRuleDropped, "A rule lapses: "+quote(p.Words)
		t.note(beat)
		return
	}
	beat.Beat, beat.Text = BeatNameDropped, fmt.Sprintf("Nobody calls the place %s any more.", quote(p.Words))
	t.chronicle(beat)
}
