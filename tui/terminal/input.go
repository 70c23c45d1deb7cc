package terminal

import (
	"time"
	"unicode/utf8"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

const (
	// escapeWait is how long a lone ESC may yet begin a sequence. Terminals send a sequence in one piece.
	escapeWait = 20 * time.Millisecond
	// sequenceWait is how long the rest of a sequence may take, if the network has split one.
	sequenceWait = time.Second
	// textWait is how long after a character another may come and count as arriving with it.
	textWait = 50 * time.Millisecond
	// longestSequence is far more than any key, click or answer takes. Longer ones are dropped.
	longestSequence = 512
)

// Decoder turns input into events. Pasted text comes as one or more [uv.PasteEvent], never as
// keys. The zero value is ready.
//
// It stands in for Bubble Tea's own reader, which builds a key table for each
// viewer and keeps an unfinished sequence or paste however long it grows.
type Decoder struct {
	decoder uv.EventDecoder
	held    []byte
	sifter  sifter
}

// Feed returns the events that input completes. If wait is not 0, what came last
// is not settled: call Expire unless more comes within that time.
func (d *Decoder) Feed(input []byte) (events []uv.Event, wait time.Duration) {
	rest := append(d.held, input...) //nolint:gocritic // held is replaced below
	for len(rest) > 0 {
		if len(rest) > 1 && rest[0] == ansi.ESC && !introduces(rest[1]) {
			// No key here uses Alt, so this is Esc with another key close behind.
			d.sifter.add(uv.KeyPressEvent{Code: uv.KeyEscape})
			rest = rest[1:]
			continue
		}
		n, event := d.decoder.Decode(rest)
		if unfinished(rest, n, event) {
			break
		}
		d.sifter.add(event)
		rest = rest[max(n, 1):]
	}
	if len(rest) > longestSequence {
		rest = nil
	}
	d.held = append([]byte(nil), rest...)
	switch events = d.sifter.take(); {
	case len(rest) > 1 || d.sifter.bracketed:
		return events, sequenceWait
	case d.sifter.pasting || len(d.sifter.run) > 0:
		return events, textWait
	case len(rest) == 1:
		return events, escapeWait
	}
	return events, 0
}

// Expire gives up on what is held. A lone ESC was the Esc key.
func (d *Decoder) Expire() []uv.Event {
	if len(d.held) == 1 && d.held[0] == ansi.ESC {
		d.sifter.add(uv.KeyPressEvent{Code: uv.KeyEscape})
	}
	d.held = nil
	return d.sifter.pause()
}

// introduces reports whether ESC and b begin a key, a click or an answer.
func introduces(b byte) bool { return b == '[' || b == 'O' || b == 'P' }

func unfinished(input []byte, n int, event uv.Event) bool {
	if input[0] != ansi.ESC {
		return !utf8.FullRune(input)
	}
	_, unknown := event.(uv.UnknownEvent)
	halfTerminated := input[len(input)-1] == ansi.ESC // the decoder takes ESC for all of ESC \
	return len(input) <= 2 || n == len(input) && (unknown || halfTerminated)
}
