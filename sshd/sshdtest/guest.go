// Package sshdtest visits a server as a person would: over real SSH, with a terminal emulator.
package sshdtest

import (
	"cmp"
	"errors"
	"io"
	"net"
	"strings"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

// Patience is how long anything may take, even on a loaded machine.
const Patience = 30 * time.Second

// Guest is who connects, and on what. The zero value is a keyless spectator at 120x36 in 256 colours.
type Guest struct {
	User          string
	Keys          []gossh.Signer // offered in order
	Columns, Rows int
	Env           []string // NAME=value
	Command       string   // run on the terminal, in place of a shell
}

func (g Guest) size() (columns, rows int) { return cmp.Or(g.Columns, 120), cmp.Or(g.Rows, 36) }

// Dial connects to a TCP address.
func (g Guest) Dial(address string) (*gossh.Client, error) {
	conn, err := net.DialTimeout("tcp", address, Patience)
	if err != nil {
		return nil, err
	}
	return g.Greet(conn)
}

// Greet shakes hands over a connection that is already open.
func (g Guest) Greet(conn net.Conn) (*gossh.Client, error) {
	defer time.AfterFunc(Patience, func() { _ = conn.Close() }).Stop()
	secured, channels, requests, err := gossh.NewClientConn(conn, "", &gossh.ClientConfig{
		User:            cmp.Or(g.User, "guest"),
		Auth:            []gossh.AuthMethod{gossh.PublicKeys(g.Keys...)},
		HostKeyCallback: gossh.InsecureIgnoreHostKey(),
	})
	if err != nil {
		return nil, err
	}
	return gossh.NewClient(secured, channels, requests), nil
}

// Shell is a session with a terminal, before any emulation.
type Shell struct {
	*gossh.Session
	Keys           io.Writer
	Output, Errors io.Reader
}

// Shell asks for the guest's terminal and starts a shell on it.
func (g Guest) Shell(client *gossh.Client) (*Shell, error) {
	session, err := client.NewSession()
	if err != nil {
		return nil, err
	}
	for _, variable := range g.Env {
		name, value, _ := strings.Cut(variable, "=")
		if err := session.Setenv(name, value); err != nil {
			return nil, err
		}
	}
	columns, rows := g.size()
	keys, errKeys := session.StdinPipe()
	output, errOutput := session.StdoutPipe()
	errs, errErrors := session.StderrPipe()
	if err := errors.Join(errKeys, errOutput, errErrors, session.RequestPty("xterm-256color", rows, columns, nil)); err != nil {
		return nil, err
	}
	if g.Command != "" {
		return &Shell{session, keys, output, errs}, session.Start(g.Command)
	}
	return &Shell{session, keys, output, errs}, session.Shell()
}

// Outcome is how a command ended. Code is -1 if it never said.
type Outcome struct {
	Code           int
	Output, Errors string
}

// Run runs one command, with no terminal, to its end.
func Run(client *gossh.Client, command string) (Outcome, error) {
	session, err := client.NewSession()
	if err != nil {
		return Outcome{}, err
	}
	var output, errs strings.Builder
	session.Stdout, session.Stderr = &output, &errs
	code := exitCode(session.Run(command))
	return Outcome{code, output.String(), errs.String()}, nil
}

func exitCode(err error) int {
	if exit, exited := errors.AsType[*gossh.ExitError](err); exited {
		return exit.ExitStatus()
	}
	if err != nil {
		return -1
	}
	return 0
}
