package sshd

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/time/rate"

	"grokbox/world/share"
)

const (
	// partingTime is how long a dismissed client has to take its goodbye before the line is cut.
	partingTime = 3 * time.Second
	// lingerTime is how long one who was turned away has to read why. Closing on its unread greeting
	// would reset the connection and lose the message. It also slows those who come straight back.
	lingerTime = time.Second
	// inputBurst is how many seconds of input may come at once: enough for a handshake or a stray paste.
	inputBurst = 16
	// inputLump is how much input is charged for at a time. An operator is known before the first.
	inputLump = 8 << 10
	// sendBuffer holds a full screen. Left to itself the kernel would queue megabytes of stale
	// frames for a slow viewer, who should skip to the current picture.
	sendBuffer = 64 << 10
)

// link is one client's connection. Writes go straight to the socket.
type link struct {
	net.Conn
	host    bool
	address netip.Addr
	home    *household
	input   *rate.Limiter
	intake  intake
	unpaid  int          // bytes of input
	more    *atomic.Bool // set while more of a frame is about to be written

	welcome   context.Context // ends when the client must go; the cause says why
	dismiss   context.CancelCauseFunc
	paying    context.Context // welcome, with the share that input is charged to
	connected context.Context // ends when the line is cut
	close     func() error

	spoken   atomic.Bool // the client has sent something
	trusted  atomic.Bool // it is an operator's
	channels atomic.Int32
	probed   sync.Once
}

type linkKey struct{}

func linkOf(ctx context.Context) *link { return ctx.Value(linkKey{}).(*link) }

// tune readies a socket for a stream of small frames.
func tune(conn net.Conn, more *atomic.Bool) net.Conn {
	tcp, ok := conn.(*net.TCPConn)
	if !ok {
		return conn
	}
	_ = tcp.SetWriteBuffer(sendBuffer) // the stall limit still bounds it
	return quicken(tcp, more)
}

// newLink wraps conn, which is raw after tuning and any PROXY header.
func (s *Server) newLink(raw accepted, conn net.Conn, more *atomic.Bool) *link {
	perSecond := s.config.Limits.InputRate
	l := &link{
		Conn:    conn,
		host:    raw.host,
		more:    more,
		address: addressOf(conn),
		input:   rate.NewLimiter(rate.Limit(perSecond), inputBurst*perSecond),
		intake:  intake{held: make(chan struct{})},
	}
	home, leave := s.households.join(l.address)
	l.welcome, l.dismiss = context.WithCancelCause(s.open)
	l.home, l.paying = home, home.share.Console(l.welcome)
	l.trusted.Store(l.host)
	var cut context.CancelFunc
	l.connected, cut = context.WithCancel(context.Background())
	l.close = sync.OnceValue(func() error {
		defer s.working.Done()
		defer leave()
		defer cut()
		l.dismiss(nil)
		s.lobby.forget(l)
		return raw.Close()
	})
	context.AfterFunc(l.welcome, l.part)
	return l
}

// Close cuts the line at once.
func (l *link) Close() error { return l.close() }

// part cuts the line once the client has had time to take its goodbye.
func (l *link) part() {
	defer l.Close() //nolint:errcheck // there is nobody left to tell
	var grace time.Duration
	switch {
	case l.channels.Load() > 0:
		grace = partingTime
	case errors.Is(context.Cause(l.welcome), errBusy):
		grace = lingerTime
	}
	select {
	case <-l.connected.Done():
	case <-time.After(grace):
	}
}

// Read meters the wire, so one limit covers keys, requests and key exchanges alike.
func (l *link) Read(p []byte) (int, error) {
	n, err := l.Conn.Read(l.intake.room(p, l.connected.Done()))
	l.intake.count(n)
	if !l.input.AllowN(time.Now(), n) {
		l.dismiss(errFlooded)
		return 0, l.deafen()
	}
	if n == 0 || l.trusted.Load() {
		return n, err
	}
	if !l.spoken.Swap(true) && l.home.pace(l.welcome) != nil {
		return 0, l.deafen()
	}
	if l.unpaid += n; l.unpaid >= inputLump {
		_ = share.Pay(l.paying, time.Duration(l.unpaid)*inputByteCost) // a dismissed client is heard until the line is cut
		l.unpaid = 0
	}
	return n, err
}

// deafen fails a read when the line is cut. An error sooner would cut off the goodbye.
func (l *link) deafen() error {
	<-l.connected.Done()
	return net.ErrClosed
}

func (l *link) Write(p []byte) (int, error) {
	l.intake.notice(p)
	return l.Conn.Write(p)
}

// keepAlive asks the client for an answer every period, and cuts the line if one takes longer than that.
func (l *link) keepAlive(conn gossh.Conn, period time.Duration) {
	for {
		select {
		case <-l.connected.Done():
			return
		case <-time.After(period):
		}
		dead := time.AfterFunc(period, func() { _ = l.Close() })
		_, _, _ = conn.SendRequest("keepalive@openssh.com", true, nil) // a refusal is an answer too
		dead.Stop()
	}
}
