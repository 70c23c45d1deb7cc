package tui

import (
	"io"
	"strings"
	"testing"

	"grokbox/tui/grid"
	"grokbox/tui/internal/emulator"
	"grokbox/tui/terminal"
	"grokbox/world"
)

func TestTheLogo(t *testing.T) {
	grokbox := "▄▀▀▀ █▀▀▄ ▄▀▀▄ █ ▄▀ █▀▀▄ ▄▀▀▄ █  █\n█ ▀█ █▄▄▀ █  █ █▀▄  █▀▀▄ █  █ ▄▀▀▄\n ▀▀▀ ▀  ▀  ▀▀  ▀  ▀ ▀▀▀   ▀▀  ▀  ▀"
	for name, want := range map[string]string{"Grokbox": grokbox, "Grökbóx": grokbox, "港町": "港町", "Saint Michael's on the Marsh": "Saint Michael's on the Marsh"} {
		if got := strings.Join(logo(name, 68), "\n"); got != want {
			t.Errorf("%s is\n%s", name, got)
		}
	}
	for _, letter := range logoAlphabet {
		if rows := logo(string(letter), 9); grid.Width(rows[0]) != grid.Width(rows[1]) || grid.Width(rows[1]) != grid.Width(rows[2]) {
			t.Errorf("%q is ragged: %q", letter, rows)
		}
	}
}

func TestTheHeaderBootAndAboutAreThePacksOwnAndFollowAChangeOfSetting(t *testing.T) {
	studio, term := NewStudio(Options{}), emulator.New(usual.W, usual.H)
	defer term.Close()
	_, _ = term.WriteString(terminal.Enter)
	studio.Show(recorded().snaps[0])
	p := newPuppet(t, studio, Visit{Out: term, Term: trueColorTerm, Size: usual})
	p.shows("GROKBOX", "a sealed town of 4", "Four bots")

	harbor := meadow(9, 200, 150)
	harbor.Setting.Open, harbor.Sky = true, world.Sky{Season: world.Autumn, Weather: world.Rain}
	studio.Show(harbor)
	p.shows("HARBOR", "autumn, rain", "an open town of 9", "the tide has stopped")
	if diff := term.Differs(p.fresh()); diff != "" || strings.Contains(term.String(), "GROKBOX") {
		t.Error("the screen is stale: ", diff)
	}

	for snap, want := range map[*world.Snapshot][]string{harbor: {"An open town", "Memories last"}, recorded().last(): {"The seal", "holds 60 memories"}} {
		studio.Show(snap)
		tall := newPuppet(t, studio, Visit{Out: io.Discard, Size: Size{80, 70}})
		tall.press("\ra")
		tall.shows(want...)
	}
}
