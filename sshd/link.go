package sshd

import (
	"context"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/time/rate"
)

const (
	// partingTime is how long a dismissed client has to take its goodbye before the line is cut.
	partingTime = 3 * time.Second
	// inputBurst is how many seconds of input may come at once: enough for a handshake or a stray paste.
	inputBurst = 16
	// sendBuffer holds a full screen. Left to itself the kernel would queue megabytes of stale
	// frames for a slow viewer, who should skip to the current picture.
	sendBuffer = 64 << 10
)

// link is one client's connection. Writes go straight to the socket.
type link struct {
	net.Conn
	host    bool
	address netip.Addr
	input   *rate.Limiter
	more    *atomic.Bool // set while more of a frame is about to be written

	welcome context.Context // ends when the client must go; the cause says why
	dismiss context.CancelCauseFunc
	closed  chan struct{}
	close   func() error

	channels atomic.Int32
	probed   sync.Once
}

type linkKey struct{}

func linkOf(ctx context.Context) *link { return ctx.Value(linkKey{}).(*link) }

// hostListener marks its connections as the host's.
type hostListener struct{ net.Listener }

type hostConn struct{ net.Conn }

func (l hostListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return hostConn{conn}, nil
}

// tune readies a socket for a stream of small frames.
func tune(conn net.Conn, more *atomic.Bool) net.Conn {
	tcp, ok := conn.(*net.TCPConn)
	if !ok {
		return conn
	}
	_ = tcp.SetWriteBuffer(sendBuffer) // the stall limit still bounds it
	return quicken(tcp, more)
}

func (s *Server) newLink(conn net.Conn, more *atomic.Bool) *link {
	perSecond := s.config.Limits.InputRate
	l := &link{
		Conn:    conn,
		more:    more,
		address: addressOf(conn),
		input:   rate.NewLimiter(rate.Limit(perSecond), inputBurst*perSecond),
		closed:  make(chan struct{}),
	}
	_, l.host = conn.(hostConn)
	l.welcome, l.dismiss = context.WithCancelCause(s.open)
	l.close = sync.OnceValue(func() error {
		defer s.working.Done()
		close(l.closed)
		l.dismiss(nil)
		s.lobby.forget(l)
		return conn.Close()
	})
	context.AfterFunc(l.welcome, l.part)
	return l
}

// Close cuts the line at once.
func (l *link) Close() error { return l.close() }

// part cuts the line once the client has had time to take its goodbye.
func (l *link) part() {
	if l.channels.Load() > 0 {
		select {
		case <-l.closed:
		case <-time.After(partingTime):
		}
	}
	_ = l.Close()
}

// Read meters the wire, so one limit covers keys, requests and key exchanges alike.
func (l *link) Read(p []byte) (int, error) {
	n, err := l.Conn.Read(p)
	if !l.input.AllowN(time.Now(), n) {
		l.dismiss(errFlooded)
		<-l.closed // an error now would cut off the goodbye
		return 0, errFlooded
	}
	return n, err
}

// keepAlive asks the client for an answer every period, and cuts the line if one takes longer than that.
func (l *link) keepAlive(conn gossh.Conn, period time.Duration) {
	for {
		select {
		case <-l.closed:
			return
		case <-time.After(period):
		}
		dead := time.AfterFunc(period, func() { _ = l.Close() })
		_, _, _ = conn.SendRequest("keepalive@openssh.com", true, nil) // a refusal is an answer too
		dead.Stop()
	}
}
