package rules

import (
	"slices"

	"grokbox/world"
)

const maxSources = 4

// tidied returns a turn with every part made safe and in range.
func (t *Town) tidied(turn world.Turn, who world.Key) world.Turn {
	turn.Thought = world.Clip(world.Clean(turn.Thought), world.MaxThought)
	turn.Say = world.Clip(world.Clean(turn.Say), world.MaxLine)
	turn.Remember = world.Clip(world.Clean(turn.Remember), world.MaxLine)
	turn.Retold = world.Clip(world.Clean(turn.Retold), world.MaxLine)
	turn.Importance = min(max(turn.Importance, 1), 10)
	turn.Feeling = min(max(turn.Feeling, -world.MaxFeeling), world.MaxFeeling)
	turn.Sources = slices.Clone(turn.Sources[:min(len(turn.Sources), maxSources)])
	turn.Subject = t.tidiedSubject(turn.Subject)
	turn.Go = t.site(turn.Go).Key
	for _, other := range []*world.Key{&turn.Follow, &turn.Awaits} {
		if *other == who || t.actor(*other) == nil {
			*other = world.Nobody
		}
	}
	if !slices.Contains(world.Moves[:], turn.Move) {
		turn.Move = ""
	}
	if turn.Source != world.FromModel && turn.Source != world.FromOffline {
		turn.Source = world.FromFallback
	}
	turn.Scene = nil
	return turn
}

func (t *Town) tidiedSubject(s world.Subject) world.Subject {
	if !slices.Contains(world.Topics[:], s.Topic) || !t.pack.Stories.Allow(s.Topic) {
		s.Topic, s.ID = "", 0
	}
	if s.Place, s.Then = t.standable(s.Place), 0; !slices.Contains(world.Weathers, s.Weather) {
		s.Weather = world.Fair
	}
	limit := world.MaxWords
	if s.Topic == world.AboutName {
		limit = world.MaxName
	}
	s.Words = world.Clip(world.Clean(s.Words), limit)
	s.Tag = world.Tag(world.Clip(world.Clean(string(s.Tag)), world.MaxWords))
	s.Stance = min(max(s.Stance, world.Against), world.For)
	s.Hour = min(max(s.Hour, 0), 23)
	return s
}

// standable returns a place if people can meet there, and else "".
func (t *Town) standable(place world.Place) world.Place {
	if site := t.site(place); !site.Round() {
		return site.Key
	}
	return ""
}

// tidyScene returns the lines of a scene that its own speakers say, made safe.
func (t *Town) tidyScene(scene []world.SceneLine, speakers world.Group) []world.SceneLine {
	scene = world.Only(scene, func(line world.SceneLine) bool { return speakers.Has(line.Who) })
	return world.Mapped(scene[:min(len(scene), world.MaxSceneLines)], func(line world.SceneLine) world.SceneLine {
		return world.SceneLine{Who: line.Who, Turn: t.tidied(line.Turn, line.Who)}
	})
}
