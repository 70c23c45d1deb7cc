package tui

import (
	"context"
	"fmt"
	"io"
	"testing"
	"testing/synctest"
	"time"

	"grokbox/world"
)

// eventful is a town with an entry on each day, a major one on every 30th, and on day 150 its weightiest.
type eventful struct {
	recording
	strikes world.Strikes
	read    int
}

func happening(day int) world.Event {
	e := world.Event{ID: world.ID(day + 1), Tick: hour(day, 12), Kind: world.KindStory, Beat: world.BeatHarvest, Text: fmt.Sprintf("Small thing %d.", day)}
	switch {
	case day == 150:
		e.Beat, e.Weight, e.Text = world.BeatTurned, 90, "The great tree falls."
	case day%30 == 0:
		e.Weight, e.Text = 55, fmt.Sprintf("Big thing %d.", day)
	}
	return e
}

func newEventful(t *testing.T) (*eventful, *Studio, *puppet) {
	town, first := &eventful{}, numbered(1).last()
	snap := &world.Snapshot{State: first.State, Epoch: time.Date(2030, 5, 1, 3, 0, 0, 0, time.UTC)}
	for day := 1; day <= 600; day++ {
		e := happening(day)
		entry, _ := e.Entry()
		town.log, snap = append(town.log, entry), snap.Next(e.Tick, []world.Event{e})
	}
	town.snaps = []*world.Snapshot{first}
	studio := NewStudio(Options{History: town, Recordings: town, Invite: "ssh grokbox.fun"})
	studio.Show(snap)
	return town, studio, newPuppet(t, studio, Visit{Out: io.Discard, Size: usual, Env: []string{"TZ=UTC"}})
}

func (e *eventful) Recording(_ context.Context, day int) (*world.Recording, error) {
	e.read++
	opening := &world.Snapshot{State: e.snaps[0].State, Tick: world.DayStart(day)}
	return &world.Recording{First: opening.Tick, Last: hour(day, 24) - 1, Opening: opening, Events: e.strikes.Events([]world.Event{happening(day)})}, nil
}

func TestTheBootOverlayTellsADayAWeekOrAllTime(t *testing.T) {
	_, _, p := newEventful(t)
	p.shows("the last 24 hours", "3 hours ago: Big thing 570.", "This morning: Big thing 540.")
	p.lacks("great tree")
	p.lacks("Small")
	p.press("d")
	p.shows("the last week", "Wednesday evening: The great tree falls.")
	p.press("d")
	p.shows("all time", "The great tree falls.")
}

func TestRealTimesAreToldAsAPersonWould(t *testing.T) {
	now := time.Date(2030, 5, 3, 15, 0, 0, 0, time.UTC) // a Friday
	for _, c := range []struct {
		ago  time.Duration
		zone Zone
		want string
	}{
		{30 * time.Second, 0, "just now"}, {time.Minute, 0, "1 minute ago"}, {150 * time.Minute, 0, "3 hours ago"},
		{7 * time.Hour, 0, "this morning"}, {13 * time.Hour, 0, "last night"}, {20 * time.Hour, 0, "yesterday evening"},
		{20 * time.Hour, -8 * 3600, "yesterday morning"}, {7 * time.Hour, 10 * 3600, "this evening"},
		{37 * time.Hour, 0, "Wednesday night"}, {8 * 24 * time.Hour, 0, "a week ago"}, {30 * 24 * time.Hour, 0, "4 weeks ago"},
	} {
		if got := c.zone.When(now.Add(-c.ago), now); got != c.want {
			t.Errorf("%v ago in zone %d is %q, want %q", c.ago, c.zone, got, c.want)
		}
	}
}

func TestTheChronicleOpensOnMajorEventsAndIsSearchedAndJumpedThrough(t *testing.T) {
	_, _, p := newEventful(t)
	p.press("\rh")
	p.lacks("Small")
	for _, step := range [][2]string{
		{up, "› 12:00 Big thing 570."}, {"a" + up, "› 12:00 Small thing 569."},
		{"41\r", "› 12:00 Small thing 41."}, {right + right + left, "› 12:00 Small thing 42."}, {"601\r", "The days run from 1 to 600."},
		{"/TREE fall\r", "› 12:00 The great tree falls."}, {"/quack\r", "Nothing is found."}, {esc, "› 12:00 Big thing 600."},
		{home, "› 12:00 Small thing 1."},
	} {
		p.press(step[0])
		p.shows(step[1])
	}
}

func TestARerunPlaysHidesWhatIsStruckMeanwhileAndEnds(t *testing.T) {
	recorded()
	synctest.Test(t, func(t *testing.T) {
		town, studio, p := newEventful(t)
		p.press("\rh/tree\r")
		p.press("\r")
		p.shows("Day 150 11:45  REPLAY", "ssh -t grokbox.fun replay 150 12:00")
		p.lacks("great tree")
		time.Sleep(5*time.Second + time.Millisecond)
		p.shows("Day 150 12:05", "great tree")
		p.press(" ]")
		time.Sleep(time.Second)
		p.shows("Day 150 13:05", "paused", "replay 150 13:05")
		p.press("h")
		p.shows("› 12:00 The great tree falls.")
		if p.press("\r]"); town.read != 1 {
			t.Errorf("the day was read %d times", town.read)
		}

		time.Sleep(5 * time.Second)
		p.shows("REPLAY", "great tree")
		town.strikes = world.Strikes{"great tree"}
		studio.Show(town.strikes.Snapshot(studio.Snapshot()))
		p.lacks("great tree")
		p.settle()
		p.shows("REPLAY", world.Struck)

		time.Sleep(longestRerun - time.Second)
		p.shows("Day 150 23:59", "paused")
		time.Sleep(2 * time.Second)
		p.shows("Day 600", "time is up")
	})
}
