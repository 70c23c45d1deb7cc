package sshd

import (
	"encoding/binary"
	"io"
	"net"
	"sync/atomic"
	"time"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"
)

const (
	software = "Grokbox"

	// maxAuthTries lets an agent offer a large ring of keys before the right one.
	maxAuthTries = 32
	// lingerTime is how long a turned-away client has to read why. Closing on its unread
	// greeting would reset the connection and lose the message.
	lingerTime = time.Second
)

// withTransport is the option that sets up everything below a session.
// It sets no idle timeout, which would cost a deadline on every write and never fire on a stream.
func (s *Server) withTransport(server *ssh.Server) error {
	server.AddHostKey(s.config.HostKey)
	server.ConnCallback = s.connect
	server.ServerConfigCallback = func(ctx ssh.Context) *gossh.ServerConfig {
		secure := gossh.SupportedAlgorithms() // the defaults include weak ones
		return &gossh.ServerConfig{
			Config:       gossh.Config{KeyExchanges: secure.KeyExchanges, MACs: secure.MACs},
			MaxAuthTries: maxAuthTries,
			NoClientAuth: true,
			NoClientAuthCallback: func(client gossh.ConnMetadata) (*gossh.Permissions, error) {
				return s.acceptKeyless(linkOf(ctx), client)
			},
		}
	}
	server.ChannelHandlers = map[string]ssh.ChannelHandler{
		"session": s.openSession,
		"default": func(_ *ssh.Server, _ *gossh.ServerConn, request gossh.NewChannel, _ ssh.Context) {
			_ = request.Reject(gossh.Prohibited, errNoTunnels.Error())
		},
	}
	return nil
}

// connect takes a new connection into the lobby, or returns nil to drop it.
func (s *Server) connect(ctx ssh.Context, conn net.Conn) net.Conn {
	more := new(atomic.Bool)
	conn, err := s.unproxy(tune(conn, more))
	if err != nil {
		s.config.Log.Debug("no PROXY header from a trusted proxy", "error", err)
		return nil
	}
	if !s.begin() {
		return nil
	}
	l := s.newLink(conn, more)
	if !s.lobby.enter(l) {
		s.turnAway(conn)
		_ = l.Close()
		return nil
	}
	ctx.SetValue(linkKey{}, l)
	return l
}

// turnAway says that the door is busy without the cost of a key exchange. It speaks in a
// disconnect message (RFC 4253, section 11.1), since OpenSSH hides any other text this early.
func (s *Server) turnAway(conn net.Conn) {
	select {
	case s.busy <- struct{}{}:
		defer func() { <-s.busy }()
	default:
		return // a flood gets no words
	}
	const tooManyConnections = 12
	message := gossh.Marshal(struct {
		Reason            uint32 `sshtype:"1"`
		Message, Language string
	}{Reason: tooManyConnections, Message: errBusy.Error()})
	_ = conn.SetDeadline(time.Now().Add(lingerTime))
	if _, err := conn.Write(appendPacket([]byte("SSH-2.0-"+software+"\r\n"), message)); err == nil {
		_, _ = io.CopyN(io.Discard, conn, int64(s.config.Limits.InputRate))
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
