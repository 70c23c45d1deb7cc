package tui

import (
	"io"
	"testing"
	"time"

	"grokbox/world/operator"
)

// killSwitch counts kills. Any other action panics.
type killSwitch struct {
	operator.Controls
	kills int
}

func (k *killSwitch) Kill() (string, error) { k.kills++; return "Killed.", nil }

func operating(t *testing.T) (*puppet, *killSwitch) {
	studio, controls := NewStudio(Options{}), &killSwitch{}
	studio.Show(recorded().last())
	p := newPuppet(t, studio, Visit{Out: io.Discard, Size: Size{120, 36}, Controls: controls})
	p.feed("\r")
	return p, controls
}

const keystroke = 300 * time.Millisecond

func (p *puppet) typeOut(text string) {
	for _, character := range text {
		p.burst(string(character), keystroke)
	}
}

func TestTextIsNeverACommand(t *testing.T) {
	for name, give := range map[string]func(*puppet, string){
		"pasted":    func(p *puppet, text string) { p.burst(text, 0) },
		"bracketed": func(p *puppet, text string) { p.burst("\x1b[200~"+text+"\x1b[201~", 0) },
		"typed":     (*puppet).typeOut,
	} {
		for _, text := range []string{"export XAI_API_KEY=abc\r", "OK", "echo quack\rgrok, mark: K\r"} {
			p, controls := operating(t)
			want := p.console.view
			give(p, text)
			p.console.toast = ""
			if controls.kills > 0 || len(p.waiting) > 0 || p.console.admin.Open() || p.console.view != want {
				t.Errorf("%s %q: %d kills, %d commands, and this screen:\n%s", name, text, controls.kills, len(p.waiting), p.fresh())
			}
		}
	}
}

func TestTheKillSwitchAnswersAtOnceAndInsistenceBeatsASlip(t *testing.T) {
	p, controls := operating(t)
	if p.typeOut("jK"); controls.kills != 1 {
		t.Errorf("%d kills", controls.kills)
	}
	p.typeOut("LK")
	p.shows("text is ignored")
	if p.typeOut("KKKK"); controls.kills != 2 {
		t.Errorf("after a slip and a second of K, %d kills", controls.kills)
	}
}

func TestTheSearchTakesAnyText(t *testing.T) {
	p, controls := operating(t)
	p.feed("o6/OK ")
	p.burst("Quick\rK", 0)
	p.shows("OK Quick K_")
	if controls.kills > 0 {
		t.Error("the search threw the kill switch")
	}
}
