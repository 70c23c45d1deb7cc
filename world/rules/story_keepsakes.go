package rules

import (
	"slices"
	"strings"

	"grokbox/world"
)

const (
	keepsakeWeight = 6
	keepsakesKept  = 12
)

// joinKeepsakes has one person notice, and collect, the sentences that others leave unfinished.
func joinKeepsakes(t *Town, casting world.Casting) {
	t.stories.said = append(t.stories.said, func(p *actor, line *world.Line) {
		if keeper := t.actor(casting.Who); unfinished(line.Text) && slices.Contains(t.around(p, talkReach), keeper) {
			t.remember(keeper, world.Memory{Importance: 5, Tag: world.TagUnfinished, About: p.Key, Detail: line.Text,
				Text: t.words.Unfinished.Fill(slots{Other: p.Name, Words: line.Text})})
		}
	})
}

func unfinished(text string) bool {
	return len(text) <= world.MaxWords &&
		slices.ContainsFunc([]string{"...", "…", "—", "-"}, func(end string) bool { return strings.HasSuffix(text, end) })
}

// keepsakeOption is the chance to keep a sentence that the keeper remembers.
func (t *Town) keepsakeOption(m *world.Memory) option {
	if slices.Contains(t.state.Marks.Keepsakes, m.Detail) {
		return option{}
	}
	return option{world.Subject{Topic: world.AboutKeepsake, Words: m.Detail, Tag: m.Tag}, keepsakeWeight}
}

func (t *Town) collect(p *actor, subject world.Subject) {
	marks := t.state.Marks
	if !t.pack.Stories.Keepsakes.Casts(p.Key) || subject.Stance == world.Against || subject.Words == "" || slices.Contains(marks.Keepsakes, subject.Words) {
		return
	}
	marks.Keepsakes, marks.Collected = world.Newest(world.Appended(marks.Keepsakes, subject.Words), keepsakesKept), marks.Collected+1
	t.setMarks(marks)
	t.note(world.Event{Beat: world.BeatKeepsake, Who: p.Key, Count: marks.Collected, Quotes: world.Subject{Topic: world.AboutKeepsake, Words: subject.Words},
		Text: t.words.Keepsake.Fill(slots{Who: p.Name, Count: marks.Collected, Words: subject.Words})})
}
