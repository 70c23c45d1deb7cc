package rules

import (
	"cmp"
	"reflect"
	"slices"

	"grokbox/world"
	"grokbox/world/pack"
)

// adopt opens the town or, after a start, takes in whatever was edited in its pack.
func (t *Town) adopt() {
	if t.adopted {
		return
	}
	if t.adopted = true; t.state.Last == 0 {
		t.open()
		return
	}
	moved := !t.state.Setting.Map.Equal(t.pack.Map)
	if !t.state.Setting.Equal(t.pack.Setting) || t.state.SetBy == 0 {
		t.emit(world.Event{Kind: world.KindSetting, Setting: t.pack.Setting})
	}
	t.count()
	for _, p := range t.stage { // leaving makes a new list
		if p.character == nil {
			t.chronicle(world.Event{Beat: world.BeatDeparted, Who: p.Key, Text: t.words.Departed.Fill(slots{Who: p.Name})})
			t.leave(p)
		} else if regular := slices.Contains(t.pack.People, p.character); regular == p.visiting() {
			t.recast(p, regular)
		}
	}
	for _, p := range t.stage {
		t.revise(p)
	}
	for _, c := range t.pack.Cast() {
		if t.actor(c.Key) != nil {
			continue
		}
		if len(t.stage) == world.MaxStage {
			t.leave(t.stage[slices.IndexFunc(t.stage, (*actor).visiting)])
		}
		t.enter(c, visit{}, c.Bed)
		t.chronicle(world.Event{Beat: world.BeatArrived, Who: c.Key, Text: t.words.Arrived.Fill(slots{Who: c.Name})})
	}
	if moved {
		t.bedDown()
	}
}

// characterOf returns anyone who is in the town, or nil.
func (t *Town) characterOf(who world.Key) *pack.Character {
	if c := t.pack.Character(who); c != nil || t.pack.Population == nil {
		return c
	}
	if r := t.offstage.Resident(who); r != nil {
		return t.pack.Visitor(r)
	}
	return nil
}

// recast makes a regular of a visitor, or has one who is a regular no longer go home.
func (t *Town) recast(p *actor, regular bool) {
	if p.Visit = (visit{}); !regular {
		p.Visit, p.Errands = visit{Place: t.pack.Square(), Until: t.now}, nil
	}
}

// revise takes in an edit to somebody who is on stage.
func (t *Town) revise(p *actor) {
	c := p.character
	if past := t.pastOf(c); len(past) > 0 || !reflect.DeepEqual(p.Profile, c.Profile) {
		t.emit(world.Event{Kind: world.KindProfile, Who: c.Key, Profile: c.Profile, Past: past})
		t.bringToMind(p, past)
	}
	if bonds := t.vetted(c.Profile, tied(c.Profile, p.Mind.Bonds)); !slices.Equal(bonds, p.Mind.Bonds) {
		t.emit(world.Event{Kind: world.KindBonds, Who: p.Key, Bonds: bonds})
	}
}

func (t *Town) open() {
	t.chronicle(world.Event{Beat: world.BeatOpened, Setting: t.pack.Setting, Text: t.words.Opened.Fill(slots{Words: t.pack.Name})})
	t.count()
	for _, begin := range t.stories.opening {
		begin()
	}
	for _, c := range t.pack.Cast() {
		t.enter(c, visit{}, c.Arrives)
	}
	if t.pack.Population != nil {
		t.fill()
	}
}

// count records the population of a town where some are dormant.
func (t *Town) count() {
	population := 0
	if t.pack.Population != nil {
		population = t.offstage.Population()
	}
	if population != t.state.Population {
		t.emit(world.Event{Kind: world.KindCensus, Count: population})
	}
}

