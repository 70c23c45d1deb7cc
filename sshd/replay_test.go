package sshd_test

import (
	"context"
	"testing"

	"grokbox/sshd"
	"grokbox/sshd/sshdtest"
	"grokbox/tui"
	"grokbox/world"
)

// opening is a record of a town's first tick.
type opening struct{ snap *world.Snapshot }

func (o *opening) Recording(context.Context, int) (*world.Recording, error) {
	return &world.Recording{First: o.snap.Tick, Last: o.snap.Tick, Opening: o.snap}, nil
}

func TestReplaysHaveFewPlacesAndGiveThemBack(t *testing.T) {
	var record opening
	r := newRig(t, behindProxy, func(c *sshd.Config) {
		c.Limits.Replays, c.Limits.ReplaysPerAddress, c.Studio = 2, 1, tui.NewStudio(tui.Options{Recordings: &record})
	})
	record.snap = r.config.Studio.Snapshot()
	replay := func(guest sshdtest.Guest, from, shows string) *sshdtest.Terminal {
		t.Helper()
		guest.Command = "replay 1"
		terminal := must(guest.Terminal(r.dialFrom(from, guest)))
		r.await(terminal, sshdtest.Shows(shows))
		return terminal
	}
	first := replay(spectator, "192.0.2.1", "REPLAY")
	replay(spectator, "192.0.2.1", "at your address")
	second := replay(spectator, "192.0.2.2", "REPLAY")
	replay(spectator, "192.0.2.3", "Too many are watching replays")
	replay(operator, "192.0.2.3", "REPLAY")

	if r.Entered() != 0 {
		t.Errorf("%d count as watching the live town", r.Entered())
	}
	r.press(first, "l", sshdtest.Lacks("REPLAY"))
	replay(spectator, "192.0.2.3", "REPLAY")
	check(t, second.Press("q"))
	r.wantEnd(second, 0, "")
	eventually(t, "the place is free", func() bool { return r.Count() == 3 })
	replay(spectator, "192.0.2.2", "REPLAY")
}
