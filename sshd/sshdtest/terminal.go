package sshdtest

import (
	"io"
	"time"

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

// Press types keys.
func (t *Terminal) Press(keys string) error {
	_, err := io.WriteString(t.shell.Keys, keys)
	return err
}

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
