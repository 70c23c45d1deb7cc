// Package rules steps a town. It does no I/O, starts no goroutine and never reads the wall clock, so
// the same pack, seed and turns always give the same town. It knows nobody's name.
package rules

import (
	"cmp"
	"slices"

	"grokbox/world"
	"grokbox/world/pack"
	"grokbox/world/recall"
)

// Settings are the few rules that an operator chooses.
type Settings struct {
	Scenes    bool // one cue voices a whole talk
	Lines     bool // it does not, even if the pack asks for that
	StreamCap int  // the most memories in a stream; 0 leaves it to the pack

	// Only a lab run has these. Plants are the one way for a human's words to get into a town.
	Without []world.Faculty
	Plants  []world.Plant
}

// Scenic reports whether a pack's talks are voiced as scenes.
func (s Settings) Scenic(p *pack.Pack) bool { return s.Scenes || p.Thrift.Scenes && !s.Lines }

// Town runs the rules. It is not safe for concurrent use.
type Town struct {
	written  *pack.Pack
	pack     *pack.Pack // as its turning points have left it
	words    *pack.Sentences
	settings Settings
	offstage wings
	stories  stories
	ways     *ways
	briefer  recall.Briefer
	tempos   func(world.Key, world.CueKind) world.Tempo // nil unless the town is live

	state    world.State
	progress progress
	annals   world.Annals
	talks    []talk
	stage    company // in the state's order
	shapes   shapeLog
	saved    saved
	adopted  bool // the state agrees with the pack

	now    world.Tick
	dice   world.Dice // for this tick
	events []world.Event
	cues   []world.Cue
}

// progress is the rules' own record of the town as a whole.
type progress struct {
	Seed    uint64      `json:"seed"`
	Now     world.Tick  `json:"now"`
	Resumed world.Tick  `json:"resumed,omitempty"` // the end of the last missed days
	Cues    world.ID    `json:"cues"`
	Lines   int         `json:"lines,omitempty"` // whose shapes have been noted
	Hushed  world.Tick  `json:"hushed"`          // when anyone last spoke, or was asked to break a silence
	Seeded  int         `json:"seeded"`          // the last day on which a rumor was asked for
	Seeds   world.Group `json:"seeds,omitempty"` // who was asked on that day
	Themes  []world.Tag `json:"themes,omitempty"`
	Work    work        `json:"work"`
	Skies   world.Tick  `json:"skies,omitempty"` // when its seasons began
	Turning turning     `json:"turning,omitzero"`

	Lull       world.Tick  `json:"lull,omitempty"` // when the last talk ended
	Interlude  interlude   `json:"interlude,omitzero"`
	Interludes []world.Tag `json:"interludes,omitempty"` // the last few

	Ranked ranking `json:"ranked,omitzero"`

	Nights    int         `json:"nights,omitempty"` // that the town has lived, and so no missed ones
	Meeting   meeting     `json:"meeting,omitzero"`
	FollowUps []followUp  `json:"follow_ups,omitempty"`
	Rationed  world.Tick  `json:"rationed,omitempty"` // until when the talks so far have been paid for
	Paced     world.Tick  `json:"paced,omitempty"`    // when the next may begin
	Noticed   world.Tick  `json:"noticed,omitempty"`  // when anyone in a crowd last noticed something
	Wonders   []world.Tag `json:"wonders,omitempty"`  // and what, lately

	Planted     []world.Plant `json:"planted,omitempty"`
	Invitations []invitation  `json:"invitations,omitempty"`
}

// New returns a town that is about to open: its first Step is the tick Opening.
func New(p *pack.Pack, seed uint64, settings Settings) *Town {
	settings.Scenes = settings.Scenic(p)
	settings.StreamCap = cmp.Or(settings.StreamCap, p.MemoryCap, world.DefaultStreamCap)
	t := &Town{written: p, pack: p, words: p.Sentences, settings: settings, ways: newWays(p.Map), now: world.Opening - 1}
	t.progress.Seed = seed
	t.castStories()
	return t.Backed(nil)
}