// enter gives somebody a body on a tile, or with the zero Point wherever their day puts them.
func (t *Town) enter(c *pack.Character, v visit, tile world.Point) *actor {
	p := &actor{Person: &world.Person{Profile: c.Profile}, character: c, life: life{Reflected: t.now, Visit: v}}
	if tile == (world.Point{}) {
		p.Goal.Place = cmp.Or(v.Place, c.SlotAt(t.now).Place)
		t.takeStand(p, t.site(p.Goal.Place), p.Goal.Doing)
		tile = p.Stand
	}
	marks := t.offstage.Landmarks(c.Key, t.stage.keys())
	p.Mind = t.mindOf(c.Profile, marks)
	p.Body = t.bodyAt(tile)
	t.stage = append(t.stage, p)
	past := t.pastOf(c)
	t.emit(world.Event{Kind: world.KindEnter, Who: c.Key, Person: p.Person, Past: past, Landmarks: marks})
	t.bringToMind(p, past)
	for _, other := range t.stage.without(p) {
		if faces := t.faces(other.Key, other.Mind.Bonds, marks); len(faces) > 0 {
			t.emit(world.Event{Kind: world.KindBonds, Who: other.Key, Bonds: faces})
		}
	}
	return p
}

// pastOf returns the memories that the pack gives somebody and they have not yet had, numbered for
// the next event to carry.
func (t *Town) pastOf(c *pack.Character) (past []world.Memory) {
	if len(c.Memories) == 0 || t.offstage.left[c.Key] != nil { // one who has been on since the last commit has had them
		return nil
	}
	had := map[string]bool{}
	for _, text := range t.offstage.Past(c.Key) {
		had[text] = true
	}
	for _, text := range c.Memories {
		if !had[text] {
			past = append(past, c.Past(t.nextID()+world.ID(len(past)), text, t.now))
		}
	}
	return past
}

func (t *Town) bringToMind(p *actor, past []world.Memory) {
	if t.lacks(world.Remembering) {
		return
	}
	for _, memory := range world.Newest(past, pack.PastInStream) {
		t.emit(world.Event{Kind: world.KindRemember, Who: p.Key, Memory: &memory, Drop: t.faintest(p, memory.Kind)})
	}
}

// leave takes a body off the map, and ends whatever hung on its being there.
func (t *Town) leave(p *actor) {
	t.talks = slices.DeleteFunc(t.talks, func(in talk) bool {
		for _, member := range t.company(in.Members) {
			if in.Members.Has(p.Key) && member.Cue != nil && member.Cue.Talk == in.ID {
				member.Cue, member.Turn = nil, nil
			}
		}
		return in.Members.Has(p.Key)
	})
	for _, promise := range t.state.Promises {
		if promise.Pair.Has(p.Key) && (promise.Outcome == world.Kept || !p.visiting() || p.character == nil) {
			t.emit(world.Event{Kind: world.KindPromise, Drop: promise.ID})
		}
	}
	if t.pack.Population != nil {
		t.carryOff(p)
	}
	t.emit(world.Event{Kind: world.KindLeave, Who: p.Key, Count: t.progress.Nights})
	t.stage, t.saved.left = t.stage.without(p), t.saved.left.With(p.Key)
}

// bodyAt returns a body with no history.
func (t *Town) bodyAt(tile world.Point) world.Body {
	return world.Body{
		Walk: world.Walk{From: tile, Start: t.now, Pace: t.ways.pace}, Place: t.pack.Map.SiteAt(tile).Key,
		Doing: world.Resting, Intent: t.words.ComingTo.Fill(slots{}), Mood: world.Calm,
		Energy: world.Meter{Level: world.MeterFull * 3 / 4, Since: t.now}, Social: world.Meter{Level: world.MeterFull / 2, Since: t.now},
	}
}

// bedDown calls off all that is under way and puts everyone in bed: the only time that a body does
// not walk to where it goes.
func (t *Town) bedDown() {
	t.talks, t.progress.Meeting, t.progress.Interlude = nil, meeting{}, interlude{}
	for _, promise := range t.state.Promises {
		t.emit(world.Event{Kind: world.KindPromise, Drop: promise.ID})
	}
	for _, p := range t.stage {
		if p.visiting() {
			t.leave(p)
			continue
		}
		p.Cue, p.Turn = nil, nil
		p.Goal, p.Errands, p.Stops, p.Pull, p.Trails = goal{}, nil, 0, 0, world.Nobody
		t.emit(world.Event{Kind: world.KindBody, Who: p.Key, Body: new(t.bodyAt(p.character.Bed))})
	}
}
