package sshd

import (
	"context"
	"encoding/binary"
	"io"
	"net"
	"sync/atomic"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"
)

const (
	software = "Grokbox"

	// maxAuthTries lets an agent offer a large ring of keys before the right one.
	maxAuthTries = 32
)

// withTransport is the option that sets up everything below a session.
// It sets no idle timeout, which would cost a deadline on every write and never fire on a stream.
func (s *Server) withTransport(server *ssh.Server) error {
	server.AddHostKey(s.config.HostKey)
	server.ConnCallback = s.connect
	server.ServerConfigCallback = s.handshake
	server.ChannelHandlers = map[string]ssh.ChannelHandler{
		"session": s.openSession,
		"default": func(_ *ssh.Server, _ *gossh.ServerConn, request gossh.NewChannel, _ ssh.Context) {
			_ = request.Reject(gossh.Prohibited, errNoTunnels.Error())
		},
	}
	return nil
}

// keyExchanges are those that cost the server well under a millisecond. Diffie-Hellman and the larger curves cost up to 50.
var keyExchanges = []string{gossh.KeyExchangeMLKEM768X25519, gossh.KeyExchangeCurve25519, gossh.KeyExchangeECDHP256}

// handshake returns the terms of one connection's handshake. Wish adds the host key and its own callbacks.
func (s *Server) handshake(ctx ssh.Context) *gossh.ServerConfig {
	l, secure := linkOf(ctx), gossh.SupportedAlgorithms() // the defaults include weak ones
	config := &gossh.ServerConfig{
		Config:                  gossh.Config{KeyExchanges: keyExchanges, MACs: secure.MACs},
		PublicKeyAuthAlgorithms: secure.PublicKeyAuths,
		MaxAuthTries:            maxAuthTries,
		PreAuthConnCallback:     func(conn gossh.ServerPreAuthConn) { context.AfterFunc(l.connected, l.intake.hold(conn)) },
		BannerCallback:          s.banner,
		NoClientAuth:            true,
	}
	config.NoClientAuthCallback = func(client gossh.ConnMetadata) (*gossh.Permissions, error) {
		if l.host || client.User() != operatorUser {
			return &gossh.Permissions{}, nil
		}
		// A plain refusal would list every method, and ssh would ask for a password when no key fits.
		return nil, &gossh.PartialSuccessError{Next: gossh.ServerAuthCallbacks{PublicKeyCallback: config.PublicKeyCallback}}
	}
	return config
}

// connect takes a new connection into the lobby, or returns nil to drop it.
func (s *Server) connect(ctx ssh.Context, conn net.Conn) net.Conn {
	raw, more := conn.(accepted), new(atomic.Bool)
	conn, err := s.unproxy(tune(raw.Conn, more))
	if err != nil {
		s.config.Log.Debug("no PROXY header from a trusted proxy", "error", err)
		return nil
	}
	if !s.begin() {
		return nil
	}
	l := s.newLink(raw, conn, more)
	if !s.lobby.enter(l) {
		s.turnAway(l)
		return nil
	}
	ctx.SetValue(linkKey{}, l)
	return l
}

// turnAway says that the door is busy without the cost of a key exchange. It speaks in a
// disconnect message (RFC 4253, section 11.1), since OpenSSH hides any other text this early.
func (s *Server) turnAway(l *link) {
	defer l.Close() //nolint:errcheck // there is nobody left to tell
	const tooManyConnections = 12
	message := gossh.Marshal(struct {
		Reason            uint32 `sshtype:"1"`
		Message, Language string
	}{Reason: tooManyConnections, Message: errBusy.Error()})
	if _, err := l.Conn.Write(appendPacket([]byte("SSH-2.0-"+software+"\r\n"), message)); err == nil {
		l.dismiss(errBusy)
		_, _ = io.CopyN(io.Discard, l.Conn, int64(s.config.Limits.InputRate))
	}
}

// appendPacket frames a payload as it is sent before any keys are agreed (RFC 4253, section 6).
func appendPacket(to, payload []byte) []byte {
	const block, header = 8, 5
	padding := 2*block - (header+len(payload))%block
	to = binary.BigEndian.AppendUint32(to, uint32(1+len(payload)+padding))
	to = append(append(to, byte(padding)), payload...)
	return append(to, make([]byte, padding)...)
}
