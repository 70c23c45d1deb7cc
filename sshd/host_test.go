package sshd_test

import (
	"context"
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/charmbracelet/x/term"
	"github.com/creack/pty"

	"grokbox/sshd"
	"grokbox/sshd/command"
	"grokbox/sshd/control"
	"grokbox/sshd/sshdtest"
)

// host opens a control socket, at a path too long for a socket address, and connects to it.
func (r *rig) host() *control.Client {
	socket := filepath.Join(r.t.TempDir(), strings.Repeat("deep/", 30), "control.sock")
	check(r.t, os.MkdirAll(filepath.Dir(socket), 0o700))
	listener := must(control.Listen(socket))
	go func() { _ = r.ServeHost(listener) }()
	client := must(control.Dial(socket))
	r.t.Cleanup(func() { _ = client.Close() })
	return client
}

func TestTheHostOperatesEvenAFullTown(t *testing.T) {
	t.Parallel()
	r := newRig(t, func(c *sshd.Config) { c.Limits.Viewers, c.Limits.Handshakes = 0, 1 })
	greeted(r.connect())
	host := r.host()
	if code := must(host.Run(t.Context(), []string{"kill"}, nil, io.Discard, io.Discard)); code != 0 || r.killedBy.String() != "host\n" {
		t.Errorf("exit code %d, killed by %q", code, &r.killedBy)
	}
	var said strings.Builder
	code := must(host.Run(t.Context(), []string{"mind", `it's $a * #b`}, nil, io.Discard, &said))
	if code != command.ExitUsage || !strings.Contains(said.String(), `it's $a * #b`) {
		t.Errorf("exit code %d: %s", code, &said)
	}

	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	if code, err := host.Run(ctx, []string{"log", "--follow"}, nil, io.Discard, io.Discard); code != 130 || err != nil {
		t.Errorf("an interrupted command gave %d, %v", code, err)
	}
}

func TestTheSocketIsPrivateAndSurvivesACrash(t *testing.T) {
	t.Chdir(t.TempDir())
	const socket = "control.sock"
	wantDown := func() {
		t.Helper()
		if _, err := control.Dial(socket); !errors.Is(err, control.ErrNotRunning) {
			t.Errorf("Dial: %v", err)
		}
	}
	wantDown()
	crashed := must(net.ListenUnix("unix", &net.UnixAddr{Name: socket}))
	crashed.SetUnlinkOnClose(false)
	check(t, crashed.Close())
	wantDown()

	listener := must(control.Listen(socket))
	if mode := must(os.Stat(socket)).Mode().Perm(); mode != 0o600 {
		t.Errorf("mode %v", mode)
	}
	_, err := control.Listen(socket)
	wantError(t, err, "already running")
	check(t, listener.Close())
	if left := must(os.ReadDir(".")); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestAttachingALocalTerminal(t *testing.T) {
	t.Setenv("TERM", "xterm-256color")
	t.Setenv("COLORTERM", "truecolor")
	t.Setenv("NO_COLOR", "")
	for name, end := range map[string]func(keys io.Writer, interrupt func(), host *control.Client){
		"quit":        func(keys io.Writer, _ func(), _ *control.Client) { must(io.WriteString(keys, "q")) },
		"interrupted": func(_ io.Writer, interrupt func(), _ *control.Client) { interrupt() },
		"cut off":     func(_ io.Writer, _ func(), host *control.Client) { _ = host.Close() },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			window, tty, screen := openTerminal(t)
			cooked, host, ended := must(term.GetState(tty.Fd())), r.host(), make(chan error)
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			go func() {
				_, err := host.Attach(ctx, tty, tty)
				ended <- err
			}()
			must(screen.Await(sshdtest.Shows("WATCH")))
			must(io.WriteString(window, "\rK"))
			eventually(t, "the host's key kills", func() bool { return r.killedBy.String() == "host\n" })
			if !strings.Contains(screen.Styled(), "48;2;") {
				t.Error("COLORTERM was not passed on")
			}
			screen.Resize(100, 30)
			check(t, pty.Setsize(window, &pty.Winsize{Cols: 100, Rows: 30}))
			check(t, syscall.Kill(os.Getpid(), syscall.SIGWINCH))
			must(screen.Await(drawn(100, 30)))

			end(window, interrupt, host)
			if err := <-ended; (err != nil) != (name == "cut off") {
				t.Errorf("Attach: %v", err)
			}
			eventually(t, "the screen is restored", func() bool { return len(screen.Unrestored()) == 0 })
			if *must(term.GetState(tty.Fd())) != *cooked {
				t.Error("the terminal is still raw")
			}
		})
	}
}

// openTerminal returns both ends of a real pseudo-terminal at 80x24, and its screen.
func openTerminal(t *testing.T) (window, tty *os.File, screen *sshdtest.Screen) {
	window, tty, err := pty.Open()
	check(t, err)
	check(t, pty.Setsize(window, &pty.Winsize{Cols: 80, Rows: 24}))
	screen = sshdtest.NewScreen(80, 24, window)
	go func() { _, _ = io.Copy(screen, window) }()
	t.Cleanup(func() { check(t, errors.Join(tty.Close(), window.Close(), screen.Close())) })
	return window, tty, screen
}
