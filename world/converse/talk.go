package converse

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode/utf8"

	"grokbox/world"
	"grokbox/world/operator"
	"grokbox/world/rules"
	"grokbox/world/store"
)

// talk is one sitting. To leave and come straight back is no new one.
type talk struct {
	visitor
	party
	answered world.Group // who has spoken in it
}

func (v visitor) Begin(ctx context.Context, whom string) (operator.Conversation, error) {
	t := &talk{visitor: v}
	return t, v.withOpen(ctx, func(r record) (err error) {
		if t.party, err = r.find(whom); err != nil {
			return err
		}
		return r.considerReaching(v.human)
	})
}

func (t *talk) Title() string { return t.title }

func (t *talk) History(ctx context.Context, n int) (said []world.Message, err error) {
	err = t.withOpen(ctx, func(r record) error {
		own, _, err := r.hearings(t.party, nil)
		if err != nil {
			return err
		}
		if said, err = r.Newest(ctx, own, n, world.TagVisitor, world.TagReply); err != nil {
			return err
		}
		if unread := world.Only(said, func(m world.Message) bool { return m.Pending }); len(unread) > 0 {
			return r.Keep(ctx, store.Exchange{Settled: world.Mapped(unread, func(m world.Message) world.ID { return m.ID })})
		}
		return nil
	})
	return said, err
}

func (t *talk) Say(ctx context.Context, text string) (replies operator.Replies, err error) {
	if text = world.Clean(text); text == "" {
		return replies, nil
	}
	if utf8.RuneCountInString(text) > world.MaxAsked {
		return replies, operator.ErrLongMessage
	}
	err = t.withOpen(ctx, func(r record) error {
		seed := rand.Uint64() // the same words twice are two messages
		speakers, err := r.speakers(t.party, text, world.DiceFor(seed, 0))
		if err != nil {
			return err
		}
		cue, err := r.cue(t.party, speakers, text, seed)
		if err != nil {
			return err
		}
		known, err := r.Standings(ctx, keysOf(speakers)...)
		if err != nil {
			return err
		}
		t.attend(&cue, known, r.now)
		turn, trouble := t.town.Think(ctx, cue)
		if turn.Source == "" || ctx.Err() != nil && turn.Source != world.FromModel {
			return cmp.Or(ctx.Err(), trouble)
		}
		x := t.exchange(&cue, turn, known, r.now)
		if err := r.Keep(context.WithoutCancel(ctx), x); err != nil { // it may have been paid for
			return err
		}
		replies = operator.Replies{Messages: world.Only(x.Messages, func(m world.Message) bool { return m.Tag == world.TagReply }), Trouble: trouble}
		return nil
	})
	return replies, err
}

// attend adds to a cue how this talk stands. A follow-up waits for another talk, since the human has to go and live it.
func (t *talk) attend(cue *world.Cue, known []world.Standing, now world.Moment) {
	visit := cue.Visit
	if len(t.answered) > 0 || visit.Away < followUpAfter {
		visit.Away = 0
	}
	if len(known) > 0 && visit.Party == "" {
		visit.Bond = known[0].Bond
	}
	visit.Due = len(visit.FollowUps) > 0 && len(t.answered) == 0 && now.Since(visit.FollowUps[0].Moment) >= followUpAfter
}

// exchange returns what a turn leaves behind.
func (t *talk) exchange(cue *world.Cue, turn world.Turn, known []world.Standing, now world.Moment) store.Exchange {
	x := store.Exchange{Party: t.Party, Messages: []world.Message{{Tag: world.TagVisitor, Text: cue.Question, Moment: now}}}
	var made []world.Message
	for _, line := range append([]world.SceneLine{{Who: cmp.Or(turn.Speaker, cue.Who), Turn: turn}}, turn.Scene...) {
		m := world.Message{Who: line.Who, Name: cue.NameOf(line.Who), Source: turn.Source, Moment: now}
		as := func(tag world.Tag, text string) world.Message {
			m := m
			m.Tag, m.Text, m.Pending = tag, world.Clip(world.Clean(text), world.MaxAsked), tag == world.TagFollowUp
			return m
		}
		reply := as(world.TagReply, line.Turn.Say)
		reply.Thought, reply.Shape = world.Clean(line.Turn.Thought), line.Turn.Shape
		x.Messages = append(x.Messages, reply)
		made = append(made, as(world.TagLearned, line.Turn.Remember), as(world.TagFollowUp, line.Turn.FollowUp), as(world.TagCalled, line.Turn.Calls))

		a, _ := world.Find(known, func(a world.Standing) bool { return a.Who == line.Who })
		x.Standings = append(x.Standings, t.warmed(a, m, line.Turn.Feeling))
		if v := cue.Visit; v.Due && v.FollowUps[0].Who == line.Who {
			x.Settled = []world.ID{v.FollowUps[0].ID}
		}
	}
	x.Messages = append(x.Messages, world.Only(made, func(m world.Message) bool { return isNews(cue, m) })...)
	return x
}

// isNews keeps out what a mind only repeats from its request, and a name that the human did not give.
func isNews(cue *world.Cue, m world.Message) bool {
	switch visit := cue.Visit; {
	case m.Text == "":
		return false
	case m.Tag == world.TagCalled:
		return m.Text != visit.Called && strings.Contains(strings.ToLower(cue.Question), strings.ToLower(m.Text))
	case m.Tag == world.TagFollowUp:
		open := visit.FollowUps
		if visit.Due { // that one is settled now, and may be promised again
			open = open[1:]
		}
		return !slices.ContainsFunc(open, func(had world.Message) bool { return world.Gist(had.Text) == world.Gist(m.Text) })
	}
	return !slices.ContainsFunc(cue.Memories, func(had world.Memory) bool { return had.Tag == m.Tag && world.Gist(had.Text) == world.Gist(m.Text) })
}

// warmed returns how somebody stands after one more reply. The bond is worked out afresh from how it stood as the talk began.
func (t *talk) warmed(a world.Standing, reply world.Message, feeling int) world.Standing {
	if !t.answered.Has(reply.Who) && reply.Since(a.Spoke) >= followUpAfter {
		a.Before, a.Exchanges, a.Feeling = a.Bond, 0, 0
	}
	t.answered = t.answered.With(reply.Who)
	a.Who, a.Name, a.Spoke = reply.Who, reply.Name, reply.Moment
	a.Exchanges, a.Feeling = a.Exchanges+1, a.Feeling+min(max(feeling, -world.MaxFeeling), world.MaxFeeling)
	a.Bond = rules.AfterVisit(a.Before, a.Exchanges, a.Feeling)
	return a
}
