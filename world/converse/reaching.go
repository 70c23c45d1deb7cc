package converse

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"grokbox/world"
	"grokbox/world/operator"
	"grokbox/world/pack"
	"grokbox/world/store"
)

// What reaching out has to pass.
const (
	missedAfter    = 3 * 24 * time.Hour // a friend's silence is a reason from then on
	afterTalk      = 30 * time.Minute
	afterReaching  = 6 * time.Hour
	dailyAllowance = 3 // from everyone together, in any 24 real hours
)

// Run has people consider, once a town day, whether to reach out to those who allow it. It calls no model.
func (t *Town) Run(ctx context.Context, failed func(error)) {
	for daily := time.Tick(followUpAfter); ; {
		select {
		case <-ctx.Done():
			return
		case <-daily:
			if err := t.considerAll(ctx); err != nil && ctx.Err() == nil {
				failed(err)
			}
		}
	}
}

func (t *Town) considerAll(ctx context.Context) error {
	view, err := store.OpenView(ctx, t.Folder)
	if err != nil {
		return err
	}
	humans, err := view.Reachable(ctx)
	err = errors.Join(err, view.Close())
	for _, human := range humans {
		err = errors.Join(err, visitor{t, human}.withOpen(ctx, func(r record) error { return r.considerReaching(human) }))
	}
	return err
}

func (v visitor) SetReachable(ctx context.Context, on bool) error {
	return v.withOpen(ctx, func(r record) error { return r.SetReachable(ctx, on) })
}

func (r record) reachable(human string) (bool, error) {
	humans, err := r.Reachable(r.ctx)
	return slices.Contains(humans, human), err
}

// considerReaching has everyone who knows a human decide, the fondest first, if the human allows it.
func (r record) considerReaching(human string) error {
	if on, err := r.reachable(human); !on || err != nil {
		return err
	}
	known, err := r.Standings(r.ctx)
	if err != nil {
		return err
	}
	slices.SortStableFunc(known, func(a, b world.Standing) int { return b.Bond.Warmth() - a.Bond.Warmth() })
	past, err := r.Decisions(r.ctx)
	if err != nil {
		return err
	}
	left := dailyAllowance - len(world.Only(past, func(d world.Decision) bool { return d.Reached && r.now.At.Sub(d.At) < 24*time.Hour }))
	var idle store.Exchange
	for _, a := range known {
		alone := party{Party: world.Party{People: world.Group{a.Who}}, people: []*world.Profile{{Key: a.Who}}}
		_, all, err := r.hearings(alone, alone.People)
		if err != nil {
			return err
		}
		pending, err := r.Pending(r.ctx, all)
		if err != nil {
			return err
		}
		d, followUp := r.decide(a, world.Only(pending, func(m world.Message) bool { return m.Who == a.Who }), left)
		if !d.Reached {
			idle.Decisions = append(idle.Decisions, d)
			continue
		}
		if err := r.reachOut(a, d, followUp); err != nil {
			return err
		}
		left--
	}
	return r.Keep(r.ctx, idle)
}

// decide puts a person through the gates: relevance, cooldown, allowance. It returns the follow-up that is their reason, if one is.
func (r record) decide(a world.Standing, pending []world.Message, left int) (d world.Decision, followUp world.Message) {
	d = world.Decision{Who: a.Who, Name: a.Name, At: r.now.At}
	followUp, due := world.Find(pending, func(m world.Message) bool {
		return m.Tag == world.TagFollowUp && r.now.Since(m.Moment) >= followUpAfter
	})
	misses := a.Bond.Rung >= world.Friend && r.now.At.Sub(a.Spoke.At) >= missedAfter && !a.Reached.At.After(a.Spoke.At)
	switch {
	case !due && !misses:
		d.Reason = "relevance: no follow-up is due, and they are not a friend who has missed you"
	case slices.ContainsFunc(pending, func(m world.Message) bool { return m.Tag == world.TagReply }):
		d.Reason = "cooldown: you have not read their last message"
	case r.now.Since(a.Spoke) < afterTalk:
		d.Reason = fmt.Sprintf("cooldown: you talked less than %.0f minutes ago", afterTalk.Minutes())
	case r.now.Since(a.Reached) < afterReaching:
		d.Reason = fmt.Sprintf("cooldown: they reached out less than %.0f hours ago", afterReaching.Hours())
	case left <= 0:
		d.Reason = fmt.Sprintf("allowance: %d have reached out in the last day", dailyAllowance)
	case due:
		d.Reached, d.Reason = true, "a follow-up fell due"
	default:
		d.Reached, d.Reason = true, "a friend has not heard from you for days"
	}
	return d, followUp
}

func (r record) reachOut(a world.Standing, d world.Decision, followUp world.Message) error {
	p, err := r.Pack(r.ctx)
	if err != nil {
		return err
	}
	text := p.Sentences.MissedYou.Fill(pack.Slots{})
	if followUp.ID != 0 {
		text = p.Sentences.FollowUp.Fill(pack.Slots{Words: strings.TrimRight(followUp.Text, ".?!")})
	}
	a.Reached = r.now
	return r.Keep(r.ctx, store.Exchange{
		Party:    world.Party{People: world.Group{a.Who}},
		Messages: []world.Message{{Tag: world.TagReply, Who: a.Who, Name: a.Name, Text: text, Source: world.FromOffline, Pending: true, Moment: r.now}},
		Settled:  []world.ID{followUp.ID}, Standings: []world.Standing{a}, Decisions: []world.Decision{d},
	})
}

func (v visitor) Inbox(ctx context.Context) (inbox operator.Inbox, err error) {
	err = v.withOpen(ctx, func(r record) (err error) {
		if err := r.considerReaching(v.human); err != nil { // a stopped town has nobody else to
			return err
		}
		if inbox.Reachable, err = r.reachable(v.human); err != nil {
			return err
		}
		if inbox.Decisions, err = r.Decisions(ctx); err != nil {
			return err
		}
		inbox.Conversations, err = r.summaries()
		return err
	})
	return inbox, err
}

func (r record) summaries() (all []operator.Summary, err error) {
	had, err := r.List(r.ctx)
	if err != nil {
		return nil, err
	}
	known, err := r.Standings(r.ctx)
	if err != nil {
		return nil, err
	}
	for _, c := range had {
		h := store.Hearing{Conversations: []world.ID{c.ID}}
		last, err := r.Newest(r.ctx, h, 1, world.TagVisitor, world.TagReply)
		if err != nil {
			return nil, err
		}
		pending, err := r.Pending(r.ctx, h)
		if err != nil {
			return nil, err
		}
		s := operator.Summary{With: address(c.Party), Title: address(c.Party), Last: append(last, world.Message{})[0]}
		s.FollowUps = world.Only(pending, func(m world.Message) bool { return m.Tag == world.TagFollowUp })
		s.Unread = len(pending) - len(s.FollowUps)
		if a, ok := world.Find(known, func(a world.Standing) bool { return c.People.Same(a.Who) }); ok {
			s.Title, s.Bond, s.Rung = a.Name, &a.Bond, a.Bond.Rung.String()
		}
		all = append(all, s)
	}
	slices.SortFunc(all, func(a, b operator.Summary) int { return int(b.Last.ID - a.Last.ID) })
	return all, nil
}
