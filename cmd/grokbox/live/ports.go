package live

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"net"
	"net/http"
	"os"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"grokbox/cmd/grokbox/config"
	"grokbox/sshd"
	"grokbox/sshd/keys"
	"grokbox/tui"
	"grokbox/world/host/folder"
)

const (
	// goodbyeTime is ample for thousands of goodbyes, and well inside what systemd and Docker allow a stop.
	goodbyeTime = 8 * time.Second
	// scrapeTime frees the connection of a scraper that has stalled.
	scrapeTime = 30 * time.Second
)

// ports are all that a process shows to the outside: SSH for viewers and HTTP for metrics. They need
// no town, only snapshots on its studio.
type ports struct {
	cfg     *config.Config
	public  net.Listener
	metrics net.Listener // nil if there are none
	studio  *tui.Studio
	server  *sshd.Server
}

// bindPorts takes the ports, which may need a privilege that is given up before they open.
func bindPorts(cfg *config.Config) (p *ports, err error) {
	p = &ports{cfg: cfg}
	if p.public, err = Listen(cfg.Listen, "--listen"); err != nil {
		return nil, err
	}
	if cfg.Metrics != "" {
		if p.metrics, err = Listen(cfg.Metrics, "--metrics"); err != nil {
			return nil, errors.Join(err, p.public.Close())
		}
	}
	return p, nil
}

// Listen takes a port, or says what to do about it with the flag that names it.
func Listen(address, flag string) (net.Listener, error) {
	l, err := net.Listen("tcp", address)
	if err == nil {
		return l, nil
	}
	advice := "name an address of this machine with " + flag
	switch _, port, _ := net.SplitHostPort(address); {
	case errors.Is(err, syscall.EADDRINUSE) && port == "22":
		advice = "move this host's own sshd to another port first, as the operating guide shows"
	case errors.Is(err, syscall.EADDRINUSE):
		advice = "stop what is using it, or choose another port with " + flag
	case errors.Is(err, os.ErrPermission):
		advice = "use the systemd service, which may, or choose a port above 1023 with " + flag
	}
	return nil, fmt.Errorf("cannot listen on %s (%w): %s", address, errors.Unwrap(err), advice)
}

// open sets the studio and the server up. Operators says who may operate, and is zero on a relay.
func (p *ports) open(s Setup, past tui.Options, operators sshd.Config) (err error) {
	past.Invite = p.invite()
	p.studio = tui.NewStudio(past)
	c := operators
	c.Studio, c.Log, c.Bans = p.studio, s.Log, s.Folder.Path(folder.BansFile)
	c.Limits, c.Proxies = fitted(p.cfg.Limits, s.Log), p.cfg.TrustedProxies
	if c.HostKey, err = keys.Host(s.Folder.Path(folder.HostKeyFile)); err != nil {
		return err
	}
	p.server, err = sshd.New(c)
	return err
}

// fitted lowers the limits to the descriptors that there are. Go has already taken all that it may.
func fitted(limits sshd.Limits, log *slog.Logger) sshd.Limits {
	var files syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_NOFILE, &files) != nil {
		return limits
	}
	fit := limits.Within(int(min(files.Cur, math.MaxInt32)))
	if fit != limits {
		log.Info("the limits are lowered to fit `ulimit -Hn`", "files", files.Cur, "viewers", fit.Viewers, "handshakes", fit.Handshakes)
	}
	return fit
}

// invite returns the command with which others can watch.
func (p *ports) invite() string {
	bound := p.public.Addr().(*net.TCPAddr)
	host, port := p.cfg.PublicName, strconv.Itoa(bound.Port)
	switch named, namedPort, err := net.SplitHostPort(host); {
	case err == nil:
		host, port = named, namedPort
	case host != "":
	case bound.IP.IsUnspecified() || bound.IP.Equal(net.IPv4(127, 0, 0, 1)):
		host = "localhost" // the machine's own name is not the audience's business
	default:
		host = bound.IP.String()
	}
	if port == "22" {
		return "ssh " + host
	}
	return fmt.Sprintf("ssh -p %s %s", port, host)
}

// serve lets viewers in until ctx ends or a listener fails, and then says goodbye to them.
func (p *ports) serve(ctx context.Context, metrics http.Handler) error {
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return p.server.Serve(p.public) })
	if p.metrics != nil {
		group.Go(func() error { return serveHTTP(ctx, p.metrics, metrics) })
	}
	<-ctx.Done()
	parting, cancel := context.WithTimeout(context.WithoutCancel(ctx), goodbyeTime)
	defer cancel()
	_ = p.server.Shutdown(parting) // whoever is left is cut off when the process ends
	return group.Wait()
}

func serveHTTP(ctx context.Context, l net.Listener, handler http.Handler) error {
	server := &http.Server{Handler: handler, ReadTimeout: scrapeTime, WriteTimeout: scrapeTime}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(l); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// addresses returns what the ports are bound to, SSH first.
func (p *ports) addresses() []string {
	if p.metrics == nil {
		return []string{p.public.Addr().String()}
	}
	return []string{p.public.Addr().String(), p.metrics.Addr().String()}
}

// Close gives the ports back, if serve has not.
func (p *ports) Close() error {
	_ = p.public.Close()
	if p.metrics != nil {
		_ = p.metrics.Close()
	}
	return nil
}
