// Package converse lets operators talk with the people of an open town.
//
// It reads the town's record and never adds to it: a conversation is in no event, state or checkpoint.
// So no spectator, relay or scene can come by one, and the town runs the same with or without them.
package converse

import (
	"context"
	"errors"
	"sync"
	"time"

	"grokbox/world"
	"grokbox/world/operator"
	"grokbox/world/store"
)

// Town is the conversations of the town in a folder, which may be running or not. It holds nothing open.
type Town struct {
	Folder string
	// Think answers a cue, and says why if its turn is a fallback. With no turn at all, the error is final.
	Think func(context.Context, world.Cue) (world.Turn, error)
	Now   func() time.Time // time.Now if nil

	busy sync.Map // a *sync.Mutex for each human
}

// For returns the conversations of one human.
func (t *Town) For(human string) operator.Conversations { return visitor{t, human} }

type visitor struct {
	town  *Town
	human string
}

// record is a human's part of the town's file, for one piece of work.
type record struct {
	*store.Conversations
	ctx context.Context
	now world.Moment

	state func() (world.State, error) // as the minds have it
}

// with does one thing at a time for a human, so that a reply in flight cannot bring back what they have just had forgotten.
func (v visitor) with(ctx context.Context, work func(record) error) error {
	lock, _ := v.town.busy.LoadOrStore(v.human, new(sync.Mutex))
	lock.(*sync.Mutex).Lock()
	defer lock.(*sync.Mutex).Unlock()
	c, err := store.OpenConversations(ctx, v.town.Folder, v.human)
	if err != nil {
		return err
	}
	about, err := c.About(ctx)
	if err == nil {
		r := record{c, ctx, world.Moment{Tick: about.Tick, At: time.Now()}, sync.OnceValues(func() (world.State, error) { return c.State(ctx, about.Tick) })}
		if v.town.Now != nil {
			r.now.At = v.town.Now()
		}
		err = work(r)
	}
	return errors.Join(err, c.Close())
}

// withOpen is [visitor.with] for what a sealed town refuses.
func (v visitor) withOpen(ctx context.Context, work func(record) error) error {
	return v.with(ctx, func(r record) error {
		if open, err := r.IsOpen(ctx); err != nil {
			return err
		} else if !open {
			return store.ErrSealed
		}
		return work(r)
	})
}

func (v visitor) Recall(ctx context.Context, who *world.Profile, text string, n int) (matches []world.Match, err error) {
	err = v.with(ctx, func(r record) error {
		_, all, err := r.hearings(party{Party: world.Party{People: world.Group{who.Key}}, people: []*world.Profile{who}}, world.Group{who.Key})
		if err != nil {
			return err
		}
		filed, err := r.Recollect(ctx, all, world.FileQuery{Text: text, Limit: n, Readers: world.Group{who.Key}})
		matches = filed.Matches
		return err
	})
	if errors.Is(err, store.ErrSealed) {
		return nil, nil
	}
	return matches, err
}

func (v visitor) Forget(ctx context.Context, whom string) (done string, err error) {
	err = v.with(ctx, func(r record) error {
		had, err := r.List(ctx)
		if err != nil {
			return err
		}
		p := party{title: "Everyone"}
		if whom == "" {
			known, err := r.Standings(ctx)
			if err != nil {
				return err
			}
			p.People = world.Mapped(known, func(a world.Standing) world.Key { return a.Who })
		} else if p, err = r.forgetting(whom, had); err != nil {
			return err
		}
		whole := world.Only(had, func(c store.Conversation) bool { return whom == "" || c.String() == p.String() })
		if done = p.title + " will not remember you."; p.Circle != "" {
			done = "Your conversation with " + p.title + " is deleted."
		}
		return r.Forget(ctx, p.People, world.Mapped(whole, idOf))
	})
	return done, err
}

// forgetting also finds a party that the pack no longer has, by the name that the inbox gives it.
func (r record) forgetting(whom string, had []store.Conversation) (party, error) {
	p, err := r.find(whom)
	_, unknown := errors.AsType[operator.Mistake](err)
	if old, ok := world.Find(had, func(c store.Conversation) bool { return address(c.Party) == whom }); ok && unknown {
		return party{Party: old.Party, title: whom}, nil
	}
	return p, err
}

func idOf(c store.Conversation) world.ID { return c.ID }
