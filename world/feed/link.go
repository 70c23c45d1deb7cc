package feed

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
)

// Link says how to reach NATS.
type Link struct {
	URL           string // one or more, with commas between; a user and password may be part of it
	Subject       string // the prefix of every subject
	Credentials   string // a .creds file
	CA, Cert, Key string // PEM files for TLS
	Logger        *slog.Logger
}

const (
	// redialEvery leaves a relay time to be current again within a second of NATS returning.
	redialEvery = 250 * time.Millisecond
	// pingEvery finds a link that has died silently within three times this.
	pingEvery = 3 * time.Second
	// stalledAfter gives up on a server that has stopped reading.
	stalledAfter = 2 * time.Second
)

// connect returns a connection that keeps trying for ever, so a town and its relays can start and
// restart in any order. It fails only on settings that can never work.
func (l Link) connect(name string, trouble *complaints, overrides ...nats.Option) (*nats.Conn, error) {
	up := func(conn *nats.Conn) {
		trouble.clear()
		trouble.log.Info("connected to NATS", "server", conn.ConnectedAddr())
	}
	down := func(_ *nats.Conn, err error) { trouble.report("no link to NATS; trying again", err) }
	options := []nats.Option{
		nats.Name(name), nats.CustomInboxPrefix(subjects(l.Subject).replies()),
		nats.RetryOnFailedConnect(true), nats.MaxReconnects(-1), nats.IgnoreAuthErrorAbort(),
		nats.ReconnectWait(redialEvery), nats.ReconnectJitter(redialEvery/2, redialEvery/2),
		nats.ReconnectBufSize(-1), // a stale tick is worth nothing
		nats.PingInterval(pingEvery), nats.FlusherTimeout(stalledAfter), nats.ReconnectOnFlusherError(),
		nats.NoCallbacksAfterClientClose(),
		nats.ConnectHandler(up), nats.ReconnectHandler(up), nats.DisconnectErrHandler(down), nats.ReconnectErrHandler(down),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { trouble.report("NATS reports a fault", err) }),
	}
	if l.Credentials != "" {
		options = append(options, nats.UserCredentials(l.Credentials))
	}
	if l.CA != "" {
		options = append(options, nats.RootCAs(l.CA))
	}
	if l.Cert != "" || l.Key != "" {
		options = append(options, nats.ClientCert(l.Cert, l.Key))
	}
	conn, err := nats.Connect(l.URL, append(options, overrides...)...)
	if _, malformed := errors.AsType[*url.Error](err); malformed {
		// The parser's own message would repeat the address, password and all.
		return nil, errors.New("the NATS address is not a URL: write it as nats://host:4222 or tls://host:4222")
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use the NATS settings: %w", err)
	}
	return conn, nil
}

// Check connects once, and returns the server's address. Its URL may hold a token.
func (l Link) Check() (server string, err error) {
	conn, err := l.connect("grokbox check", newComplaints(slog.New(slog.DiscardHandler)), nats.RetryOnFailedConnect(false))
	if errors.Is(err, nats.ErrNoServers) {
		return "", errors.New("no NATS server answers: start it, or correct nats.url")
	} else if err != nil {
		return "", err
	}
	defer conn.Close()
	return conn.ConnectedAddr(), nil
}

// complaints logs each trouble once, however often it recurs, until things are right again.
type complaints struct {
	log *slog.Logger

	mu   sync.Mutex
	made map[string]bool
}

const complaintsKept = 32

func newComplaints(log *slog.Logger) *complaints {
	return &complaints{log: cmp.Or(log, slog.Default()), made: map[string]bool{}}
}

func (c *complaints) report(what string, err error) {
	if err == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if complaint := what + err.Error(); !c.made[complaint] && len(c.made) < complaintsKept {
		c.made[complaint] = true
		c.log.Warn(what, "error", err)
	}
}

func (c *complaints) clear() {
	c.mu.Lock()
	defer c.mu.Unlock()
	clear(c.made)
}
