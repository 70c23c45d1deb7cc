package offline_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"grokbox/minds/offline"
	"grokbox/world"
	"grokbox/world/lab"
	"grokbox/world/pack"
	"grokbox/world/rules"
	"grokbox/world/towns"
)

// life is what a town has to show for some days.
type life struct {
	world.State
	days        int
	whole, late lab.Watch // the late is the last quarter
	beats       map[world.Beat]int
	bestFriends map[[2]world.Key]int
	longestRite int
	rungs       map[int]map[[2]world.Key]bool // by real hour
	happened    map[world.Tick][]string       // the text of every memory as it was made
}

func lifeOf(p *pack.Pack, mind *offline.Mind, seed uint64, days int, asked func(world.Cue, world.Turn)) *life {
	l := &life{days: days, beats: map[world.Beat]int{}, bestFriends: map[[2]world.Key]int{}, rungs: map[int]map[[2]world.Key]bool{}, happened: map[world.Tick][]string{}}
	town := rules.New(p, seed, rules.Settings{})
	live(town, days, watcher{mind: mind, asked: asked, happened: l.see})
	l.State = town.State()
	return l
}

func (l *life) see(e *world.Event) {
	if l.whole.Read(e); e.Tick.Day() > l.days*3/4 {
		l.late.Read(e)
	}
	switch l.beats[e.Beat]++; {
	case e.Beat == world.BeatRitualEnded:
		l.longestRite = max(l.longestRite, e.Count)
	case e.Beat == world.BeatRung:
		hour, pair := (e.Tick.Day()-1)/hourOfDays, [2]world.Key{e.Who, e.To}
		if l.rungs[hour] == nil {
			l.rungs[hour] = map[[2]world.Key]bool{}
		}
		if l.rungs[hour][pair] = true; world.Rung(e.Count) == world.BestFriend {
			l.bestFriends[pair]++
		}
	case e.Memory != nil && e.Memory.Importance > 1:
		l.happened[e.Tick] = append(l.happened[e.Tick], e.Memory.Text)
	case e.Lasting != nil && e.Lasting.ID == e.ID:
		l.happened[e.Tick] = append(l.happened[e.Tick], e.Lasting.Text)
	}
}

// fewestOlderThan returns how many lasting memories of more than so many days the poorest mind has.
func (l *life) fewestOlderThan(days int) int {
	return slices.Min(world.Mapped(l.Stage, func(p *world.Person) int {
		return len(world.Only(p.Mind.Lasting, func(m world.Memory) bool { return l.days-m.Tick.Day() > days }))
	}))
}

func (l *life) oldRecallsAnHour() float64 {
	return float64(l.late.Freshness().OldRecalls) * hourOfDays / float64(l.days/4)
}

func TestSomeThingsLast(t *testing.T) {
	t.Parallel()
	p := towns.Grokbox()
	mind := mindOf(t, p)
	l := lifeOf(p, mind, 9001, 240, func(cue world.Cue, turn world.Turn) {
		if cue.Subject.Then != 0 || cue.Interlude.Tag != "" || cue.Ponders != "" {
			checkTurns(t, mind.Think)(cue, turn)
		}
	})
	if old, recalls, wait := l.fewestOlderThan(100), l.oldRecallsAnHour(), l.whole.Freshness().UsualWait; old < 3 || recalls < 3 || wait >= 100 {
		t.Errorf("%d old memories, recalled %.1f times an hour; a wait of %.0f s", old, recalls, wait)
	}
	worn, beliefs := 0, 0
	for _, p := range l.Stage {
		if len(p.Mind.Lasting) != world.LastingKept {
			t.Errorf("%s has %d lasting memories", p.Name, len(p.Mind.Lasting))
		}
		for _, m := range p.Mind.Lasting {
			truth := m.Text
			if m.Legend.Was != "" {
				truth, worn = m.Legend.Was, worn+1
			}
			if !slices.ContainsFunc(l.happened[m.Tick], func(text string) bool { return strings.HasPrefix(text, truth) }) {
				t.Errorf("%s remembers what never happened: %s", p.Name, truth)
			}
		}
		beliefs += len(world.Only(p.Mind.Traits, func(trait world.Trait) bool { return strings.HasSuffix(trait.Belief, ".") }))
	}
	if worn == 0 || beliefs == 0 || l.beats[world.BeatRift] == 0 || l.beats[world.BeatMended] == 0 || len(l.bestFriends) > 2 {
		t.Errorf("%d memories worn, %d beliefs about oneself, best friends %v, and the beats %v", worn, beliefs, l.bestFriends, l.beats)
	}
}

// BenchmarkTenRealDays reports the least and most of each measure of a long life, over towns with new seeds.
func BenchmarkTenRealDays(b *testing.B) {
	p := towns.Grokbox()
	mind := mindOf(b, p)
	var lives []*life
	for b.Loop() {
		lives = append(lives, lifeOf(p, mind, rand.Uint64(), 2400, nil))
	}
	count := func(beat world.Beat) func(*life) float64 {
		return func(l *life) float64 { return float64(l.beats[beat]) }
	}
	for unit, measure := range map[string]func(*life) float64{
		"memories-over-1000-days": func(l *life) float64 { return float64(l.fewestOlderThan(1000)) },
		"old-recalls/hour":        (*life).oldRecallsAnHour,
		"s-wait-19-days-in-20":    func(l *life) float64 { return l.whole.Freshness().UsualWait },
		"days-longest-ritual":     func(l *life) float64 { return float64(l.longestRite) },
		"times-one-best-friend": func(l *life) (most float64) {
			for _, times := range l.bestFriends {
				most = max(most, float64(times))
			}
			return most
		},
		"%-hours-two-rungs": func(l *life) (percent float64) {
			for _, changed := range l.rungs {
				if len(changed) >= 2 {
					percent += 100 * hourOfDays / float64(l.days)
				}
			}
			return percent
		},
		"disputes": count(world.BeatDisputed), "rifts": count(world.BeatRift), "traits": count(world.BeatTrait), "customs": count(world.BeatCustom),
	} {
		values := world.Mapped(lives, measure)
		b.ReportMetric(slices.Min(values), unit+"-min")
		b.ReportMetric(slices.Max(values), unit+"-max")
	}
}
