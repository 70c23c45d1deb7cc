package main

import (
	"fmt"
	"time"

	"grokbox/minds"
	"grokbox/minds/budget"
	"grokbox/minds/provider"
	"grokbox/world"
	"grokbox/world/pack"
	"grokbox/world/rules"
)

// trial times one call to a free provider, and says what kind of town that will give.
func (c *checkup) trial(p *pack.Pack, client *provider.Client) {
	governor, err := budget.OpenLab(string(c.dir), 0, c.cfg.Budget()) // which obeys the kill switch, and writes nothing
	if err != nil {
		return // the ledger's own line will say why
	}
	defer governor.Close() //nolint:errcheck // it is in memory
	if governor.Stopped() != nil {
		c.warn("trial", client.Name+" was not called, since the kill switch is on")
		return
	}
	var got minds.Thought
	m, err := minds.New(minds.Config{
		Pack: p, Providers: []*provider.Client{client}, Routes: minds.Routes{{}: client.Name}, Governor: governor,
		Observe: func(thought minds.Thought) { got = thought },
	})
	if err != nil {
		c.note("trial", "", err)
		return
	}
	waiting := time.AfterFunc(3*time.Second, func() { fmt.Fprintf(c.progress, "Waiting for %s to answer a trial call...\n", client.Name) })
	defer waiting.Stop()
	client.Load(c.ctx)
	if m.Think(c.ctx, firstLine(p, c.cfg.Rules())); got.Err != nil && !minds.Unusable(got.Err) {
		c.note("trial", "", got.Err)
		return
	}
	outlook, slow := kindOfTown(got.Took)
	found := fmt.Sprintf("%s took %.1f s over a line: %s", client.Name, got.Took.Seconds(), outlook)
	if slow {
		c.warn("trial", found)
	} else {
		c.note("trial", found, nil)
	}
	if got.Err != nil {
		c.warn("trial", got.Err.Error())
	}
}

// firstLine returns the first cue for a spoken line that a new town gives.
func firstLine(p *pack.Pack, settings rules.Settings) world.Cue {
	for town := rules.New(p, 1, settings); ; { // which breaks any long silence
		_, cues := town.Step()
		for _, cue := range cues {
			if cue.Talk != 0 || cue.Kind == world.CueMutter {
				return cue
			}
			town.Answer(cue.ID, world.Turn{})
		}
	}
}

// kindOfTown follows the figures in docs/minds.md, for a server that takes one call at a time.
func kindOfTown(lag time.Duration) (outlook string, slow bool) {
	const spoken = 0.65 // the share of a town day that such a server spends on lines
	lines := spoken * float64(time.Duration(world.TicksPerDay)*world.TickLength) / float64(lag)
	switch {
	case lag < 4*time.Second:
		return "a town at full pace", false
	case lag < 12*time.Second:
		return fmt.Sprintf("a town with pauses for thought, and about %.0f lines in each six-minute day", min(lines, 40)), false
	case lag < 30*time.Second:
		return fmt.Sprintf("a slow town, with short talks and about %.0f lines in each six-minute day", lines), false
	}
	return fmt.Sprintf("a very quiet town, with about %.0f lines in each six-minute day: a smaller model would give more", max(lines, 1)), true
}
