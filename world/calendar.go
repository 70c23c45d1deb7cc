package world

import "fmt"

// openingTiles are a few steps short of the square, so that the first sight is of four bodies arriving.
var openingTiles = PerBot[Point]{{17, 14}, {29, 14}, {17, 17}, {31, 15}}

func (t *Town) open() {
	t.chronicle(Event{Beat: BeatOpened, Text: "Four strangers come to in a town with trees all round it."})
	t.setMarks(Marks{Corn: 4})
	for _, bot := range Bots {
		t.life(bot).Reflected = t.state.Now
		t.setDown(bot, *openingTiles.Of(bot))
	}
}

// setDown puts a body on a tile with no history: the only time that one does not walk there.
func (t *Town) setDown(bot Bot, tile Point) {
	now := t.state.Now
	life := t.life(bot)
	life.Goal, life.Errands, life.Stops, life.Pull, life.Trails = goal{}, nil, 0, 0, Nobody
	t.emit(Event{Kind: KindBody, Who: bot, Body: &Body{
		Walk: Walk{From: tile, Start: now}, Place: PlaceAt(tile), Doing: Resting, Intent: "coming to", Mood: Calm,
		Energy: Meter{Level: meterFull * 3 / 4, Since: now}, Social: Meter{Level: meterFull / 2, Since: now},
	}})
}

// turnOver is midnight's bookkeeping: whatever was not kept up fades a little.
func (t *Town) turnOver() {
	for _, bot := range Bots {
		t.fadeBeliefs(bot)
		t.coolBonds(bot)
		t.life(bot).Asked = 0
	}
	t.reviewRumors()
	t.reviewProposals()
	t.reviewPromises()
	t.reviewCorn()
}

// SkipTo gives up on the time before a later day, and leaves the town one tick short of it with
// everyone in bed. The events belong to that day, and record any whole days that were missed.
func (t *Town) SkipTo(day int) []Event {
	start, missed := DayStart(day), day-t.state.Now.Day()-1
	if missed < 0 {
		return nil
	}
	t.state.Now, t.state.Resumed, t.state.Hushed, t.state.Talks = start, start, start, nil
	if t.books.Last == 0 {
		t.open()
	}
	if missed > 0 {
		t.chronicle(Event{Beat: BeatMissed, Count: missed, Text: fmt.Sprintf("%s went by unrecorded.", days(missed))})
	}
	for _, promise := range t.books.Promises {
		t.emit(Event{Kind: KindPromise, Drop: promise.ID})
	}
	for _, bot := range Bots {
		life := t.life(bot)
		life.Cue, life.Turn, life.Reflected = nil, nil, start
		t.setDown(bot, bot.Character().Bed)
	}
	events := t.events
	t.state.Now, t.events = start-1, nil
	return events
}

func days(n int) string {
	if n == 1 {
		return "1 day"
	}
	return fmt.Sprintf("%d days", n)
}
