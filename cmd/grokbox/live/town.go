// Package live wires the parts of a running town, or of a relay, together.
package live

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"net"
	"slices"
	"sync/atomic"
	"syscall"

	"golang.org/x/sync/errgroup"

	"grokbox/cmd/grokbox/config"
	"grokbox/minds"
	"grokbox/minds/budget"
	"grokbox/minds/cache"
	"grokbox/minds/provider"
	"grokbox/sshd"
	"grokbox/sshd/control"
	"grokbox/tui"
	"grokbox/world"
	"grokbox/world/converse"
	"grokbox/world/daemon"
	"grokbox/world/feed"
	"grokbox/world/host/controls"
	"grokbox/world/host/folder"
	"grokbox/world/host/metrics"
	"grokbox/world/host/webhook"
	"grokbox/world/operator"
	"grokbox/world/pack"
	"grokbox/world/store"
)

// seedRange keeps a seed exact in any reader of JSON.
const seedRange = 1 << 53

// Setup is what a town or a relay starts from.
type Setup struct {
	Config  *config.Config
	Folder  folder.Folder
	Log     *slog.Logger
	Version string
}

// Town is a live town with all its parts wired together.
type Town struct {
	Setup

	ports    *ports
	pack     *pack.Pack
	store    *store.Store
	alerts   *webhook.Notifier
	metrics  *metrics.Metrics
	governor *budget.Governor
	minds    *minds.Minds
	daemon   *daemon.Daemon
	feed     *feed.Origin // nil without NATS
	controls *controls.Town
	socket   net.Listener

	fault    atomic.Pointer[error] // why the town cannot be recorded
	unlisted error                 // why a kill that names no town would not find this one
	closers  []io.Closer
}

// Open readies a town for [Town.Run]. A wrong setting is refused before the folder is touched.
// It takes no context: a stop that comes during the start waits for it, and is then as clean as any other.
func Open(s Setup, p *pack.Pack) (*Town, error) {
	t := &Town{Setup: s, pack: p}
	if err := t.open(context.Background()); err != nil {
		return nil, errors.Join(err, t.close())
	}
	return t, nil
}

func (t *Town) open(ctx context.Context) error {
	clients, err := t.Config.Clients()
	if err != nil {
		return err
	}
	hook, err := t.Config.Webhook()
	if err != nil {
		return err
	}
	if listing, err := t.Folder.Enlist(); err == nil { // before root is given up, since it is root who would kill it
		t.closers = append(t.closers, listing)
	} else if !slices.Contains(folder.Default(folder.Service).Towns(), t.Folder) {
		t.unlisted = err
	}
	if err := t.claim(ctx); err != nil {
		return err
	}
	t.alerts = webhook.New(hook, t.name(), t.Log)
	if err := t.openPorts(); err != nil {
		return err
	}
	if err := t.openFeed(); err != nil {
		return err
	}
	if err := t.openMinds(ctx, clients); err != nil {
		return err
	}
	if err := t.openDaemon(ctx); err != nil {
		return err
	}
	t.controls = &controls.Town{
		Folder: string(t.Folder), Governor: t.governor, Minds: t.minds,
		Daemon: t.daemon, Server: t.ports.server, Fault: t.diskFault, Log: t.Log,
		Talk: &converse.Town{Folder: string(t.Folder), Think: t.minds.Converse},
	}
	_ = t.Folder.NoteAddresses(t.ports.addresses()) // a full disk must not keep the town from opening
	t.socket, err = control.Listen(t.Folder.Socket())
	return err
}

// claim takes the ports and the folder.
func (t *Town) claim(ctx context.Context) (err error) {
	if _, err := t.Folder.HasTown(); err != nil {
		return err
	}
	if t.ports, err = bindPorts(t.Config); err != nil {
		if t.Folder.Running() { // then it most likely holds the port, and is the thing to speak of
			return fmt.Errorf("%w in %s: watch it with `grokbox`, or choose another folder with --data", store.ErrLocked, t.Folder)
		}
		return err
	}
	t.closers = append(t.closers, t.ports)
	if err := t.Folder.Enter(); err != nil {
		return err
	}
	syscall.Umask(0o077) // whatever any part of the town writes is private
	if err := t.Folder.Claim(); err != nil {
		return err
	}
	if t.store, err = store.Open(ctx, string(t.Folder), rand.Uint64N(seedRange)); err != nil {
		return err
	}
	t.closers = append(t.closers, t.store)
	return folder.Default(folder.Service).ShareHostKey(t.Folder)
}

func (t *Town) name() string {
	if t.Config.PublicName != "" {
		return t.pack.Name + " at " + t.Config.PublicName
	}
	return t.pack.Name
}

