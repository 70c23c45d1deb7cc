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

// door is all that a process shows to the outside: SSH for viewers and HTTP for metrics. It needs
// no town, only snapshots on its stage.
type door struct {
	cfg     *config.Config
	public  net.Listener
	metrics net.Listener // nil if there are none
	stage   *tui.Stage
	server  *sshd.Server
}

// bindDoor takes the ports, which may need a privilege that is given up before the door opens.
func bindDoor(cfg *config.Config) (d *door, err error) {
	d = &door{cfg: cfg}
	if d.public, err = Listen(cfg.Listen, "--listen"); err != nil {
		return nil, err
	}
	if cfg.Metrics != "" {
		if d.metrics, err = Listen(cfg.Metrics, "--metrics"); err != nil {
			return nil, errors.Join(err, d.public.Close())
		}
	}
	return d, nil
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

// open sets the stage and the server up. Operators says who may operate, and is zero on a relay.
func (d *door) open(s Setup, past tui.Options, operators sshd.Config) (err error) {
	past.Invite = d.invite()
	d.stage = tui.NewStage(past)
	c := operators
	c.Stage, c.Log, c.Bans = d.stage, s.Log, s.Folder.Path(folder.BansFile)
	c.Limits, c.Proxies = fitted(d.cfg.Limits, s.Log), d.cfg.TrustedProxies
	if c.HostKey, err = keys.Host(s.Folder.Path(folder.HostKeyFile)); err != nil {
		return err
	}
	d.server, err = sshd.New(c)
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
func (d *door) invite() string {
	bound := d.public.Addr().(*net.TCPAddr)
	host, port := d.cfg.PublicName, strconv.Itoa(bound.Port)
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
func (d *door) serve(ctx context.Context, metrics http.Handler) error {
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return d.server.Serve(d.public) })
	if d.metrics != nil {
		group.Go(func() error { return serveHTTP(ctx, d.metrics, metrics) })
	}
	<-ctx.Done()
	parting, cancel := context.WithTimeout(context.WithoutCancel(ctx), goodbyeTime)
	defer cancel()
	_ = d.server.Shutdown(parting) // whoever is left is cut off when the process ends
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

// addresses returns what the door is bound to, SSH first.
func (d *door) addresses() []string {
	if d.metrics == nil {
		return []string{d.public.Addr().String()}
	}
	return []string{d.public.Addr().String(), d.metrics.Addr().String()}
}

// Close gives the ports back, if serve has not.
func (d *door) Close() error {
	_ = d.public.Close()
	if d.metrics != nil {
		_ = d.metrics.Close()
	}
	return nil
}
