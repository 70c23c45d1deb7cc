package sshd

import (
	"errors"
	"io"
	"time"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"

	"grokbox/sshd/keys"
)

const (
	// Host is the operator at the control socket.
	Host = "host"

	// operatorUser is the one user name that is asked for a key. It grants nothing by itself.
	operatorUser = "operator"
	// recheckPeriod is how often an open visit's key is looked up again.
	recheckPeriod = 100 * time.Millisecond
)

// role is what a visitor has proven. The zero value is a spectator.
type role struct {
	operator string
	key      gossh.PublicKey // nil for the host
	keys.Terms
}

func (s *Server) hasOperators() bool { return s.config.Operators != "" && s.config.Controls != nil }

// isSpectator lets every user name but the operator's in, whatever its client tries. Nearly all try
// first with no key, so no agent is too full for a spectator, and none picks the wrong key for an operator.
func isSpectator(ctx ssh.Context) bool { return ctx.User() != operatorUser }

func (s *Server) banner(client gossh.ConnMetadata) string {
	if client.User() == operatorUser && !s.hasOperators() {
		return errNoOperators.Error() + "\n"
	}
	return ""
}

// acceptKey answers an offer, which proves nothing, so it remembers nothing.
func (s *Server) acceptKey(ctx ssh.Context, key ssh.PublicKey) bool {
	if isSpectator(ctx) {
		return true
	}
	l := linkOf(ctx)
	_, err := s.lookUp(key, l)
	if err != nil && !errors.Is(err, keys.ErrNotListed) {
		s.config.Log.Warn("operator key refused", "key", gossh.FingerprintSHA256(key), "address", l.address, "why", err)
	}
	return err == nil
}

// roleOf goes by the key whose signature ended the handshake, and by the operators file as it is now.
func (s *Server) roleOf(ctx ssh.Context) role {
	l := linkOf(ctx)
	if l.host && s.config.Controls != nil {
		return role{operator: Host}
	}
	if proven, ok := ctx.Value(ssh.ContextKeyPublicKey).(ssh.PublicKey); ok {
		if listed, err := s.lookUp(proven, l); err == nil {
			return role{listed.String(), proven, listed.Terms}
		}
	}
	return role{}
}

func (s *Server) lookUp(key gossh.PublicKey, l *link) (keys.Key, error) {
	if !s.hasOperators() {
		return keys.Key{}, keys.ErrNotListed
	}
	return s.operators.Find(key, l.address, time.Now())
}

// stillListed reports whether the key that opened a visit would open the same visit now.
func (s *Server) stillListed(v *visit) bool {
	listed, err := s.lookUp(v.role.key, v.link)
	return err == nil && listed.Command == v.role.Command && listed.NoTerminal == v.role.NoTerminal
}

// guard ends a visit whose key has left the file. It takes two misses in a row, because an editor
// may empty the file for a moment as it saves.
func (s *Server) guard(v *visit) {
	ticker := time.NewTicker(recheckPeriod)
	defer ticker.Stop()
	for missed := false; ; {
		select {
		case <-v.Done():
			return
		case <-ticker.C:
		}
		listed := s.stillListed(v)
		if missed && !listed {
			v.link.dismiss(errUnlisted)
		}
		missed = !listed
	}
}

// guardedKeys is a console's input, less whatever is typed while its key is not listed.
// So no action slips in between a removal and the guard's next look.
type guardedKeys struct {
	io.Reader
	listed func() bool
}

func (g guardedKeys) Read(p []byte) (int, error) {
	for {
		n, err := g.Reader.Read(p)
		if n == 0 || g.listed() {
			return n, err
		}
	}
}

func (s *Server) reportRefusedKeys() {
	if !s.hasOperators() {
		return
	}
	_, refused, err := s.config.Operators.List()
	if err != nil {
		s.config.Log.Error("cannot read the operators file", "error", err)
	}
	for _, line := range refused {
		s.config.Log.Warn("operator key not in force", "file", s.config.Operators, "line", line.Line, "why", line.Reason)
	}
}
