package world

import (
	"fmt"
	"slices"
	"strings"
)

// How far bodies sense one another, in tiles. Walls stop all of it.
const (
	passingReach = 4 // those who pass this close may stop to talk
	talkReach    = 6
	earshot      = 9 // further off than talkReach, a line is easy to get wrong
	sightReach   = 8
)

const (
	sightingGap   = 9 * TicksPerHour // seeing the same body again sooner is not news
	noticeGap     = 14 * TicksPerHour
	noticePercent = 2 // at each glance
)

// happening is something that a bot can notice, from data/happenings.toml.
type happening struct {
	Tag     Tag
	Place   Place
	Who     []Bot
	When    string
	Text    string
	Details []string
}

var happenings = mustLoad[struct {
	Chance []happening
	Chore  map[Tag]happening
}]("happenings.toml")

// memory returns the happening as it is remembered.
func (h happening) memory(tag Tag, detail string, importance int) Memory {
	return Memory{Tag: tag, Detail: detail, Importance: importance, Text: strings.ReplaceAll(h.Text, "{detail}", detail)}
}

func (h happening) anyDetail(d *dice) string {
	if len(h.Details) == 0 {
		return ""
	}
	return pick(d, h.Details)
}

// near reports whether two bodies are within reach with no wall between.
func (t *Town) near(a, b Bot, reach int) bool {
	here, there := t.tile(a), t.tile(b)
	return here.within(reach, there) && RoomAt(here) == RoomAt(there)
}

// around returns the others who are awake and within reach of a bot.
func (t *Town) around(bot Bot, reach int) Group {
	var group Group
	for other := range Everyone.Without(bot).All() {
		if t.near(bot, other, reach) && t.awake(other) {
			group = group.With(other)
		}
	}
	return group
}

// observe lets an awake body note who is about, and now and then something odd.
func (t *Town) observe(bot Bot) {
	if !t.awake(bot) {
		return
	}
	now, life := t.state.Now, t.life(bot)
	for other := range Everyone.Without(bot).All() {
		if saw := life.Saw.Of(other); now-*saw >= sightingGap && t.near(bot, other, sightReach) {
			*saw = now
			place := t.where(other)
			t.remember(bot, Memory{Importance: 1, Tag: TagSighting, About: other, Place: place,
				Text: fmt.Sprintf("Saw %s %s.", other.Name(), place.Site().At)})
		}
	}
	if now-life.Noticed >= noticeGap && t.arrived(bot) && t.dice.percent(noticePercent) {
		t.notice(bot)
	}
}

func (t *Town) notice(bot Bot) {
	now, place := t.state.Now, t.where(bot)
	possible := only(happenings.Chance, func(h happening) bool {
		return h.Place == place && (len(h.Who) == 0 || slices.Contains(h.Who, bot)) &&
			(h.When == "" || (h.When == "night") == now.Night())
	})
	if len(possible) == 0 {
		return
	}
	h := pick(&t.dice, possible)
	memory := h.memory(h.Tag, h.anyDetail(&t.dice), 4)
	// A wonder does not come round again while anyone still remembers it. Scraps differ, so they may.
	again := func(m Memory) bool { return m.Text == memory.Text || m.Tag == h.Tag && h.Tag != TagUnfinished }
	for _, other := range Bots {
		if slices.ContainsFunc(t.mind(other).Memories, again) {
			return
		}
	}
	t.life(bot).Noticed = now
	t.remember(bot, memory)
}
