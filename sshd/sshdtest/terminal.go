package sshdtest

import (
	"io"
	"regexp"
	"time"

	"github.com/charmbracelet/x/ansi"
	gossh "golang.org/x/crypto/ssh"
)

// Terminal is a shell shown on a screen.
type Terminal struct {
	*Screen
	shell *Shell
	ended chan struct{}
}

// Terminal starts a shell and emulates its terminal until the session ends.
func (g Guest) Terminal(client *gossh.Client) (*Terminal, error) {
	shell, err := g.Shell(client)
	if err != nil {
		return nil, err
	}
	columns, rows := g.size()
	t := &Terminal{NewScreen(columns, rows, shell.Keys), shell, make(chan struct{})}
	go func() {
		defer close(t.ended)
		_, _ = io.Copy(t.Screen, io.MultiReader(shell.Output, shell.Errors)) // Wait reports a lost session
		_ = t.Close()
	}()
	return t, nil
}

// Press presses keys, one by one.
func (t *Terminal) Press(keys string) error { return t.Paste(Apart(keys)) }

// Paste sends text all at once, as a terminal does that has no bracketed paste.
func (t *Terminal) Paste(text string) error {
	_, err := io.WriteString(t.shell.Keys, text)
	return err
}

var oneKey = regexp.MustCompile(`\x1b(\[[0-?]*|O)[@-~]|(?s:.)`)

// Apart returns keys as input that is not taken for a paste. A pause after each would do, but on a
// loaded machine none is long enough, so each is followed by a report that the window has the focus.
func Apart(keys string) string { return oneKey.ReplaceAllString(keys, "$0"+ansi.Focus) }

// Resize changes the window's size and tells the server.
func (t *Terminal) Resize(columns, rows int) error {
	t.Screen.Resize(columns, rows)
	return t.shell.WindowChange(rows, columns)
}

// Wait returns the exit code once the session has ended and the screen is final, or -1 if there was none in time.
func (t *Terminal) Wait() int {
	select {
	case <-t.ended:
		return exitCode(t.shell.Wait())
	case <-time.After(Patience):
		return -1
	}
}