func (t *Town) openPorts() error {
	past := tui.Options{History: tui.Rationed(t.store), Directory: tui.RationedDirectory(t.store), Recordings: tui.RationedRecordings(t.store)}
	err := t.ports.open(t.Setup, past, sshd.Config{
		Operators: t.Folder.Operators(),
		Controls:  func(operator string) operator.Controls { return t.controls.For(operator) },
	})
	if err != nil {
		return err
	}
	t.metrics = metrics.New(t.Version, t.ports.studio.Snapshot, t.health)
	return nil
}

func (t *Town) openFeed() (err error) {
	if t.Config.NATS.URL == "" {
		return nil
	}
	if t.feed, err = feed.NewOrigin(t.Config.Link(t.Log), t.store, t.ports.server.Bans); err == nil {
		t.closers = append(t.closers, t.feed)
	}
	return err
}

// viewers counts the whole audience.
func (t *Town) viewers() int {
	if t.feed != nil {
		return t.ports.server.Count() + t.feed.Viewers()
	}
	return t.ports.server.Count()
}

// watched reports whether anyone, here or on a relay, is past the title screen.
func (t *Town) watched() bool {
	return t.ports.server.Entered() > 0 || t.feed != nil && t.feed.Entered() > 0
}

func (t *Town) publish(snapshot *world.Snapshot) {
	if t.feed != nil {
		t.feed.Publish(snapshot)
	}
	t.ports.studio.Show(snapshot)
}

func (t *Town) openMinds(ctx context.Context, clients []*provider.Client) error {
	about, err := t.store.About(ctx)
	if err != nil {
		return err
	}
	rules := t.Config.Budget()
	rules.Served = about.Live() // the daemon, which makes a town live, opens after the ledger
	rules.Watched, rules.IdleUnwatched, rules.Appetite = t.watched, t.Config.WatchedOnly(t.pack), t.Config.Appetite(t.pack)
	rules.Notify = t.alerts.Tell
	if t.governor, err = budget.Open(string(t.Folder), rules); err != nil {
		return err
	}
	t.closers = append(t.closers, t.governor)
	t.metrics.Ledger(t.governor)

	replies, err := cache.Open(t.Folder.Cache(), cache.DefaultSize)
	if err != nil {
		return err
	}
	t.closers = append(t.closers, replies)
	t.minds, err = minds.New(minds.Config{
		Pack: t.pack, Directory: t.store,
		Providers: clients, Routes: t.Config.Routes, Overrule: t.Config.AskedOffline,
		Governor: t.governor, Cache: replies, Log: t.Log, Observe: t.metrics.Thoughts(),
	})
	if err == nil {
		t.closers = append(t.closers, t.minds)
	}
	return err
}

func (t *Town) openDaemon(ctx context.Context) (err error) {
	t.daemon, err = daemon.New(ctx, daemon.Config{
		Store:    t.store,
		Pack:     t.pack,
		Minds:    t.minds,
		Modelled: t.minds.Modelled,
		Tempo:    t.minds.Tempo,
		Settings: t.Config.Rules(),
		Publish:  t.publish,
		Viewers:  t.viewers,
		Watched:  t.watched,
		Fault:    t.noteFault,
		Spent:    func() float64 { return t.governor.Spent().USD() },
		Logger:   t.Log,
	})
	return err
}

// Run keeps the town going until ctx ends or a part of it fails, and then closes it.
func (t *Town) Run(ctx context.Context) error {
	t.announce()
	group, ctx := errgroup.WithContext(ctx)
	// The town stops after the last viewer has left, so that no command finds it half gone.
	living, stop := context.WithCancel(context.WithoutCancel(ctx))
	group.Go(func() error { return t.daemon.Run(living) })
	group.Go(func() error { t.alerts.Run(living); return nil })
	if t.pack.Open {
		group.Go(func() error {
			t.controls.Talk.Run(ctx, func(err error) { t.Log.Warn("nobody can reach out just now", "error", err) })
			return nil
		})
	}
	group.Go(func() error { return t.ports.server.ServeHost(t.socket) })
	group.Go(func() error {
		defer stop()
		return t.ports.serve(ctx, t.metrics)
	})
	err := errors.Join(group.Wait(), t.close())
	t.Log.Info("the town has stopped", "day", t.ports.studio.Snapshot().Tick.Day())
	return err
}

func (t *Town) close() (err error) {
	for _, part := range slices.Backward(t.closers) {
		err = errors.Join(err, part.Close())
	}
	return err
}

// Invite returns the command with which others can watch.
func (t *Town) Invite() string { return t.ports.invite() }
