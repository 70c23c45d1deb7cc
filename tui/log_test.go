package tui

import (
	"slices"
	"strings"
	"testing"

	"grokbox/world"
	"grokbox/world/worldtest"
)

// script is a town whose log a test writes.
type script struct{ snap *world.Snapshot }

func newScript() *script {
	return &script{&world.Snapshot{State: recorded().snaps[0].State, Tick: hour(1, 12), Source: world.FromOffline}}
}

func (s *script) then(ticks world.Tick, events ...world.Event) *script {
	now := s.snap.Tick + ticks
	for i := range events {
		events[i].ID, events[i].Tick = s.snap.Last+1+world.ID(i), now
		if line := events[i].Line; line != nil {
			line.Tick, line.Until = now, now+world.ReadingTime(line.Text)
		}
	}
	s.snap = s.snap.Next(now, events)
	return s
}

func say(talk world.ID, who, to world.Key, place world.Place, words string) world.Event {
	line := &world.Line{Text: words, Talk: talk, Opens: strings.HasPrefix(words, "Hello"), Hearers: world.Group{to}}
	return world.Event{Kind: world.KindSay, Who: who, To: to, Place: place, Line: line}
}

func (p *puppet) log() string {
	p.draw()
	return strings.TrimSpace(p.fresh().Sub(p.console.plan().log).String())
}

func twoTalks() *script {
	return newScript().
		then(5, say(1, worldtest.Spark, worldtest.Bolt, "square", "Hello, Bolt.")).
		then(5, say(2, worldtest.Root, worldtest.Glitch, "inn", "Hello, Glitch.")).
		then(5, say(1, worldtest.Bolt, worldtest.Spark, "square", "Report.")).
		then(5, say(2, worldtest.Glitch, worldtest.Root, "inn", "Status OK."))
}

