package rules

import (
	"slices"
	"strings"

	"grokbox/world"
	"grokbox/world/pack"
)

// How far bodies sense one another, in tiles. Walls stop all of it.
const (
	passingReach = 4 // those who pass this close may stop to talk
	talkReach    = 6
	earshot      = 9 // further off than talkReach, a line is easy to get wrong
	sightReach   = 8
)

const (
	sightingGap    = 9 * world.TicksPerHour // seeing the same body again sooner is not news
	sightingsKept  = 3                      // within that time, or a crowd would fill a mind
	noticeGap      = 14 * world.TicksPerHour
	crowdNoticeGap = 3 * world.TicksPerHour // for the whole town
	wondersKept    = 60
	noticePercent  = 2 // at each glance
)

// sighting is when an actor last took note of another.
type sighting struct {
	Who  world.Key  `json:"who"`
	Tick world.Tick `json:"tick"`
}

// near reports whether two bodies are within reach with no wall between.
func (t *Town) near(a, b *actor, reach int) bool {
	return t.tile(a).Within(reach, t.tile(b)) && a.room == b.room
}

// senses reports whether another is awake and within reach of an actor.
func (t *Town) senses(p, other *actor, reach int) bool {
	return other != p && t.near(p, other, reach) && t.awake(other)
}

func (t *Town) around(p *actor, reach int) company {
	return world.Only(t.stage, func(other *actor) bool { return t.senses(p, other, reach) })
}

// observe lets an awake body note who is about, and now and then something odd.
func (t *Town) observe(p *actor) {
	if !t.awake(p) {
		return
	}
	for len(p.Sightings) > 0 && t.now-p.Sightings[0].Tick >= sightingGap {
		p.Sightings = p.Sightings[1:]
	}
	for _, other := range t.stage {
		if len(p.Sightings) >= sightingsKept {
			break
		}
		if other != p && t.near(p, other, sightReach) && !slices.ContainsFunc(p.Sightings, func(s sighting) bool { return s.Who == other.Key }) {
			p.Sightings = world.Appended(p.Sightings, sighting{other.Key, t.now})
			site := t.where(other)
			t.remember(p, world.Memory{Importance: 1, Tag: world.TagSighting, About: other.Key, Place: site.Key,
				Text: t.words.Saw.Fill(slots{Other: other.Name, Site: site})})
		}
	}
	if t.now-p.Noticed >= noticeGap && t.arrived(p) && t.dice.Percent(noticePercent) {
		t.notice(p)
	}
}

func (t *Town) notice(p *actor) {
	place, crowded := t.where(p).Key, t.pack.Population != nil
	if crowded && t.now-t.progress.Noticed < crowdNoticeGap {
		return
	}
	possible := world.Only(t.pack.Happenings, func(h pack.Happening) bool {
		return h.Circle == "" && !slices.Contains(t.progress.Wonders, h.Tag) && (h.Place == "" || h.Place == place) && (len(h.Who) == 0 || h.Who.Has(p.Key)) && (h.When == "" || (h.When == "night") == t.now.Night())
	})
	if len(possible) == 0 {
		return
	}
	if local := world.Only(possible, func(h pack.Happening) bool { return h.Place != "" }); crowded && len(local) > 0 {
		possible = local
	}
	h := world.Pick(&t.dice, possible)
	memory := memoryOf(h, h.Tag, t.anyDetail(h), 4)
	// A wonder does not come round again while anyone still remembers it. Scraps differ, so they may.
	for _, other := range t.stage {
		for i := range other.Mind.Memories {
			if m := &other.Mind.Memories[i]; m.Text == memory.Text || m.Tag == h.Tag && h.Tag != world.TagUnfinished {
				return
			}
		}
	}
	if p.Noticed = t.now; crowded { // what happens in a crowd is no secret, and those who saw it soon leave
		memory.Public, t.progress.Noticed = true, t.now
		t.progress.Wonders = world.Newest(world.Appended(t.progress.Wonders, h.Tag), min(len(t.pack.Happenings)/2, wondersKept))
	}
	t.remember(p, memory)
}

func memoryOf(h pack.Happening, tag world.Tag, detail string, importance int) world.Memory {
	return world.Memory{Tag: tag, Detail: detail, Importance: importance, Text: strings.ReplaceAll(h.Text, "{detail}", detail)}
}

func (t *Town) anyDetail(h pack.Happening) string {
	if len(h.Details) == 0 {
		return ""
	}
	return world.Pick(&t.dice, h.Details)
}
