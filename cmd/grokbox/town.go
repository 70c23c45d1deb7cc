package main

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
	"grokbox/cmd/grokbox/desk"
	"grokbox/cmd/grokbox/folder"
	"grokbox/cmd/grokbox/metrics"
	"grokbox/cmd/grokbox/webhook"
	"grokbox/minds"
	"grokbox/minds/budget"
	"grokbox/minds/cache"
	"grokbox/minds/provider"
	"grokbox/sshd"
	"grokbox/sshd/control"
	"grokbox/tui"
	"grokbox/world"
	"grokbox/world/daemon"
	"grokbox/world/feed"
	"grokbox/world/store"
)

// town is a live town with all its parts wired together. Set the first three fields, then open and run it.
type town struct {
	cfg *config.Config
	dir folder.Folder
	log *slog.Logger

	door     *door
	store    *store.Store
	alerts   *webhook.Notifier
	metrics  *metrics.Metrics
	governor *budget.Governor
	minds    *minds.Minds
	daemon   *daemon.Daemon
	feed     *feed.Origin // nil without NATS
	desk     *desk.Desk
	socket   net.Listener

	fault   atomic.Pointer[error] // why the town cannot be recorded
	closers []io.Closer
}

// open readies every part. What can be refused for a setting is refused before the folder is touched.
func (t *town) open(ctx context.Context) (err error) {
	defer func() {
		if err != nil {
			err = errors.Join(err, t.close())
		}
	}()
	clients, err := t.cfg.Clients()
	if err != nil {
		return err
	}
	hook, err := t.cfg.Webhook()
	if err != nil {
		return err
	}
	if err := t.claim(ctx); err != nil {
		return err
	}
	t.alerts = webhook.New(hook, t.name(), t.log)
	if err := t.openDoor(); err != nil {
		return err
	}
	if err := t.openFeed(); err != nil {
		return err
	}
	if err := t.openMinds(clients); err != nil {
		return err
	}
	if err := t.openDaemon(ctx); err != nil {
		return err
	}
	t.desk = &desk.Desk{
		Folder: string(t.dir), Governor: t.governor, Minds: t.minds, Providers: clients,
		Daemon: t.daemon, Server: t.door.server, Fault: t.diskFault, Log: t.log,
	}
	_ = t.dir.NoteAddresses(t.door.addresses()) // a full disk must not keep the town from opening
	t.socket, err = control.Listen(t.dir.Socket())
	return err
}

// claim takes the ports and the folder.
func (t *town) claim(ctx context.Context) (err error) {
	if _, err := t.dir.HasTown(); err != nil {
		return err
	}
	if t.door, err = bindDoor(t.cfg); err != nil {
		if running(t.dir) { // then it most likely holds the port, and is the thing to speak of
			return fmt.Errorf("%w in %s: watch it with `grokbox`, or choose another folder with --data", store.ErrLocked, t.dir)
		}
		return err
	}
	t.closers = append(t.closers, t.door)
	if err := t.dir.Enter(); err != nil {
		return err
	}
	syscall.Umask(0o077) // whatever any part of the town writes is private
	if t.store, err = store.Open(ctx, string(t.dir), rand.Uint64()); err != nil {
		return err
	}
	t.closers = append(t.closers, t.store)
	return nil
}

func running(dir folder.Folder) bool {
	client, err := control.Dial(dir.Socket())
	if err == nil {
		_ = client.Close()
	}
	return err == nil
}

func (t *town) name() string {
	if t.cfg.PublicName != "" {
		return "Grokbox at " + t.cfg.PublicName
	}
	return "Grokbox"
}

func (t *town) openDoor() error {
	err := t.door.open(t.store, t.dir.Path(folder.HostKeyFile), sshd.Config{
		Operators: t.dir.Operators(),
		Controls:  func(operator string) tui.Controls { return t.desk.For(operator) },
		Bans:      t.dir.Path(folder.BansFile),
	}, t.log)
	if err != nil {
		return err
	}
	t.metrics = metrics.New(version(), t.door.stage.Snapshot, t.health)
	return nil
}

func (t *town) openFeed() (err error) {
	if t.cfg.NATS.URL == "" {
		return nil
	}
	if t.feed, err = feed.NewOrigin(natsLink(t.cfg, t.log), t.store); err == nil {
		t.closers = append(t.closers, t.feed)
	}
	return err
}

// viewers counts the whole audience.
func (t *town) viewers() int {
	if t.feed != nil {
		return t.door.server.Count() + t.feed.Viewers()
	}
	return t.door.server.Count()
}

func (t *town) publish(snapshot *world.Snapshot) {
	if t.feed != nil {
		t.feed.Publish(snapshot)
	}
	t.door.stage.Show(snapshot)
}

func (t *town) openMinds(clients []*provider.Client) (err error) {
	rules := t.cfg.Budget()
	rules.Viewers = t.viewers
	rules.Notify = t.alerts.Tell
	if t.governor, err = budget.Open(string(t.dir), rules); err != nil {
		return err
	}
	t.closers = append(t.closers, t.governor)
	t.metrics.Ledger(t.governor)

	replies, err := cache.Open(t.dir.Cache(), cache.DefaultSize)
	if err != nil {
		return err
	}
	t.closers = append(t.closers, replies)
	t.minds, err = minds.New(minds.Config{
		Providers: clients, Routes: t.cfg.Routes, Governor: t.governor, Cache: replies, Log: t.log, Observe: t.metrics.Thoughts(),
	})
	return err
}

func (t *town) openDaemon(ctx context.Context) (err error) {
	t.daemon, err = daemon.New(ctx, daemon.Config{
		Store:    t.store,
		Minds:    t.minds,
		Settings: t.cfg.Rules(),
		Publish:  t.publish,
		Viewers:  t.viewers,
		Fault:    t.noteFault,
		Spent:    func() float64 { return t.governor.Spent().USD() },
		Logger:   t.log,
	})
	return err
}

// run keeps the town going until ctx ends or a part of it fails, and then closes it.
func (t *town) run(ctx context.Context) error {
	t.announce()
	group, ctx := errgroup.WithContext(ctx)
	// The town stops after the last viewer has left, so that no command finds it half gone.
	living, stop := context.WithCancel(context.WithoutCancel(ctx))
	group.Go(func() error { return t.daemon.Run(living) })
	group.Go(func() error { t.alerts.Run(living); return nil })
	group.Go(func() error { return t.door.server.ServeHost(t.socket) })
	group.Go(func() error {
		defer stop()
		return t.door.serve(ctx, t.metrics)
	})
	err := errors.Join(group.Wait(), t.close())
	t.log.Info("the town has stopped", "day", t.door.stage.Snapshot().Tick.Day())
	return err
}

func (t *town) close() (err error) {
	for _, part := range slices.Backward(t.closers) {
		err = errors.Join(err, part.Close())
	}
	return err
}
