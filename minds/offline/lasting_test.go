package offline_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"grokbox/world"
	"grokbox/world/lab"
	"grokbox/world/rules"
	"grokbox/world/towns"
)

// life is what a town has to show for some days.
type life struct {
	days        int
	whole, late lab.Watch // the late is the last quarter
	majors      []world.Entry
	beats       map[world.Beat]int
	bestFriends map[[2]world.Key]int
	happened    map[world.Tick][]string // the text of every memory as it was made
}

func newLife(days int) *life {
	return &life{days: days, beats: map[world.Beat]int{}, bestFriends: map[[2]world.Key]int{}, happened: map[world.Tick][]string{}}
}

func (l *life) see(e *world.Event) {
	if l.whole.Read(e); e.Tick.Day() > l.days*3/4 {
		l.late.Read(e)
	}
	if e.Weight >= world.Major {
		entry, _ := e.Entry()
		l.majors = append(l.majors, entry)
	}
	switch l.beats[e.Beat]++; {
	case e.Beat == world.BeatRung && world.Rung(e.Count) == world.BestFriend:
		l.bestFriends[[2]world.Key{e.Who, e.To}]++
	case e.Memory != nil && e.Memory.Importance > 1:
		l.happened[e.Tick] = append(l.happened[e.Tick], e.Memory.Text)
	case e.Lasting != nil && e.Lasting.ID == e.ID:
		l.happened[e.Tick] = append(l.happened[e.Tick], e.Lasting.Text)
	}
}

// fewestOlderThan returns how many lasting memories of more than so many days the poorest mind has.
func fewestOlderThan(town *rules.Town, days int) int {
	return slices.Min(world.Mapped(town.State().Stage, func(p *world.Person) int {
		return len(world.Only(p.Mind.Lasting, func(m world.Memory) bool { return town.Now().Day()-m.Tick.Day() > days }))
	}))
}

func (l *life) oldRecallsAnHour() float64 {
	return float64(l.late.Freshness().OldRecalls) * hourOfDays / float64(l.days/4)
}

func TestSomeThingsLast(t *testing.T) {
	t.Parallel()
	written := towns.Grokbox()
	mind := mindOf(t, written)
	l, town := newLife(realDay), rules.New(written, 9001, rules.Settings{})
	live(town, l.days, watcher{mind: mind, happened: l.see, asked: func(cue world.Cue, turn world.Turn) {
		if cue.Subject.Then != 0 || cue.Interlude.Tag != "" || cue.Ponders != "" {
			checkTurns(t, mind.Think)(cue, turn)
		}
	}})
	if old, recalls, wait := fewestOlderThan(town, 100), l.oldRecallsAnHour(), l.whole.Freshness().UsualWait; old < 3 || recalls < 3 || wait >= 100 {
		t.Errorf("%d old memories, recalled %.1f times an hour; a wait of %.0f s", old, recalls, wait)
	}
	worn, grown, beliefs := 0, 0, 0
	for _, p := range town.State().Stage {
		if len(p.Mind.Lasting) != world.LastingKept {
			t.Errorf("%s has %d lasting memories", p.Name, len(p.Mind.Lasting))
		}
		for _, m := range p.Mind.Lasting {
			truth := m.Text
			if m.Legend.Was != "" {
				truth, worn = m.Legend.Was, worn+1
			}
			if o := written.Outcome(m.Tag); o != nil && m.Detail != o.Detail() && strings.Contains(strings.ToLower(m.Text), m.Detail) {
				grown++
			}
			if !slices.ContainsFunc(l.happened[m.Tick], func(text string) bool { return strings.HasPrefix(text, truth) }) {
				t.Errorf("%s remembers what never happened: %s", p.Name, truth)
			}
		}
		beliefs += len(world.Only(p.Mind.Traits, func(trait world.Trait) bool { return strings.HasSuffix(trait.Belief, ".") }))
	}
	if len(l.bestFriends) > len(written.People) || slices.ContainsFunc(slices.Collect(maps.Values(l.bestFriends)), func(times int) bool { return times > 1 }) {
		t.Errorf("one real day made these best friends: %v", l.bestFriends)
	}
	for day := l.days; l.beats[world.BeatMended] == 0 && day < 5*realDay; day++ { // a real day may pass without one
		live(town, day, watcher{mind: mind, happened: l.see})
	}
	if worn == 0 || grown == 0 || beliefs == 0 || l.beats[world.BeatRift] == 0 || l.beats[world.BeatMended] == 0 {
		t.Errorf("%d memories worn, %d grown, %d beliefs about oneself, and the beats %v", worn, grown, beliefs, l.beats)
	}
}
