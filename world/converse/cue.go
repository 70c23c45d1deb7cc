package converse

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"grokbox/world"
	"grokbox/world/recall"
	"grokbox/world/store"
)

// How much of a conversation goes into one request.
const (
	window    = 6 // messages, the new one among them
	recalled  = 4 // older ones that it brings to mind
	notesHeld = 3 // the latest things learned, whatever it says
	// Less relevance than this is words that most messages have.
	leastRelevance = 0.3
	// shapesHeld is how many of its replies the offline mind tries not to repeat.
	shapesHeld = 40
)

// followUpAfter is a town day.
const followUpAfter = time.Duration(world.TicksPerDay) * world.TickLength

// cue returns all that some speakers may know as they answer a message with a party listening.
func (r record) cue(p party, speakers []*world.Profile, text string, seed uint64) (world.Cue, error) {
	voiced := keysOf(speakers)
	own, all, err := r.hearings(p, voiced)
	if err != nil {
		return world.Cue{}, err
	}
	said, err := r.Newest(r.ctx, own, shapesHeld, world.TagVisitor, world.TagReply)
	if err != nil {
		return world.Cue{}, err
	}
	cue := world.Cue{Kind: world.CueConverse, Who: voiced[0], Tick: r.now.Tick, Question: unaddressed(text, speakers[0]), Seed: seed, Visit: &world.Visit{Speakers: speakers}}
	if err := r.brief(&cue, p); err != nil {
		return world.Cue{}, err
	}
	for _, m := range said {
		cue.Shapes = cue.Shapes.With(m.Shape)
	}
	if n := len(said); n > 0 {
		cue.Visit.Away = r.now.Since(said[n-1].Moment)
	}
	said = world.Newest(said, window-1)
	cue.Heard = world.Mapped(said, func(m world.Message) world.Heard { return world.Heard{Who: m.Who, Text: m.Text} })
	for _, m := range said {
		if m.Who != world.Nobody && cue.NameOf(m.Who) != m.Name {
			cue.Others = append(world.Only(cue.Others, func(c world.Contact) bool { return c.With != m.Who }), world.Contact{Bond: world.Bond{With: m.Who, Name: m.Name}})
		}
	}
	err = r.remember(&cue, all, said)
	cue.Question = text
	return cue, err
}

// unaddressed returns a message without a name that only calls somebody, which would bring to mind all that names them.
func unaddressed(text string, who *world.Profile) string {
	name := world.Terms(who.Name)
	clauses := world.Only(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(",.!?:", r) }), func(clause string) bool {
		return slices.ContainsFunc(world.Terms(clause), func(word string) bool { return !slices.Contains(name, word) })
	})
	return cmp.Or(strings.Join(clauses, " "), text)
}

// brief fills a cue from the town's record. Before several it holds only what all of them may read.
func (r record) brief(cue *world.Cue, p party) error {
	state, err := r.state()
	if err != nil {
		return err
	}
	here := state.Person(cue.Who) != nil
	if !here {
		filed, err := r.Unstruck(r.ctx, cue.Who)
		if err != nil || filed == nil {
			return cmp.Or(err, fmt.Errorf("%s has left the town", cue.Who))
		}
		state.Seat(filed.Person, cue.Tick)
	}
	if len(p.people) != 1 {
		cue.Kind, cue.Present = world.CueScene, p.People.Without(cue.Who)
		if p.Circle != "" { // no memory names it as a reader, so none passes that a member lacks
			cue.Present = world.Group{world.Key(p.String())}
		}
	}
	new(recall.Briefer).Brief(&state, cue)
	if _, err := recall.Deepen(state.Setting.Language, cue, func(q world.FileQuery) (world.Filed, error) {
		if p.Circle != "" {
			q.Who, q.Readers = world.Key(p.String()), q.Readers.With(keysOf(cue.Visit.Speakers)...)
		}
		return r.View.Recollect(r.ctx, q)
	}); err != nil {
		return err
	}
	if cue.Kind == world.CueScene {
		cue.Kind, cue.Visit.Party, cue.Present = world.CueConverse, p.title, keysOf(cue.Visit.Speakers[1:])
		cue.Others = world.Mapped(cue.Visit.Speakers[1:], func(who *world.Profile) world.Contact {
			return world.Contact{Bond: world.Bond{With: who.Key, Name: who.Name}}
		})
	}
	if !here || len(p.people) != 1 {
		cue.Place, cue.Doing, cue.Intent, cue.Mood = "", "", "", world.Calm
	}
	return nil
}

// remember adds what the speakers have in mind of the human, ahead of their other memories.
func (r record) remember(cue *world.Cue, h store.Hearing, said []world.Message) error {
	visit, readers := cue.Visit, cue.Voiced()
	filed, err := r.Recollect(r.ctx, h, world.FileQuery{Text: cue.Question, Limit: recalled + window, Readers: readers})
	if err != nil {
		return err
	}
	var memories []world.Memory
	take := func(m world.Memory) {
		if !slices.ContainsFunc(said, func(s world.Message) bool { return s.Text == m.Text }) && m.Tag != world.TagCalled && m.Tag != world.TagFollowUp &&
			!slices.ContainsFunc(memories, func(had world.Memory) bool { return had.Text == m.Text }) {
			memories = append(memories, m)
		}
	}
	for _, match := range filed.Matches {
		if len(memories) < recalled && match.Relevance >= leastRelevance {
			take(match.Memory)
		}
	}
	notes, err := r.Newest(r.ctx, h, notesHeld, world.TagLearned)
	if err != nil {
		return err
	}
	for _, note := range slices.Backward(notes) {
		take(note.Memory(readers))
	}
	cue.Memories = append(memories, cue.Memories...)

	names, err := r.Newest(r.ctx, h, 1, world.TagCalled)
	if err != nil {
		return err
	}
	for _, name := range names {
		visit.Called = name.Text
	}
	earlier, err := r.Newest(r.ctx, h, 1, world.TagVisitor)
	if err != nil {
		return err
	}
	pending, err := r.Pending(r.ctx, h)
	visit.First = len(earlier) == 0
	visit.FollowUps = world.Only(pending, func(m world.Message) bool { return m.Tag == world.TagFollowUp && readers.Has(m.Who) })
	visit.FollowUps = visit.FollowUps[:min(len(visit.FollowUps), notesHeld)]
	return err
}
