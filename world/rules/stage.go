package rules

import (
	"reflect"
	"slices"

	"grokbox/world"
	"grokbox/world/pack"
)

// Offstage is the record of those who have no body. The same questions must get the same answers
// however often the town is stopped.
type Offstage interface {
	// Mind returns the mind with which somebody last left the stage.
	Mind(world.Key) (world.Mind, bool)
	// Past returns the memories that the pack has given somebody so far.
	Past(world.Key) []string
	// Population counts everyone, on stage or not.
	Population() int
}

type nobodyOffstage struct{}

func (nobodyOffstage) Mind(world.Key) (world.Mind, bool) { return world.Mind{}, false }
func (nobodyOffstage) Population() int                   { return 0 }
func (nobodyOffstage) Past(world.Key) []string           { return nil }

// Backed gives a new town its record of those who are off stage, and returns it.
func (t *Town) Backed(offstage Offstage) *Town {
	t.offstage = offstage
	return t
}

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
	for _, p := range slices.Clone(t.stage) {
		if !slices.Contains(t.pack.People, p.character) {
			t.chronicle(world.Event{Beat: world.BeatDeparted, Who: p.Key, Text: t.words.Departed.Fill(slots{Who: p.Name})})
			t.leave(p)
		}
	}
	for _, c := range t.pack.Cast() {
		if p := t.actor(c.Key); p == nil {
			t.enter(c, c.Bed)
			t.chronicle(world.Event{Beat: world.BeatArrived, Who: c.Key, Text: t.words.Arrived.Fill(slots{Who: c.Name})})
		} else if past := t.pastOf(c); len(past) > 0 || !reflect.DeepEqual(p.Profile, c.Profile) {
			t.emit(world.Event{Kind: world.KindProfile, Who: c.Key, Profile: c.Profile, Past: past})
			t.bringToMind(p, past)
		}
	}
	if moved {
		t.bedDown()
	}
}

func (t *Town) open() {
	t.chronicle(world.Event{Beat: world.BeatOpened, Setting: t.pack.Setting, Text: t.words.Opened.Fill(slots{Words: t.pack.Name})})
	t.count()
	for _, begin := range t.stories.opening {
		begin()
	}
	for _, c := range t.pack.Cast() {
		t.enter(c, c.Arrives)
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
func (t *Town) enter(c *pack.Character, tile world.Point) {
	p := &actor{Person: &world.Person{Profile: c.Profile}, character: c, life: life{Reflected: t.now}}
	if tile == (world.Point{}) {
		p.Goal.Place = c.SlotAt(t.now).Place
		t.takeStand(p, t.site(p.Goal.Place), p.Goal.Doing)
		tile = p.Stand
	}
	p.Mind, _ = t.offstage.Mind(c.Key)
	p.Body = t.bodyAt(tile)
	t.stage = append(t.stage, p)
	past := t.pastOf(c)
	t.emit(world.Event{Kind: world.KindEnter, Who: c.Key, Person: p.Person, Past: past})
	t.bringToMind(p, past)
}

// pastOf returns the memories that the pack gives somebody and they have not yet had, numbered for
// the next event to carry.
func (t *Town) pastOf(c *pack.Character) (past []world.Memory) {
	if len(c.Memories) == 0 {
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
		if promise.Pair.Has(p.Key) {
			t.emit(world.Event{Kind: world.KindPromise, Drop: promise.ID})
		}
	}
	t.emit(world.Event{Kind: world.KindLeave, Who: p.Key})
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
	t.talks = nil
	for _, promise := range t.state.Promises {
		t.emit(world.Event{Kind: world.KindPromise, Drop: promise.ID})
	}
	for _, p := range t.stage {
		p.Cue, p.Turn = nil, nil
		p.Goal, p.Errands, p.Stops, p.Pull, p.Trails = goal{}, nil, 0, 0, world.Nobody
		t.emit(world.Event{Kind: world.KindBody, Who: p.Key, Body: new(t.bodyAt(p.character.Bed))})
	}
}
