package rules

import "grokbox/world"

// stories holds the hooks of the stories that the pack has switched on. Each story is one file, and
// joins the hooks that it needs in castStories.
type stories struct {
	opening   []func()
	overnight []func()
	labour    []func(*actor)                             // at each glance, once a body is where it meant to be
	rounded   []func(*actor, world.Place)                // it has walked a round to the end
	said      []func(*actor, *world.Line)                // aloud
	options   []func(p, to *actor) (option, bool)        // something new to bring up
	doing     []func(*actor, world.Place) world.Activity // what is done at a place, or ""
}

func (t *Town) castStories() {
	cast := &t.pack.Stories
	for _, story := range []struct {
		casting *world.Casting
		join    func(*Town, world.Casting)
	}{
		{cast.Corn, joinCorn}, {cast.Bench, joinBench}, {cast.Doors, joinDoors},
		{cast.Rules, joinRules}, {cast.Names, joinNames}, {cast.Keepsakes, joinKeepsakes},
	} {
		if story.casting != nil {
			story.join(t, *story.casting)
		}
	}
}

// work counts the ticks of labour that have not yet come to anything.
type work struct {
	Corn      world.Tick `json:"corn"`
	CornToday world.Tick `json:"corn_today"`
	Bench     world.Tick `json:"bench"`
}

func (t *Town) labour(p *actor) {
	if t.arrived(p) {
		for _, labour := range t.stories.labour {
			labour(p)
		}
	}
}

func (t *Town) setMarks(marks world.Marks) { t.emit(world.Event{Kind: world.KindMarks, Marks: &marks}) }

// chore has an actor remember how some work turned out. With no detail given, one is drawn.
func (t *Town) chore(p *actor, tag world.Tag, detail string, importance int) string {
	outcome := t.pack.Chores[tag]
	if detail == "" {
		detail = t.anyDetail(outcome)
	}
	t.remember(p, memoryOf(outcome, tag, detail, importance))
	return detail
}
