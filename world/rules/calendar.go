package rules

import "grokbox/world"

// turnOver is midnight's bookkeeping: whatever was not kept up fades a little.
func (t *Town) turnOver() {
	t.progress.Nights++
	for _, p := range t.stage {
		t.fadeBeliefs(p)
		t.coolBonds(p)
		p.Asked = 0
	}
	t.reviewCouples()
	t.reviewRumors()
	t.reviewProposals()
	t.reviewPromises()
	t.brew()
	for _, review := range t.stories.overnight {
		review()
	}
}

// SkipTo gives up on the time before a later day, and leaves the town one tick short of it with
// everyone in bed. The events belong to that day, and record any whole days that were missed.
func (t *Town) SkipTo(day int) []world.Event {
	start, missed := world.DayStart(day), day-t.now.Day()-1
	if missed < 0 {
		return nil
	}
	t.now, t.progress.Resumed, t.progress.Hushed = start, start, start
	if t.adopt(); missed > 0 {
		t.chronicle(world.Event{Beat: world.BeatMissed, Count: missed, Text: t.words.Missed.Fill(slots{Words: t.words.Span(missed)})})
	}
	t.bedDown()
	for _, p := range t.stage {
		p.Reflected = start
	}
	events := t.events
	t.now, t.events = start-1, nil
	return events
}
