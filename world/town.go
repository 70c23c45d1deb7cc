package world

import (
	"cmp"
	"slices"
)

// Settings are the few rules that an operator chooses.
type Settings struct {
	Scenes    bool // one cue voices a whole talk
	StreamCap int  // the most memories that a mind holds; 0 for DefaultStreamCap
}

// State is what the rules need, beside the books, to carry on exactly where they left off.
// It is stored as JSON, and only a Town has any use for it.
type State struct {
	Seed    uint64       `json:"seed"`
	Now     Tick         `json:"now"`
	Resumed Tick         `json:"resumed,omitempty"` // the end of the last missed days
	Cues    ID           `json:"cues"`
	Lives   PerBot[life] `json:"lives"`
	Talks   []talk       `json:"talks,omitempty"`
	Hushed  Tick         `json:"hushed"` // when anyone last spoke, or was asked to break a silence
	Seeded  int          `json:"seeded"` // the last day on which a rumor was asked for
	Themes  []Tag        `json:"themes,omitempty"`
	Work    work         `json:"work"`
}

// life is the rules' own record of one bot. Like the books, it never writes through a slice.
type life struct {
	Cue  *Cue  `json:"cue,omitempty"`  // the one question that is open
	Turn *Turn `json:"turn,omitempty"` // its answer, held until it is due

	Goal    goal     `json:"goal"`
	Arrives Tick     `json:"arrives"`
	Errands []errand `json:"errands,omitempty"`
	Stops   int      `json:"stops,omitempty"` // how far round the loop it is
	Spent   bool     `json:"spent,omitempty"` // it ran out of energy and has not yet recovered
	Pull    ID       `json:"pull,omitempty"`  // the rumor that draws it this evening
	Skips   ID       `json:"skips,omitempty"` // a promise that it has chosen not to keep
	Trails  Bot      `json:"trails,omitempty"`
	Since   Tick     `json:"since,omitempty"` // when it began to trail

	Stirred      Mood `json:"stirred,omitempty"`
	StirredUntil Tick `json:"stirred_until,omitempty"`

	// When it last did each of these, for the cooldowns.
	Planned   Tick         `json:"planned"`
	Reflected Tick         `json:"reflected"`
	Reached   Tick         `json:"reached"`
	Talked    Tick         `json:"talked"`
	Noticed   Tick         `json:"noticed"`
	Saw       PerBot[Tick] `json:"saw"`

	Asked  int      `json:"asked,omitempty"` // cues since midnight
	Told   []ID     `json:"told,omitempty"`  // memories that it has already brought up
	Shapes []uint32 `json:"shapes,omitempty"`
}

// Town runs the rules. It is not safe for concurrent use.
type Town struct {
	settings Settings
	books    Books
	state    State
	dice     dice // for this tick

	events []Event
	cues   []Cue
}

// New returns a town that is about to open: its first Step is the tick Opening.
func New(seed uint64, settings Settings) *Town {
	return Resume(Books{}, State{Seed: seed, Now: Opening - 1}, settings)
}

// Resume returns the town that had these books and this state.
func Resume(books Books, state State, settings Settings) *Town {
	state.Talks = slices.Clone(state.Talks)
	settings.StreamCap = cmp.Or(settings.StreamCap, DefaultStreamCap)
	return &Town{settings: settings, books: books, state: state}
}

// Now returns the last tick that has run.
func (t *Town) Now() Tick { return t.state.Now }

// Books returns the books as they stand. Later steps do not change the copy.
func (t *Town) Books() Books { return t.books }

// State returns the rules' state as it stands. Later steps do not change the copy.
func (t *Town) State() State {
	state := t.state
	state.Talks = slices.Clone(state.Talks)
	return state
}

// Pending returns the cues that still await a turn.
func (t *Town) Pending() []Cue {
	var cues []Cue
	for _, life := range &t.state.Lives {
		if life.Cue != nil && life.Turn == nil {
			cues = append(cues, *life.Cue)
		}
	}
	return cues
}

// Answer hands the town a mind's turn, which takes effect on a later Step. It reports false, and
// drops the turn, if the cue has expired or been answered.
func (t *Town) Answer(cue ID, turn Turn) bool {
	for _, bot := range Bots {
		if life := t.life(bot); life.Cue != nil && life.Cue.ID == cue && life.Turn == nil {
			tidy := turn.tidied(bot)
			if life.Cue.Kind == CueScene {
				tidy.Scene = tidyScene(turn.Scene, life.Cue.Present.With(bot))
			}
			life.Turn = &tidy
			return true
		}
	}
	return false
}

// glance is how often, in ticks, bodies look about them and reconsider. Nothing they do needs finer.
const glance = ticksPerStep

// Step runs one tick and returns what happened and what the minds are now asked.
func (t *Town) Step() ([]Event, []Cue) {
	t.state.Now++
	now := t.state.Now
	t.dice = diceFor(t.state.Seed, uint64(now))
	switch {
	case t.books.Last == 0:
		t.open()
	case now.InDay() == 0:
		t.turnOver()
	}
	t.takeTurns()
	t.runTalks()
	if now%glance == 0 {
		t.keepPromises()
		t.keepVigils()
		for _, bot := range Bots {
			t.steer(bot)
			t.doChores(bot)
			t.observe(bot)
			t.prompt(bot)
		}
		t.openTalks()
		t.breakSilence()
	}
	events, cues := t.events, t.cues
	t.events, t.cues = nil, nil
	return events, cues
}

// emit records an event and applies it. It is the only way that the rules change the books.
func (t *Town) emit(e Event) {
	e.ID, e.Tick = t.nextID(), t.state.Now
	t.books.Apply(&e)
	t.events = append(t.events, e)
}

// nextID returns the ID that the next event will have.
func (t *Town) nextID() ID { return t.books.Last + 1 }

// note logs a small beat, and chronicle a turning point.
func (t *Town) note(e Event)      { e.Kind = KindNote; t.emit(e) }
func (t *Town) chronicle(e Event) { e.Kind = KindStory; t.emit(e) }

func (t *Town) life(bot Bot) *life { return t.state.Lives.Of(bot) }
func (t *Town) body(bot Bot) *Body { return t.books.Bodies.Of(bot) }
func (t *Town) mind(bot Bot) *Mind { return t.books.Minds.Of(bot) }

func (t *Town) awake(bot Bot) bool  { return !t.body(bot).Asleep(t.state.Now) }
func (t *Town) where(bot Bot) Place { return t.body(bot).Where(t.state.Now) }
func (t *Town) tile(bot Bot) Point  { return t.body(bot).Walk.Tile(t.state.Now) }

// since returns the time that has passed, not counting missed days: nothing wears out in those.
func (t *Town) since(then Tick) Tick { return t.state.Now - max(then, t.state.Resumed) }
