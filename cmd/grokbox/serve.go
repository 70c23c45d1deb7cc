package main

import (
	"context"
	"io"
	"log/slog"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"grokbox/cmd/grokbox/config"
)

func serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the town without a screen",
		Long: `Run the town, or found one, and let viewers in over SSH until interrupted.

Only this machine can connect unless --listen says otherwise, and nothing is
spent unless a provider is named as a mind. Logs go to standard error.`,
		Example: `  grokbox serve
  XAI_API_KEY=... grokbox serve --mind grok --listen :2222`,
		Args: cobra.NoArgs,
		RunE: serve,
	}
	addSettings(cmd, listenFlag, mindFlag, metricsFlag, natsFlag, publicNameFlag, logFormatFlag)
	return cmd
}

func serve(cmd *cobra.Command, _ []string) error {
	signal.Ignore(syscall.SIGPIPE) // the town outlives whoever reads its log
	cfg, err := loadConfig(cmd)
	if err != nil {
		return err
	}
	dir, err := findFolder(cmd)
	if err != nil {
		return err
	}
	t := &town{cfg: cfg, dir: dir, log: newLogger(cfg, cmd.ErrOrStderr())}
	// A stop that comes during the start waits for it, and is then as clean as any other.
	if err := t.open(context.WithoutCancel(cmd.Context())); err != nil {
		return err
	}
	return t.run(cmd.Context())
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
