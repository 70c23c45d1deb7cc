package tui

import (
	"io"
	"sync/atomic"
	"time"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"

	"grokbox/tui/terminal"
)

// inputChunk holds a burst of keys or all of a terminal's answers.
const inputChunk = 256

// answerWait is how long after a question its answer may come. A visit that
// ends sooner waits for it, so that it does not land on the viewer's prompt.
const answerWait = 1500 * time.Millisecond

// mostQuestions is what a visit asks its terminal: one on arriving and one on leaving.
const mostQuestions = 2

// keyboard is the input side of a visit: it hands keys, clicks, answers and
// resizes to the viewer's program. It outlives the program, to swallow late answers.
type keyboard struct {
	program *tea.Program
	done    chan struct{}
	ended   chan struct{} // closed with the input
	answers chan struct{} // one for each terminal.AskAnything that has been answered
	moused  atomic.Bool   // the terminal has sent a mouse report

	questions int
	due       time.Time // when the last answer is given up on
}

// trueColorMsg tells that the terminal has said it can show 24-bit colour.
type trueColorMsg struct{}

// listen starts reading. A panic is handed to fail.
func listen(v Visit, program *tea.Program, fail func(error)) *keyboard {
	k := &keyboard{program: program, done: make(chan struct{}), ended: make(chan struct{}), answers: make(chan struct{}, mostQuestions)}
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

// ask notes a question, which ends in terminal.AskAnything, and returns it to be written.
func (k *keyboard) ask(question string) string {
	k.questions, k.due = k.questions+1, time.Now().Add(answerWait)
	return question
}

// leave restores the terminal and swallows what it has yet to send: answers,
// and the reports of a wheel that was still turning.
func (k *keyboard) leave(out io.Writer, goodbye string) {
	closing := terminal.Leave
	if k.moused.Load() {
		closing += k.ask(terminal.AskAnything)
	}
	if _, err := io.WriteString(out, closing+goodbye); err != nil {
		return
	}
	for range k.questions {
		select {
		case <-k.answers:
		case <-k.ended:
		case <-time.After(time.Until(k.due)):
		}
	}
}

// read ends with the input, which need not be the end of the visit.
func (k *keyboard) read(in io.Reader, chunks chan<- []byte) {
	defer close(k.ended)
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
		case uv.KeyPressEvent, uv.PasteEvent:
			k.program.Send(event)
		case uv.MouseClickEvent, uv.MouseWheelEvent:
			k.moused.Store(true)
			k.program.Send(event)
		case uv.PrimaryDeviceAttributesEvent:
			select {
			case k.answers <- struct{}{}:
			default:
			}
		default:
			if terminal.SaysTrueColor(event) {
				k.program.Send(trueColorMsg{})
			}
		}
	}
}
