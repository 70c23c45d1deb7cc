package tui

import (
	"io"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"

	"grokbox/tui/terminal"
)

// inputChunk holds a burst of keys or all of a terminal's answers.
const inputChunk = 256

// keyboard is the input side of a visit: it hands keys, clicks, answers and
// resizes to the viewer's program. It outlives the program, to swallow late answers.
type keyboard struct {
	program  *tea.Program
	done     chan struct{}
	answered chan struct{} // closed once no answer can be on its way
	settle   func()
}

// trueColorMsg tells that the terminal has said it can show 24-bit colour.
type trueColorMsg struct{}

// listen starts reading. A panic is handed to fail.
func listen(v Visit, program *tea.Program, fail func(error)) *keyboard {
	k := &keyboard{program: program, done: make(chan struct{}), answered: make(chan struct{})}
	k.settle = sync.OnceFunc(func() { close(k.answered) })
	chunks := make(chan []byte)
	for _, work := range []func(){func() { k.read(v.In, chunks) }, func() { k.decode(chunks, v.Resizes) }} {
		go func() {
			if err := guard(func() error { work(); return nil }); err != nil {
				fail(err)
			}
		}()
	}
	return k
}

func (k *keyboard) close() { close(k.done) }

func (k *keyboard) awaitAnswers(until time.Time) {
	select {
	case <-k.answered:
	case <-time.After(time.Until(until)):
	}
}

// read ends with the input, which need not be the end of the visit.
func (k *keyboard) read(in io.Reader, chunks chan<- []byte) {
	defer k.settle()
	for {
		chunk := make([]byte, inputChunk)
		n, err := in.Read(chunk)
		select {
		case chunks <- chunk[:n]:
		case <-k.done:
			return
		}
		if err != nil {
			return
		}
	}
}

func (k *keyboard) decode(chunks <-chan []byte, resizes <-chan Size) {
	var decoder terminal.Decoder
	var expired <-chan time.Time
	for {
		select {
		case chunk := <-chunks:
			events, wait := decoder.Feed(chunk)
			k.send(events)
			if expired = nil; wait > 0 {
				expired = time.After(wait)
			}
		case <-expired:
			k.send(decoder.Expire())
		case size, open := <-resizes:
			if open {
				k.program.Send(size)
			} else {
				resizes = nil
			}
		case <-k.done:
			return
		}
	}
}

func (k *keyboard) send(events []uv.Event) {
	for _, event := range events {
		switch event.(type) {
		case uv.KeyPressEvent, uv.MouseClickEvent, uv.MouseWheelEvent:
			k.program.Send(event)
		case uv.PrimaryDeviceAttributesEvent:
			k.settle()
		default:
			if terminal.SaysTrueColor(event) {
				k.program.Send(trueColorMsg{})
			}
		}
	}
}
