package main

import (
	"io"
	"log/slog"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"grokbox/cmd/grokbox/config"
	"grokbox/cmd/grokbox/flags"
	"grokbox/cmd/grokbox/live"
)

func serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the town without a screen",
		Long: `Run the town, or found one, and let viewers in over SSH until interrupted.

Only this machine can connect unless --listen says otherwise, and nothing is
spent unless a provider is named as a mind. Logs go to standard error.`,
		Example: `  grokbox serve
  grokbox serve --town harbor
  XAI_API_KEY=... grokbox serve --mind grok --listen :2222`,
		Args: cobra.NoArgs,
		RunE: serve,
	}
	flags.AddPopulation(cmd)
	flags.Add(cmd, flags.Listen, flags.Mind, flags.Metrics, flags.NATS, flags.PublicName, flags.LogFormat)
	return cmd
}

func serve(cmd *cobra.Command, _ []string) error {
	s, err := setUp(cmd, cmd.ErrOrStderr())
	if err != nil {
		return err
	}
	town, err := openTown(cmd, s)
	if err != nil {
		return err
	}
	return town.Run(cmd.Context())
}

// openTown readies the town that a command line means.
func openTown(cmd *cobra.Command, s live.Setup) (*live.Town, error) {
	p, err := flags.Pack(cmd, s.Config, s.Folder)
	if err != nil {
		return nil, err
	}
	left := giveWay(cmd, s.Config)
	town, err := live.Open(s, p)
	if err != nil {
		return nil, err
	}
	for _, address := range left {
		if cmd.HasParent() {
			s.Log.Warn("a port is taken, so this town has another", "wanted", address)
		} else {
			cmd.PrintErrf("Something else is on %s, so this town takes another port.\n", address)
		}
	}
	return town, nil
}

// setUp reads the command line of a town or a relay.
func setUp(cmd *cobra.Command, log io.Writer) (live.Setup, error) {
	signal.Ignore(syscall.SIGPIPE) // viewers outlast whoever reads the log
	cfg, err := flags.Config(cmd)
	if err != nil {
		return live.Setup{}, err
	}
	dir, err := flags.Folder(cmd)
	return live.Setup{Config: cfg, Folder: dir, Log: newLogger(cfg, log), Version: version()}, err
}

func newLogger(cfg *config.Config, to io.Writer) *slog.Logger {
	var level slog.Level
	_ = level.UnmarshalText([]byte(cfg.LogLevel)) // the config takes only slog's names
	options := &slog.HandlerOptions{Level: level}
	if cfg.LogFormat == config.LogJSON {
		return slog.New(slog.NewJSONHandler(to, options))
	}
	return slog.New(slog.NewTextHandler(to, options))
}
