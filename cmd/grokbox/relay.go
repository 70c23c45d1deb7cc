package main

import (
	"context"
	"log/slog"
	"os/signal"
	"sync"
	"syscall"

	"github.com/spf13/cobra"

	"grokbox/cmd/grokbox/config"
	"grokbox/cmd/grokbox/folder"
	"grokbox/cmd/grokbox/metrics"
	"grokbox/sshd"
	"grokbox/world/feed"
)

func relayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "relay",
		Short: "Show spectators a town that runs on another machine",
		Long: `Follow a town through NATS and let spectators watch it here, over SSH.

A relay has no town, no provider's key and no operators. Its data folder holds
only its host key: give several relays the same one, and one name can serve them all.`,
		Example: "  grokbox relay --nats tls://nats.example.com:4222 --listen :22",
		Args:    cobra.NoArgs,
		RunE:    relay,
	}
	addSettings(cmd, settingFlag{natsFlag.name, natsFlag.key, "follow the town through the NATS server at `URL`"},
		listenFlag, metricsFlag, publicNameFlag, logFormatFlag)
	return cmd
}

func relay(cmd *cobra.Command, _ []string) error {
	signal.Ignore(syscall.SIGPIPE) // viewers outlast whoever reads the log
	cfg, err := loadConfig(cmd)
	if err != nil {
		return err
	}
	if cfg.NATS.URL == "" {
		return config.Problem{Where: "--nats", Advice: "a relay needs the address of the NATS server that the town publishes to"}
	}
	dir, err := findFolder(cmd)
	if err != nil {
		return err
	}
	door, err := bindDoor(cfg)
	if err != nil {
		return err
	}
	defer door.Close() //nolint:errcheck // it never fails
	if err := dir.Enter(); err != nil {
		return err
	}
	hasTown, err := dir.Prepare()
	if err != nil {
		return err
	}
	log := newLogger(cfg, cmd.ErrOrStderr())
	follower, err := feed.NewRelay(natsLink(cfg, log))
	if err != nil {
		return err
	}
	if err := door.open(follower, dir.Path(folder.HostKeyFile), sshd.Config{Bans: dir.Path(folder.BansFile)}, log); err != nil {
		return err
	}
	if !hasTown { // a town's own addresses are not a relay's to overwrite
		_ = dir.NoteAddresses(door.addresses())
	}

	ctx, stop := context.WithCancel(cmd.Context())
	var following sync.WaitGroup
	defer following.Wait()
	defer stop()
	following.Go(func() { follower.Run(ctx, door.stage.Show, door.server.Count) })
	figures := metrics.New(version(), door.stage.Snapshot, door.health)
	figures.Gauge("relay_viewers", "How many are watching through this relay.", func() float64 { return float64(door.server.Count()) })
	log.Info("the relay is open", "watch", door.invite(), "listen", door.public.Addr().String(), "data", dir, "version", version())
	return door.serve(ctx, figures)
}

func natsLink(cfg *config.Config, log *slog.Logger) feed.Link {
	n := cfg.NATS
	return feed.Link{URL: n.URL, Subject: n.Subject, Credentials: n.Credentials, CA: n.CA, Cert: n.Cert, Key: n.Key, Logger: log}
}