// Now returns the last tick that has run.
func (t *Town) Now() world.Tick { return t.now }

// State returns the state as it stands. Later steps do not change the copy.
func (t *Town) State() world.State { return t.state }

// Pending returns the cues that still await a turn.
func (t *Town) Pending() []world.Cue {
	var cues []world.Cue
	for _, p := range t.stage {
		if p.Cue != nil && p.Turn == nil {
			cues = append(cues, *p.Cue)
		}
	}
	return t.reminded(cues)
}

// Answer hands the town a mind's turn, which takes effect on a later Step. It reports false, and
// drops the turn, if the cue has expired or been answered.
func (t *Town) Answer(cue world.ID, turn world.Turn) bool {
	for _, p := range t.stage {
		if p.Cue != nil && p.Cue.ID == cue && p.Turn == nil {
			tidy := t.tidied(turn, p.Key)
			if p.Cue.Kind == world.CueScene {
				tidy.Scene = t.tidyScene(turn.Scene, p.Cue.Voiced())
			}
			p.Turn = &tidy
			return true
		}
	}
	return false
}

// glance is how often, in ticks, bodies look about them and reconsider. Nothing they do needs finer.
const glance = world.UsualPace

// Step runs one tick and returns what happened and what the minds are now asked.
func (t *Town) Step() ([]world.Event, []world.Cue) {
	t.now++
	t.dice = *world.DiceFor(t.progress.Seed, uint64(t.now))
	opening := t.state.Last == 0
	if t.adopt(); !opening && t.now.InDay() == 0 {
		t.turnOver()
	}
	t.keepSky()
	t.plant()
	t.takeTurns()
	t.runTalks()
	if t.now%glance == 0 {
		t.bustle()
		t.keepCircles()
		t.keepPromises()
		t.keepInvitations()
		t.keepVigils()
		for _, p := range t.stage {
			t.steer(p)
			t.labour(p)
			t.observe(p)
			t.forgetHearsay(p)
			t.witness(p)
			t.prompt(p)
			t.showThinking(p)
		}
		t.keepInterlude()
		t.openTalks()
		t.breakSilence()
	}
	events, cues := t.events, t.cues
	t.events, t.cues = nil, nil
	return events, t.reminded(cues)
}

// emit records an event and applies it. It is the only way that the rules change the state.
func (t *Town) emit(e world.Event) {
	e.ID, e.Tick = t.nextID()+world.ID(len(e.Past)), t.now
	if slices.Contains(world.LogKinds[:], e.Kind) {
		e.Name, e.ToName = t.state.NameOf(e.Who), t.state.NameOf(e.To)
	}
	t.offstage.note(&t.state, &e)
	t.state.Apply(&e)
	t.events = append(t.events, e)
	who := e.Who
	if e.Telling != nil {
		who = e.Telling.To
	}
	if p := t.actor(who); p != nil && e.Kind != world.KindLeave {
		p.Person, p.placed = t.state.Person(who), 0
	}
	t.heed(&e)
}

// nextID returns the ID that the next event will have.
func (t *Town) nextID() world.ID { return t.state.Last + 1 }

// note logs a small beat.
func (t *Town) note(e world.Event) { e.Kind = world.KindNote; t.emit(e) }

// chronicle logs a beat that outlives its day, and weighs it unless it has a weight.
func (t *Town) chronicle(e world.Event) {
	e.Kind, e.Tick = world.KindStory, t.now
	e.Weight, t.annals = t.annals.Weigh(&e)
	t.emit(e)
}

// since returns the time that has passed, not counting missed days: nothing wears out in those.
func (t *Town) since(then world.Tick) world.Tick { return t.now - max(then, t.progress.Resumed) }

func (t *Town) site(place world.Place) *world.Site { return t.pack.Map.Site(place) }

// names returns a group as prose.
func (t *Town) names(group world.Group) string {
	return t.words.List(world.Mapped(group, t.state.NameOf)...)
}

type slots = pack.Slots
