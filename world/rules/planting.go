package rules

import (
	"slices"

	"grokbox/world"
	"grokbox/world/pack"
)

// invitation is a planted gathering that is not yet over.
type invitation struct {
	Rumor   world.ID    `json:"rumor"`
	Place   world.Place `json:"place"`
	Due     world.Tick  `json:"due"`
	Invited world.Group `json:"invited,omitempty"` // who knew of it before it was due
	Asked   world.Group `json:"asked,omitempty"`
	Going   world.Group `json:"going,omitempty"`
	Came    world.Group `json:"came,omitempty"`
}

// plant starts each planted rumor whose moment has come. Somebody dormant is brought on for theirs.
func (t *Town) plant() {
	for _, plant := range t.settings.Plants {
		if t.now < plant.At || slices.Contains(t.progress.Planted, plant) {
			continue
		}
		if p := t.summon(plant.Who); p != nil {
			t.progress.Planted = world.Appended(t.progress.Planted, plant)
			t.tell(p, world.Telling{Rumor: t.rumorOf(plant), Parent: -1, Words: clause(plant.Words), Firmness: maxFirmness})
		}
	}
}

// summon returns somebody, as a visitor if they were dormant. It is nil while the stage is full.
func (t *Town) summon(who world.Key) *actor {
	if p := t.actor(who); p != nil || t.pack.Population == nil || len(t.stage) >= world.MaxStage {
		return p
	}
	if r := t.offstage.Resident(who); r != nil {
		return t.arrive(r, t.visitFor(r, t.errand(world.Passing, "")), t.gate())
	}
	return nil
}

// rumorOf returns a plant's rumor. The same words, planted in several people, are one rumor.
func (t *Town) rumorOf(plant world.Plant) world.ID {
	if same, ok := world.Find(t.state.Rumors, func(r world.Rumor) bool {
		return r.Planted && r.Alive() && r.Place == plant.Place && r.Due == plant.Due && r.Words() == clause(plant.Words)
	}); ok {
		return same.ID
	}
	rumor := world.Rumor{ID: t.nextID(), Place: plant.Place, Planted: true, Due: plant.Due}
	t.emit(world.Event{Kind: world.KindRumor, Rumor: &rumor, Drop: t.staleRumor()})
	if rumor.Due != 0 {
		t.progress.Invitations = append(t.progress.Invitations, invitation{Rumor: rumor.ID, Place: rumor.Place, Due: rumor.Due})
	}
	return rumor.ID
}

// invitation returns the one that a rumor is, or nil.
func (t *Town) invitation(rumor world.ID) *invitation {
	if i := slices.IndexFunc(t.progress.Invitations, func(in invitation) bool { return in.Rumor == rumor }); i >= 0 {
		return &t.progress.Invitations[i]
	}
	return nil
}

// hosts reports whether a belief is its holder's own invitation, and still to come.
func (t *Town) hosts(belief world.Belief) bool {
	return belief.From == world.Nobody && t.now < belief.Due
}

// bygone reports whether a belief is an invitation to something that is over.
func (t *Town) bygone(belief world.Belief) bool {
	return belief.Due != 0 && t.now >= belief.Due+world.InvitationLasts
}

// askWhetherGoing puts an invitation to a mind a few hours before, or at once if it may be dormant by then.
func (t *Town) askWhetherGoing(p *actor) bool {
	for i := range t.progress.Invitations {
		in := &t.progress.Invitations[i]
		belief, holds := p.Mind.Belief(in.Rumor)
		timely := (p.visiting() || t.now >= in.Due-max(planAhead, t.lead())) && t.now < in.Due+waitFor
		if !holds || !timely || !in.Invited.Has(p.Key) || in.Asked.Has(p.Key) || !t.awake(p) || t.lacks(world.Planning) {
			continue
		}
		in.Asked = in.Asked.With(p.Key)
		plan := world.Plan{From: in.Due, Until: in.Due + world.InvitationLasts, Usual: p.character.SlotAt(in.Due).Place, Invited: true}
		t.ask(p, world.Cue{Kind: world.CuePlan, Subject: belief.Subject(), Plan: plan})
		return true
	}
	return false
}

// accepts takes a mind's answer to an invitation, if the cue put one, and reports whether it was yes.
func (t *Town) accepts(p *actor, cue *world.Cue, turn *world.Turn) bool {
	in := t.invitation(cue.Subject.ID)
	if !cue.Plan.Invited || in == nil {
		return false
	}
	beat, sentence, yes := world.BeatDeclines, t.words.Declines, turn.Go == in.Place
	if yes {
		beat, sentence, in.Going = world.BeatAccepts, t.words.Accepts, in.Going.With(p.Key)
	}
	t.noteOf(in, p, beat, sentence)
	return yes
}

func (t *Town) noteOf(in *invitation, p *actor, beat world.Beat, sentence pack.Sentence) {
	t.note(world.Event{Beat: beat, Who: p.Key, Place: in.Place, Ref: in.Rumor, Text: sentence.Fill(slots{Who: p.Name, Site: t.site(in.Place), Words: in.Due.Clock()})})
}

// attending returns where an actor should be, or be on their way to, for an invitation that they took.
func (t *Town) attending(p *actor) (world.Place, bool) {
	for i := range t.progress.Invitations {
		if in := &t.progress.Invitations[i]; t.now >= in.Due-t.lead() && in.Going.Has(p.Key) {
			return in.Place, true
		}
	}
	return "", false
}

// keepInvitations brings on the dormant who are going, and notes each of the invited who is there, for whatever reason.
func (t *Town) keepInvitations() {
	t.progress.Invitations = slices.DeleteFunc(t.progress.Invitations, func(in invitation) bool { return t.now >= in.Due+world.InvitationLasts })
	for i := range t.progress.Invitations {
		in := &t.progress.Invitations[i]
		if t.now < in.Due-t.lead() {
			continue
		}
		for _, who := range in.Going.Without(in.Came...) {
			t.summon(who)
		}
		for _, p := range t.company(in.Invited.Without(in.Came...)) {
			if t.now < in.Due || p.Body.Place != in.Place || !t.arrived(p) || p.abed() {
				continue
			}
			in.Came = in.Came.With(p.Key)
			t.noteOf(in, p, world.BeatAttends, t.words.Attends)
			if belief, holds := p.Mind.Belief(in.Rumor); holds {
				t.remember(p, world.Memory{Tag: world.TagAttended, Importance: 5, Detail: belief.Words,
					Text: t.words.Attended.Fill(slots{Site: t.site(in.Place), Words: belief.Words})})
			}
		}
	}
}
