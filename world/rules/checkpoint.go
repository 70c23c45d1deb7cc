package rules

import (
	"encoding/json"
	"errors"
	"reflect"
	"slices"

	"grokbox/world"
	"grokbox/world/pack"
)

// saved is what the last checkpoint held.
type saved struct {
	talks  []talk
	annals world.Annals
	lives  map[world.Key]life
	left   world.Group // who has gone off stage since
}

// Resume returns the town that had a state and a checkpoint. If the pack has been edited since, the
// next Step takes that in.
func Resume(p *pack.Pack, state world.State, checkpoint world.Checkpoint, offstage Offstage, settings Settings) (*Town, error) {
	t := New(p, 0, settings).Backed(offstage)
	t.state = state
	err := errors.Join(json.Unmarshal(checkpoint[world.TownPart], &t.progress), json.Unmarshal(checkpoint[world.TalksPart], &t.talks))
	t.now, err = t.progress.Now, errors.Join(err, t.shapes.load(t.progress.Lines, checkpoint))
	if annals, kept := checkpoint[world.AnnalsPart]; kept {
		err = errors.Join(err, json.Unmarshal(annals, &t.annals))
	}
	t.derive()
	for _, person := range state.Stage {
		a := &actor{Person: person, character: t.characterOf(person.Key)}
		err = errors.Join(err, json.Unmarshal(checkpoint[world.LifePart(a.Key)], &a.life))
		t.stage = append(t.stage, a)
	}
	return t, err
}

// Checkpoint returns the parts that have changed since it was last called, or since the town was made.
func (t *Town) Checkpoint() world.Checkpoint {
	t.progress.Now = t.now
	changed, first := world.Checkpoint{world.TownPart: encoded(t.progress)}, t.saved.lives == nil
	// Nothing is written through, so what has not changed is the same slice, which compares at once.
	if first || !reflect.DeepEqual(t.saved.talks, t.talks) {
		changed[world.TalksPart] = encoded(t.talks)
	}
	if !reflect.DeepEqual(t.saved.annals, t.annals) {
		changed[world.AnnalsPart] = encoded(t.annals)
	}
	lives := make(map[world.Key]life, len(t.stage))
	for _, p := range t.stage {
		if old, known := t.saved.lives[p.Key]; !known || !reflect.DeepEqual(&old, &p.life) {
			changed[world.LifePart(p.Key)] = encoded(&p.life)
		}
		lives[p.Key] = p.life
	}
	for _, who := range t.saved.left {
		if t.actor(who) == nil {
			changed[world.LifePart(who)] = nil
		}
	}
	t.shapes.save(t.progress.Lines, changed)
	t.saved = saved{talks: slices.Clone(t.talks), annals: t.annals, lives: lives}
	return changed
}

func encoded[T any](part T) json.RawMessage {
	text, _ := json.Marshal(part) // it is plain data
	return text
}
