package sshdtest

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
)

// Screen is a terminal emulator that can be read while it is written to.
type Screen struct {
	mu       sync.Mutex
	changed  *sync.Cond
	emulator *vt.Emulator
	bells    int
	modes    map[ansi.Mode]bool // those that have been switched, and are not as they began
	written  time.Time
}

// NewScreen returns a blank screen whose answers to queries go to replies. Close it after use.
func NewScreen(columns, rows int, replies io.Writer) *Screen {
	s := &Screen{emulator: vt.NewEmulator(columns, rows), modes: map[ansi.Mode]bool{}}
	s.changed = sync.NewCond(&s.mu)
	onAtFirst := func(mode ansi.Mode) bool { return mode == ansi.ModeAutoWrap || mode == ansi.ModeTextCursorEnable }
	s.emulator.SetCallbacks(vt.Callbacks{
		Bell:        func() { s.bells++ },
		EnableMode:  func(mode ansi.Mode) { s.modes[mode] = !onAtFirst(mode) },
		DisableMode: func(mode ansi.Mode) { s.modes[mode] = onAtFirst(mode) },
	})
	go func() {
		if _, err := io.Copy(replies, s.emulator); err != nil {
			_, _ = io.Copy(io.Discard, s.emulator) // the emulator waits for each answer to be taken
		}
	}()
	return s
}

// Close stops answering queries. The screen can still be read.
func (s *Screen) Close() error { return s.emulator.InputPipe().(io.Closer).Close() }

func (s *Screen) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.changed.Broadcast()
	s.written = time.Now()
	return s.emulator.Write(p)
}

// Resize changes the emulator's size.
func (s *Screen) Resize(columns, rows int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.emulator.Resize(columns, rows)
}

// Text returns what the screen shows, without colours.
func (s *Screen) Text() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.emulator.String()
}

// Styled returns what the screen shows, with colours, as a Bubble Tea view would hold it.
func (s *Screen) Styled() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.emulator.Render()
}

// Bells returns how many times the bell has rung.
func (s *Screen) Bells() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.bells
}

// Unrestored lists the modes that are not as they began, such as a hidden cursor or the alternate screen.
func (s *Screen) Unrestored() []ansi.Mode {
	s.mu.Lock()
	defer s.mu.Unlock()
	var left []ansi.Mode
	for mode, switched := range s.modes {
		if switched {
			left = append(left, mode)
		}
	}
	return left
}

// Await waits until the screen's text passes a check, and returns when the bytes that did it arrived.
func (s *Screen) Await(check func(text string) bool) (time.Time, error) {
	deadline := time.Now().Add(Patience)
	defer time.AfterFunc(Patience, func() { _, _ = s.Write(nil) }).Stop()
	s.mu.Lock()
	defer s.mu.Unlock()
	for !check(s.emulator.String()) {
		if !time.Now().Before(deadline) {
			return time.Time{}, fmt.Errorf("the screen still shows:\n%s", s.emulator.String())
		}
		s.changed.Wait()
	}
	return s.written, nil
}

// Shows is the check that some words are on the screen.
func Shows(words string) func(string) bool {
	return func(text string) bool { return strings.Contains(text, words) }
}

// Lacks is the check that some words are not on the screen.
func Lacks(words string) func(string) bool {
	return func(text string) bool { return !strings.Contains(text, words) }
}
