package daemon

import (
	"context"

	"grokbox/world"
)

const (
	// A town that is further than this from the clock has slept, stalled or met a jump: two
	// seconds is more than a busy machine's jitter, and less than a line takes to read.
	slack world.Tick = 20

	// retryTicks spaces the commits that are tried on a failing disk a second apart.
	retryTicks = 10
)

// tick brings the town to the present: step, commit, show, and only then ask.
func (d *Daemon) tick() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.calls.collect(d.life.town.Answer)
	switch {
	case d.fault == nil:
		d.advance()
	case d.retryIn > 0: // the town stands still, so that what waits to be recorded cannot grow
		d.retryIn--
		d.show(d.shown.Tick, nil, false)
		return
	}
	stalled := d.fault != nil
	events, saved := d.save()
	if !saved {
		d.show(d.shown.Tick, nil, false)
		return
	}
	d.show(d.life.town.Now(), events, !stalled)
	if stalled { // the next tick catches up
		d.answerPending()
	}
	for _, cue := range d.cues {
		d.calls.ask(cue, d.life.town.Now())
	}
	d.cues = nil
}

// advance steps the town to the clock's tick. Only the cues of the last moments are kept for the
// minds, so however far it has to go it starts no burst of calls.
func (d *Daemon) advance() {
	town := d.life.town
	target, moved := d.clock.read(d.config.Now(), town.Now())
	if moved {
		d.life.unsaved = true
		d.log.Warn("the wall clock jumped; town time goes on from where it was", "day", target.Day(), "time", target.Clock())
	}
	if target-town.Now() > slack {
		d.log.Info("catching up", "from_day", town.Now().Day(), "to_day", target.Day(), "time", target.Clock())
		d.answerPending()
	}
	for town.Now() < target {
		if next := town.Now() + 1; next.InDay() == 0 && next.Day() < target.Day() {
			d.life.skipTo(target.Day())
		}
		cues := d.life.step()
		if target-town.Now() > slack {
			d.answerFree(cues)
		} else {
			d.cues = append(d.cues, cues...)
		}
	}
}

// answerPending settles every open cue at no cost.
func (d *Daemon) answerPending() {
	d.cues = nil
	for _, cue := range d.life.town.Pending() { // deepened as before, or a reply that was paid for would not be found
		d.life.town.Answer(cue.ID, d.calls.archivist.think(context.Background(), cue, d.calls.minds.ThinkFree))
	}
}

func (d *Daemon) answerFree(cues []world.Cue) {
	for _, cue := range cues {
		d.life.town.Answer(cue.ID, d.calls.minds.ThinkFree(cue))
	}
}

// save commits if there is anything to, and returns the events that may now be shown.
func (d *Daemon) save() (events []world.Event, saved bool) {
	if !d.life.unsaved {
		return nil, true
	}
	events, err := d.life.commit(d.clock.epoch)
	changed := (err == nil) != (d.fault == nil)
	d.fault, d.retryIn = err, retryTicks
	if changed {
		d.report(err)
	}
	return events, err == nil
}

func (d *Daemon) report(fault error) {
	if fault != nil {
		d.log.Error("the town stands still until it can be recorded", "error", fault)
	} else {
		d.log.Info("the town is being recorded again")
	}
	if d.config.Fault != nil {
		d.config.Fault(fault)
	}
}

func (d *Daemon) show(now world.Tick, events []world.Event, live bool) {
	if len(events) > 0 {
		events = d.config.Store.Hidden().Events(events)
	}
	next := d.shown.Next(now, events)
	next.Live, next.Source, next.Epoch = live, d.config.Minds.Source(), d.clock.epoch
	if d.config.Viewers != nil {
		next.Viewers = d.config.Viewers()
	}
	for i := range events {
		if line := events[i].Line; line != nil && d.config.Watched != nil && d.config.Watched() {
			if d.linesHeard.Add(1); line.Source == world.FromModel {
				d.modelLinesHeard.Add(1)
			}
		}
	}
	d.shown = next
	d.config.Publish(next)
}
