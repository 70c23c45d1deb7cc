package controls_test

import (
	"slices"
	"strings"
	"testing"

	"grokbox/sshd/sshdtest"
	"grokbox/world"
	"grokbox/world/worldtest"
)

// console is a terminal on the town, over real SSH.
type console struct {
	*sshdtest.Terminal
	t *testing.T
}

func (w *town) console(guest sshdtest.Guest, columns, rows int) console {
	guest.Columns, guest.Rows = columns, rows
	c := console{must(guest.Terminal(w.dial(guest))), w.t}
	c.press("", "WATCH")
	return c
}

// press types keys, and waits until the screen shows each of the words.
func (c console) press(keys string, words ...string) {
	c.t.Helper()
	if err := c.Press(keys); err != nil {
		c.t.Fatal(err)
	}
	for _, w := range words {
		if _, err := c.Await(sshdtest.Shows(w)); err != nil {
			c.t.Fatalf("after %q the screen lacks %q:\n%s", keys, w, c.Text())
		}
	}
}

func TestKillIsOneKeyAndUnkillAsks(t *testing.T) {
	w := newTown(t, nil)
	c := w.console(w.operator, 80, 24)
	c.press("K", "MINDS KILLED") // over the boot overlay
	c.press("o", "killed by ann")
	c.press("U", "Turn the kill switch off")
	c.press("\rn", "U unkill")
	if !w.health().Killed {
		t.Fatal("the switch went off without a yes")
	}
	c.press("Uy", "HEALTHY")

	c.press("\r5K", "of  5K_") // in a cap it is text
	c.press("\x1bK", "KILLED")
	c.press("Uy", "HEALTHY")
	c.press("Kq")
	if c.Wait(); !w.health().Killed {
		t.Error("leaving at once lost the kill")
	}
}

func TestASpectatorHasNeitherKey(t *testing.T) {
	w := newTown(t, nil)
	c := w.console(sshdtest.Guest{User: "guest"}, 80, 24)
	c.press("\r?Ko", "leave", "palette", "text is ignored")
	if screen := c.Text(); w.health().Killed || strings.Contains(screen, "kill") || strings.Contains(screen, "$") {
		t.Errorf("killed: %v; screen:\n%s", w.health().Killed, screen)
	}
}

func TestCapsAreEditedInPlaceAndARaiseAsks(t *testing.T) {
	w := newTown(t, costing(2))
	w.think(worldtest.Bolt)
	c := w.console(w.operator, 80, 24)
	c.press("o", "HEALTHY", "$0.02 of $1.00", "Bolt $0.02", "grok $0.02", "/month", "fallback")
	c.press("\r0.55\x7f", "of  0.5_")
	c.press("\r", "of $0.50", "operator")
	c.press("\rlots\r", "not an amount")
	c.press("\r7\r", "Raise the hour cap from $0.50 to 7?")
	if limit := *w.health().Cap("hour").Limit; limit != 0.5 {
		t.Fatalf("the cap is %s before any yes", limit)
	}
	c.press("y", "of $7.00")
}

func TestEverySectionActs(t *testing.T) {
	w := newTown(t, nil)
	line := w.firstLine()
	c := w.console(w.operator, 200, 60)
	guest := w.console(sshdtest.Guest{User: "guest"}, 80, 24)
	c.press("o", "projected", "fallback", "premium-escalation", "2 connected", "recent lines")

	c.press("2j\r", "‹ grok ›")
	c.press("\t\r", "Route bolt goes to ollama")
	c.press("3\r", "duplicate-inference breaker is reset")

	c.press("5jb", "Ban viewer")
	c.press("y", "1 banned")
	guest.Wait()

	words := []rune(strings.ToUpper(line.Text))
	c.press("6/"+string(words[:min(len(words), 40)])+"\rx", "from public view?")
	c.press("y", "are struck")
	if slices.ContainsFunc(w.studio.Snapshot().Log, func(e world.Entry) bool { return e.Text == line.Text }) {
		t.Error("the line still shows")
	}
}

func TestThePaneFitsAnySize(t *testing.T) {
	w := newTown(t, nil)
	c := w.console(w.operator, 80, 24)
	c.press("o", "HEALTHY")
	for _, size := range [][2]int{{50, 30}, {40, 12}, {1, 1}, {146, 34}, {512, 200}, {80, 24}} {
		if err := c.Resize(size[0], size[1]); err != nil {
			t.Fatal(err)
		}
		if c.press("23456\t"); size[0] >= 50 {
			c.press("3", "cache-thrash")
			c.press("1", "month")
		}
	}
	c.press("q")
	if code := c.Wait(); code != 0 {
		t.Errorf("the visit ended with %d", code)
	}
}

func TestThePaneGivesTheWatchedTimeLeft(t *testing.T) {
	w := newTown(t, nil)
	c := w.console(w.operator, 80, 24)
	c.press("o", "The caps pay for thinking around the clock.")
	c.press("j\r0.66\r", "Saving for visits: 2 h", "HEALTHY")
}
