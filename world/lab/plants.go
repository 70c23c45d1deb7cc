package lab

import (
	"context"
	"slices"

	"grokbox/world"
	"grokbox/world/store"
)

// Planted is what became of a rumor that a researcher planted, from then to the end of the report's range.
type Planted struct {
	Rumor    world.ID    `json:"rumor"`
	Words    string      `json:"words"`
	Place    world.Place `json:"place"`
	Due      *Moment     `json:"due,omitempty"` // of an invitation
	Knew     []Knower    `json:"knew"`          // in the order that they came to
	Versions []Version   `json:"versions"`      // the first is as it was planted

	index map[world.Key]int // into Knew
}

// Knower is how one person first came by a planted rumor, and what they did about it.
type Knower struct {
	Moment
	Who       world.Key   `json:"who"`
	Name      string      `json:"name"`
	From      world.Key   `json:"from,omitempty"` // Nobody if it was planted with them
	Chain     world.Group `json:"chain"`          // from the one that it was planted with, down to From
	Overheard bool        `json:"overheard"`
	Words     string      `json:"words"`

	Invited bool   `json:"invited"`          // they heard of an invitation before it was due
	Answer  string `json:"answer,omitempty"` // accepts or declines, if it was put to them
	Came    bool   `json:"came"`             // they stopped there in its hours, whatever they had answered
}

// Version is one wording of a rumor, and where it first came from.
type Version struct {
	Moment
	Words    string    `json:"words"`
	From     world.Key `json:"from,omitempty"`
	To       world.Key `json:"to"`
	Misheard bool      `json:"misheard"`
	Tellings int       `json:"tellings"`
}

// Guests counts those who were invited, those of them who accepted, and those of them who came.
func (p *Planted) Guests() (invited, accepted, came int) {
	count := func(match func(Knower) bool) int {
		return len(world.Only(p.Knew, func(k Knower) bool { return k.Invited && match(k) }))
	}
	return count(func(Knower) bool { return true }), count(func(k Knower) bool { return k.Answer == string(world.BeatAccepts) }), count(func(k Knower) bool { return k.Came })
}

// NameOf returns the name of somebody who knew.
func (p *Planted) NameOf(who world.Key) string {
	if i, knew := p.index[who]; knew {
		return p.Knew[i].Name
	}
	return who.Titled()
}

type plantTally []*Planted

// followPlants reads from the day of the first plant, which may be before the range: a chain is no use without its start.
func followPlants(ctx context.Context, view *store.View, setups []store.Setup, firstKept, last int) ([]*Planted, error) {
	t, first := plantTally{}, last+1
	for _, setup := range setups {
		for _, plant := range setup.Plants {
			first = min(first, max(plant.At.Day(), firstKept))
		}
	}
	var opening *world.Snapshot
	for day, err := range view.Days(ctx, first, last, world.KindRumor, world.KindTell, world.KindNote) {
		if err == nil && opening == nil {
			if opening, err = view.Snapshot(ctx, world.DayStart(day.Number)); err == nil {
				t.begin(opening.Rumors)
			}
		}
		if err != nil {
			return nil, err
		}
		for i := range day.Events {
			if e := &day.Events[i]; e.ID > opening.Last || e.Kind == world.KindNote {
				t.read(e)
			}
		}
	}
	return t, nil
}

func (t *plantTally) begin(rumors []world.Rumor) {
	for _, rumor := range rumors {
		t.read(&world.Event{Rumor: &rumor})
		for _, telling := range rumor.Tellings {
			t.read(&world.Event{Telling: &telling})
		}
	}
}

func (t *plantTally) find(rumor world.ID) *Planted {
	p, _ := world.Find(*t, func(p *Planted) bool { return p.Rumor == rumor })
	return p
}

func (t *plantTally) read(e *world.Event) {
	switch {
	case e.Rumor != nil && e.Rumor.Planted && t.find(e.Rumor.ID) == nil:
		p := &Planted{Rumor: e.Rumor.ID, Place: e.Rumor.Place, Knew: []Knower{}, Versions: []Version{}, index: map[world.Key]int{}}
		if e.Rumor.Due != 0 {
			p.Due = new(momentOf(e.Rumor.Due))
		}
		*t = append(*t, p)
	case e.Telling != nil && t.find(e.Telling.Rumor) != nil:
		t.find(e.Telling.Rumor).tell(e.Telling)
	case t.find(e.Ref) != nil:
		t.find(e.Ref).beat(e)
	}
}

func (p *Planted) tell(telling *world.Telling) {
	now := momentOf(telling.Tick)
	if len(p.Versions) == 0 {
		p.Words = telling.Words
	}
	i := slices.IndexFunc(p.Versions, func(v Version) bool { return world.Gist(v.Words) == world.Gist(telling.Words) })
	if i < 0 {
		i, p.Versions = len(p.Versions), append(p.Versions, Version{Moment: now, Words: telling.Words, From: telling.From, To: telling.To, Misheard: telling.Overheard})
	}
	p.Versions[i].Tellings++
	if _, knew := p.index[telling.To]; knew {
		return
	}
	k := Knower{Moment: now, Who: telling.To, Name: telling.Name, From: telling.From, Chain: world.Group{}, Overheard: telling.Overheard, Words: telling.Words}
	if teller, knew := p.index[k.From]; knew {
		k.Chain = p.Knew[teller].Chain
	}
	k.Chain, k.Invited = k.Chain.With(k.From), p.Due != nil && k.From != world.Nobody && k.Tick < p.Due.Tick
	p.index[k.Who], p.Knew = len(p.Knew), append(p.Knew, k)
}

func (p *Planted) beat(e *world.Event) {
	switch i, knew := p.index[e.Who]; {
	case !knew:
	case e.Beat == world.BeatAttends:
		p.Knew[i].Came = true
	case e.Beat == world.BeatAccepts, e.Beat == world.BeatDeclines:
		p.Knew[i].Answer = string(e.Beat)
	}
}
