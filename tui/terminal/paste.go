package terminal

import (
	"strings"
	"unicode"

	uv "github.com/charmbracelet/ultraviolet"
)

// sifter tells keys from pasted text. Not every terminal brackets a paste, so two different
// characters that arrive together are text too, and so is whatever follows before a pause.
// One character over and over is a held key, which a slow link bunches up.
type sifter struct {
	bracketed bool
	pasting   bool
	run       []uv.KeyPressEvent // keys that may yet turn out to be text
	character string             // the one among them
	sifted    []uv.Event
}

func (s *sifter) add(event uv.Event) {
	switch event := event.(type) {
	case uv.PasteStartEvent:
		s.release()
		s.bracketed, s.pasting = true, true
	case uv.PasteEndEvent:
		s.release()
		s.bracketed, s.pasting = false, false
	case uv.KeyPressEvent:
		s.pasting = s.pasting || event.Text != "" && s.character != "" && event.Text != s.character
		if s.run = append(s.run, event); event.Text != "" {
			s.character = event.Text
		}
	default:
		s.release()
		s.sifted = append(s.sifted, event)
	}
}

// release hands on the run. Of text it keeps only the characters: a pasted line end presses nothing.
func (s *sifter) release() {
	var text strings.Builder
	for _, key := range s.run {
		switch {
		case !s.pasting, !s.bracketed && key.String() == "ctrl+c":
			s.sifted = append(s.sifted, key)
		case key.Code == uv.KeyEnter, key.Code == uv.KeyTab, key.String() == "ctrl+j":
			text.WriteByte(' ')
		default:
			text.WriteString(key.Text)
		}
	}
	if text.Len() > 0 {
		s.sifted = append(s.sifted, uv.PasteEvent{Content: text.String()})
	}
	s.run, s.character = nil, ""
}

// take returns what is known so far. A lone capital is kept back, since the gravest keys are
// capitals and a paste may be cut after its first byte.
func (s *sifter) take() (events []uv.Event) {
	if s.pasting || len(s.run) != 1 || !strings.ContainsFunc(s.character, unicode.IsUpper) {
		s.release()
	}
	events, s.sifted = s.sifted, nil
	return events
}

// pause is take for when the input has stopped, which ends any text.
func (s *sifter) pause() []uv.Event {
	s.release()
	s.bracketed, s.pasting = false, false
	return s.take()
}
