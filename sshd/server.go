// Package sshd is the town's door: a Wish server that decides who is an operator, holds strangers
// to its limits, and hands each visit to the console or to a command.
package sshd

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/netip"
	"sync"

	"charm.land/ssh"
	"charm.land/wish/v2"
	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/sync/semaphore"

	"grokbox/sshd/keys"
	"grokbox/tui"
	"grokbox/world/operator"
)

// Config describes a server. Without Operators and Controls it has only spectators, as on a relay.
type Config struct {
	Studio  *tui.Studio  // what terminals show and commands read
	HostKey gossh.Signer // from [keys.Host]
	Limits  Limits
	Log     *slog.Logger // nil logs nothing

	Operators keys.Operators
	// Controls binds the town's controls to one operator: [Host], or a key's name and fingerprint.
	Controls func(operator string) operator.Controls

	Bans    string         // the file that keeps the bans; empty keeps them until the server stops
	Proxies []netip.Prefix // load balancers, which must send a PROXY header; nobody else is believed
}

// Server serves the town over SSH, on any number of listeners.
type Server struct {
	config      Config
	wish        *ssh.Server
	lobby       *lobby
	audience    *audience
	bans        *bans
	operators   *keys.Index
	households  *households
	descriptors *semaphore.Weighted // one for each public connection

	open context.Context // ends with the goodbye
	stop context.CancelCauseFunc

	mu      sync.Mutex // orders new work before Shutdown's wait
	working sync.WaitGroup
}

// New returns a server that is not yet listening.
func New(config Config) (*Server, error) {
	if err := config.Limits.Check(); err != nil {
		return nil, err
	}
	if config.Log == nil {
		config.Log = slog.New(slog.DiscardHandler)
	}
	bans, err := loadBans(config.Bans)
	if err != nil {
		return nil, err
	}
	s := &Server{
		config:      config,
		lobby:       newLobby(config.Limits),
		audience:    newAudience(config.Limits, bans),
		bans:        bans,
		operators:   config.Operators.Index(),
		households:  newHouseholds(config.Limits),
		descriptors: semaphore.NewWeighted(int64(config.Limits.connections())),
	}
	s.open, s.stop = context.WithCancelCause(context.Background())
	s.wish, err = wish.NewServer(
		s.withTransport,
		wish.WithVersion(software),
		wish.WithPublicKeyAuth(s.acceptKey),
		wish.WithPasswordAuth(func(ctx ssh.Context, _ string) bool { return isSpectator(ctx) }),
		wish.WithKeyboardInteractiveAuth(func(ctx ssh.Context, _ gossh.KeyboardInteractiveChallenge) bool { return isSpectator(ctx) }),
		wish.WithSubsystem("default", func(session ssh.Session) { refuse(session, errNoFiles) }),
		wish.WithMiddleware(s.runCommand, s.showConsole, s.admit, s.contain), // the last runs first
	)
	s.reportRefusedKeys()
	return s, err
}

// Serve accepts the public on l until [Server.Shutdown], and then returns nil. It closes l.
func (s *Server) Serve(l net.Listener) error {
	go s.followBans()
	return s.serve(publicListener{l, s.open, s.descriptors})
}

// ServeHost is like [Server.Serve], but everyone who reaches l is the operator [Host].
// It is for the control socket alone.
func (s *Server) ServeHost(l net.Listener) error { return s.serve(hostListener{l}) }

func (s *Server) serve(l net.Listener) error {
	if !s.begin() {
		return l.Close()
	}
	defer s.working.Done()
	defer context.AfterFunc(s.open, func() { _ = l.Close() })()
	err := s.wish.Serve(l)
	if s.open.Err() != nil && errors.Is(err, net.ErrClosed) {
		return nil
	}
	return err
}

// begin counts one piece of work for Shutdown to wait on, unless the server has stopped.
func (s *Server) begin() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.open.Err() != nil {
		return false
	}
	s.working.Add(1)
	return true
}

// Shutdown stops listening, restores every viewer's terminal, says goodbye, and waits until all
// have gone or ctx ends. A viewer who is not reading holds it up for three seconds at most.
func (s *Server) Shutdown(ctx context.Context) error {
	s.mu.Lock()
	s.stop(errStopping)
	s.mu.Unlock()
	gone := make(chan struct{})
	go func() {
		s.working.Wait()
		close(gone)
	}()
	select {
	case <-gone:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