func TestTwoTalksAtOnceAreKeptApart(t *testing.T) {
	_, p := watching(t, Options{}, twoTalks().snap, Size{48, 40})
	want := `╭ at the inn · Root, Glitch ───────────── 12:04
│Root › Glitch: Hello, Glitch.
│Glitch › Root: Status OK.
╭ in the square · Spark, Bolt ─────────── 12:02
│Spark › Bolt: Hello, Bolt.
│Bolt › Spark: Report.`
	if got := p.log(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestAShortLogFollowsThePicturedTalkAndPutsSpeechBeforeNotices(t *testing.T) {
	s := twoTalks()
	for range 6 {
		s.then(1, world.Event{Kind: world.KindNote, Beat: world.BeatRung, Who: worldtest.Root, Text: "A notice."})
	}
	s.then(1, say(1, worldtest.Spark, worldtest.Bolt, "square", "One.")).then(1, say(1, worldtest.Bolt, worldtest.Spark, "square", "Two."))
	s.then(1, world.Event{Kind: world.KindStory, Beat: world.BeatHarvest, Who: worldtest.Root, Text: "The corn is in."})
	_, p := watching(t, Options{}, s.snap, usual)
	p.shows("Hello, Bolt.", "Two.", "1 more talk", "► The corn is in.")
	if log := p.log(); strings.Contains(log, "notice") || strings.Contains(log, "Status OK") {
		t.Error(log)
	}
	p.press(home) // a held log leaves nothing out, and has each talk whole
	p.shows("Hello, Bolt.", "Report.", "One.", "Two.")
	p.press(pageDown)
	p.shows("Hello, Glitch.", "Status OK.")
}

func TestInALargeCastTheLogFollowsTheSelectedPersonsTalk(t *testing.T) {
	studio, p := watching(t, Options{}, crowded().snaps[0], usual)
	snap, _ := world.Find(crowded().snaps, func(snap *world.Snapshot) bool { return len(talksOf(snap)) > 1 })
	studio.Show(snap)
	for _, talk := range talksOf(snap) {
		speaker, _ := world.Find(snap.Stage, func(p *world.Person) bool { return p.Mind.LastLine() != nil && p.Mind.LastLine().Talk == talk.id })
		p.console.choose(speaker.Key)
		if opening := strings.Fields(speaker.Mind.LastLine().Text)[0]; !strings.Contains(p.log(), ": "+opening) {
			t.Errorf("%s said %q:\n%s", speaker.Name, speaker.Mind.LastLine().Text, p.log())
		}
	}
}

func TestARumorIsPrintedOnceUnlessMisheardInAnyLanguage(t *testing.T) {
	const words = "le puits écoute"
	line := say(1, worldtest.Spark, worldtest.Bolt, "square", "On dit que "+words+".")
	line.Line.Subject = world.Subject{Topic: world.AboutRumor, ID: 9, Words: words}
	tell := func(to world.Key, words string) world.Event {
		return world.Event{Kind: world.KindTell, Who: worldtest.Spark, To: to, Text: "Entendu : " + words, Telling: &world.Telling{Rumor: 9, Words: words}}
	}
	s := newScript().then(5, line, tell(worldtest.Bolt, words), tell(worldtest.Glitch, "le puits égoutte"), tell(worldtest.Root, words), tell("ada", "le puits égoutte"))
	_, p := watching(t, Options{}, s.snap, Size{200, 60})
	if p.shows("écoute. ◆\u00a0reaches Bolt and Root", "◆ Entendu : le puits égoutte ◆\u00a0reaches Ada"); strings.Count(p.log(), "le puits") != 2 {
		t.Error(p.log())
	}
}

func TestInARealTownNoLineIsFollowedByItsOwnRumor(t *testing.T) {
	items, folded := fold(recorded().log), 0
	for i, it := range items[1:] {
		folded += len(it.hearers)
		before := items[i]
		if _, words, _ := strings.Cut(it.Text, " that "); before.Kind == world.KindSay && it.Kind != world.KindSay && it.Kind != world.KindNote && words != "" && strings.Contains(world.Gist(before.Text), world.Gist(words)) {
			t.Errorf("%q and then %q", before.Text, it.Text)
		}
	}
	if folded < 10 {
		t.Errorf("only %d hearings were folded into their lines", folded)
	}
}

func TestALullSaysWhatComesNextAndWhen(t *testing.T) {
	s := twoTalks()
	studio, p := watching(t, Options{}, s.snap, usual)
	p.lacks("Next:")
	studio.Show(s.then(hour(1, 16) - s.snap.Tick).snap)
	p.shows("Next: a meal at the inn ·\u00a017:12,\u00a0in\u00a020\u00a0s")
	promise := &world.Promise{ID: 1, Pair: world.Group{worldtest.Bolt, worldtest.Root}, Place: "well", Due: hour(1, 17), Outcome: world.Open}
	studio.Show(s.then(1, world.Event{Kind: world.KindPromise, Promise: promise}).snap)
	p.shows("Next: Bolt & Root at the well ·\u00a017:00")
	studio.Show(s.then(world.TicksPerHour).snap)
	p.shows("Now: Bolt & Root at the well")
}

func TestWhatIsSaidToComeNextComes(t *testing.T) {
	for _, town := range []*recording{recorded(), crowded()} {
		for now := hour(2, 0); ; {
			next, _ := town.at(now).Coming(now)
			if now = next.Due; now+2*world.TicksPerHour > town.last().Tick {
				break
			}
			then := town.at(now + world.TicksPerHour)
			gathered := world.Only(then.Stage, func(p *world.Person) bool { return strings.HasSuffix(next.Fixture, then.Site(p.Body.Place).At) })
			reflected := slices.ContainsFunc(then.Stage, func(p *world.Person) bool { return p.Mind.Reflection.Tick >= now })
			if next.Fixture != "" && len(gathered) < 2 && !reflected {
				t.Errorf("%s did not come on %s", next.Fixture, dayAndClock(now))
			}
		}
	}
}
