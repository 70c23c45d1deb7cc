package control

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/charmbracelet/x/term"
	"github.com/muesli/cancelreader"
	gossh "golang.org/x/crypto/ssh"

	"grokbox/tui/terminal"
)

// Attach shows the operator's console on a terminal until the viewer leaves, the town stops or
// ctx ends, and returns the visit's exit code. Without a terminal it streams the log as plain text.
func (c *Client) Attach(ctx context.Context, in, out *os.File) (int, error) {
	if !term.IsTerminal(in.Fd()) || !term.IsTerminal(out.Fd()) {
		return c.Run(ctx, nil, nil, out, os.Stderr)
	}
	session, err := c.ssh.NewSession()
	if err != nil {
		return 0, err
	}
	resized := make(chan os.Signal, 1)
	signal.Notify(resized, syscall.SIGWINCH)
	defer close(resized)
	defer signal.Stop(resized)
	if err := describe(session, out); err != nil {
		return 0, err
	}
	go passResizes(session, out, resized)

	cooked, err := term.MakeRaw(in.Fd())
	if err != nil {
		return 0, err
	}
	defer term.Restore(in.Fd(), cooked) //nolint:errcheck // fails only if the terminal is gone
	stopKeys, err := passKeys(session, in)
	if err != nil {
		return 0, err
	}
	defer stopKeys()
	session.Stdout, session.Stderr = out, out
	if err := session.Shell(); err != nil {
		return 0, err
	}
	code, err := c.await(ctx, session)
	if err != nil {
		fmt.Fprint(out, terminal.Leave) // the daemon could not
	}
	return code, err
}

// describe tells the daemon about this terminal, since its own environment says nothing of it.
func describe(session *gossh.Session, tty *os.File) error {
	for _, name := range []string{"COLORTERM", "NO_COLOR", "TERM_PROGRAM"} {
		if value := os.Getenv(name); value != "" {
			if err := session.Setenv(name, value); err != nil {
				return err
			}
		}
	}
	width, height, err := term.GetSize(tty.Fd())
	if err != nil {
		return err
	}
	return session.RequestPty(os.Getenv("TERM"), height, width, nil)
}

func passResizes(session *gossh.Session, tty *os.File, resized <-chan os.Signal) {
	for range resized {
		if width, height, err := term.GetSize(tty.Fd()); err == nil {
			_ = session.WindowChange(height, width) // Wait reports a lost session
		}
	}
}

// passKeys sends what is typed until stop, after which the terminal's input is left for the shell.
func passKeys(session *gossh.Session, tty *os.File) (stop func(), err error) {
	daemon, err := session.StdinPipe()
	if err != nil {
		return nil, err
	}
	typed, err := cancelreader.NewReader(tty)
	if err != nil {
		return nil, err
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		_, _ = io.Copy(daemon, typed)
	}()
	return func() {
		_ = session.Close()
		if typed.Cancel() {
			<-done
		}
		_ = typed.Close()
	}, nil
}
