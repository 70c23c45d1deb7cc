package control

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

// ErrNotRunning means that no daemon listens on the socket.
var ErrNotRunning = errors.New("the town is not running")

const (
	// answerTime is far more than a live daemon needs, and short enough that a frozen one does not hold up kill.
	answerTime = 10 * time.Second
	// partingTime lets the daemon restore the terminal after an interruption.
	partingTime = 2 * time.Second
)

// Client is the host's connection to a running town.
type Client struct{ ssh *gossh.Client }

// Dial connects to the control socket. The error is [ErrNotRunning] if no daemon is there.
func Dial(path string) (*Client, error) {
	conn, err := dial(path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ECONNREFUSED) {
		return nil, ErrNotRunning
	}
	if err != nil {
		return nil, fmt.Errorf("reach the town: %w", err)
	}
	giveUp := time.AfterFunc(answerTime, func() { _ = conn.Close() })
	defer giveUp.Stop()
	// The folder's permissions vouch for both ends, so neither shows a key.
	config := &gossh.ClientConfig{User: "host", HostKeyCallback: gossh.InsecureIgnoreHostKey()}
	secured, channels, requests, err := gossh.NewClientConn(conn, path, config)
	if err != nil {
		return nil, fmt.Errorf("the town at %s does not answer: %w", path, err)
	}
	return &Client{gossh.NewClient(secured, channels, requests)}, nil
}

// Close hangs up.
func (c *Client) Close() error { return c.ssh.Close() }

// Run runs a command in the daemon and returns its exit code. Stdin may be nil. Ending ctx interrupts the command.
// There is an error only if the outcome is unknown.
func (c *Client) Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) (int, error) {
	session, err := c.ssh.NewSession()
	if err != nil {
		return 0, err
	}
	session.Stdout, session.Stderr = stdout, stderr
	daemon, err := session.StdinPipe() // given stdin itself, the session would outwait the command for a line
	if err != nil {
		return 0, err
	}
	if err := session.Start(quote(args)); err != nil {
		return 0, err
	}
	go func() {
		if stdin != nil {
			_, _ = io.Copy(daemon, stdin)
		}
		_ = daemon.Close()
	}()
	return c.await(ctx, session)
}

var plainWord = regexp.MustCompile(`^[\w=.:/-]+$`)

// quote writes arguments so that the server's shell-like splitting gives them back unchanged.
func quote(args []string) string {
	words := slices.Clone(args)
	for i, arg := range args {
		if !plainWord.MatchString(arg) {
			words[i] = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}

func (c *Client) await(ctx context.Context, session *gossh.Session) (int, error) {
	defer context.AfterFunc(ctx, func() {
		time.AfterFunc(partingTime, func() { _ = c.Close() })
		_ = session.Signal(gossh.SIGINT)
	})()
	err := session.Wait()
	if exit, exited := errors.AsType[*gossh.ExitError](err); exited {
		return exit.ExitStatus(), nil
	}
	if _, lost := errors.AsType[*gossh.ExitMissingError](err); lost {
		return 0, errors.New("the town went away without a word: its log may say why")
	}
	return 0, err
}
