package sshd

import (
	"context"
	"io"
	"time"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"

	"grokbox/tui"
	"grokbox/world/share"
)

const (
	// A client describes its terminal in a dozen short requests. More are declined, not stored.
	maxSettings    = 64
	maxSettingSize = 1024
)

// visit is one session channel. As a context it ends with the channel, and its cause is the goodbye.
type visit struct {
	context.Context
	end     context.CancelCauseFunc
	link    *link
	role    role
	channel *channel
	resizes chan tui.Size // holds only the latest
}

// rationed returns the visit's context with a share of work in it, unless it is an operator's.
func (v *visit) rationed(lend func(context.Context) context.Context) context.Context {
	if v.role.operator != "" {
		return v
	}
	ctx := lend(v)
	_ = share.Pay(ctx, visitCost) // if the visit ends meanwhile, so does ctx
	return ctx
}

type visitKey struct{}

func visitOf(session ssh.Session) *visit { return session.Context().Value(visitKey{}).(*visit) }

// sessionContext is a connection's context that also knows one visit.
type sessionContext struct {
	ssh.Context
	visit *visit
}

func (c sessionContext) Value(key any) any {
	if key == (visitKey{}) {
		return c.visit
	}
	return c.Context.Value(key)
}

// vetted is an accepted channel, offered again with only the requests that passed.
type vetted struct {
	gossh.NewChannel
	channel  gossh.Channel
	requests <-chan *gossh.Request
}

func (v vetted) Accept() (gossh.Channel, <-chan *gossh.Request, error) {
	return v.channel, v.requests, nil
}

// openSession stands between a client and the library's sessions, which by themselves would store
// any number of variables, agree to forward an agent, and block on an unread resize.
func (s *Server) openSession(server *ssh.Server, conn *gossh.ServerConn, offer gossh.NewChannel, ctx ssh.Context) {
	l := linkOf(ctx)
	defer l.channels.Add(-1)
	if int(l.channels.Add(1)) > s.config.Limits.Channels {
		_ = offer.Reject(gossh.ResourceShortage, errChannels.Error())
		return
	}
	opened, requests, err := offer.Accept()
	if err != nil {
		return
	}
	v := &visit{link: l, role: s.roleOf(ctx), channel: &channel{Channel: opened, more: l.more}, resizes: make(chan tui.Size, 1)}
	v.Context, v.end = context.WithCancelCause(l.welcome)
	defer v.end(nil)
	if v.role.operator != "" {
		l.trusted.Store(true)
	}
	if !l.host { // a local socket never dies silently, and the host may leave a pager open all day
		l.probed.Do(func() { go l.keepAlive(conn, s.config.Limits.Keepalive) })
	}
	if v.role.operator == "" { // an operator's piped lines wait their turn
		go v.sweep(s.config.Limits.StallTime)
	}

	passed := make(chan *gossh.Request)
	go ssh.DefaultSessionHandler(server, conn, vetted{offer, v.channel, passed}, sessionContext{ctx, v})
	s.prepare(v, requests, passed)
	s.attend(v, requests)
}

// skim reads a stream to its end, so that what a client sends there cannot pile up.
func skim(stream io.Reader, see func([]byte)) {
	buffer := make([]byte, 256)
	for {
		n, err := stream.Read(buffer)
		if err != nil {
			return
		}
		see(buffer[:n])
	}
}

// sweep discards the input that nobody else reads and x/crypto would keep: whatever a client sends
// as standard error, or after it has said that its input is over.
func (v *visit) sweep(period time.Duration) {
	for {
		skim(v.channel.Stderr(), func([]byte) {})
		select {
		case <-v.Done():
			return
		case <-time.After(period):
		}
		skim(v.channel, func([]byte) {})
	}
}

// prepare passes on the requests that set up a session, as far as the one that starts it.
func (s *Server) prepare(v *visit, requests <-chan *gossh.Request, passed chan<- *gossh.Request) {
	defer close(passed)
	defer time.AfterFunc(s.config.Limits.HandshakeTime, func() { _ = v.link.Close() }).Stop()
	settings := 0
	for request := range requests {
		switch request.Type {
		case "shell", "exec", "subsystem":
			passed <- request
			return
		case "env", "pty-req":
			settings++
			barred := request.Type == "pty-req" && v.role.NoTerminal
			if !barred && settings <= maxSettings && len(request.Payload) <= maxSettingSize {
				passed <- request
				continue
			}
		case "window-change":
			v.resize(s.windowOf(request))
		}
		_ = request.Reply(false, nil)
	}
}

// attend looks after a running session until its channel closes: it paces resizes and drops a viewer who has stalled.
func (s *Server) attend(v *visit, requests <-chan *gossh.Request) {
	limits := s.config.Limits
	patrol := time.NewTicker(limits.StallTime)
	defer patrol.Stop()
	var (
		size    tui.Size
		resized time.Time
		due     <-chan time.Time // nil unless a size is waiting its turn
	)
	for {
		select {
		case request, open := <-requests:
			if !open {
				return
			}
			switch request.Type {
			case "window-change":
				size = s.windowOf(request)
				due = time.After(time.Second/time.Duration(limits.ResizeRate) - time.Since(resized))
			case "signal":
				v.end(nil)
			}
			_ = request.Reply(false, nil)
		case resized = <-due:
			v.resize(size)
		case <-patrol.C:
			if v.channel.stalled() && !v.link.host {
				s.config.Log.Debug("dropped a viewer who stopped reading", "address", v.link.address)
				_ = v.link.Close()
			}
		}
	}
}

func (v *visit) resize(size tui.Size) {
	select {
	case <-v.resizes:
	default:
	}
	v.resizes <- size
}

func (s *Server) windowOf(change *gossh.Request) tui.Size {
	var window struct{ Columns, Rows, PixelsWide, PixelsHigh uint32 }
	_ = gossh.Unmarshal(change.Payload, &window) // nonsense reads as no size
	return s.fit(int(window.Columns), int(window.Rows))
}

// fit turns the size that a client claims into one that is safe to allocate.
func (s *Server) fit(columns, rows int) tui.Size {
	return tui.Size{W: min(columns, s.config.Limits.WindowColumns), H: min(rows, s.config.Limits.WindowRows)}
}
