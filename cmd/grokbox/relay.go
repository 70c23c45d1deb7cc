package main

import (
	"github.com/spf13/cobra"

	"grokbox/cmd/grokbox/flags"
	"grokbox/cmd/grokbox/live"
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
	flags.Add(cmd, flags.NATS, flags.Listen, flags.Metrics, flags.PublicName, flags.LogFormat)
	return cmd
}

func relay(cmd *cobra.Command, _ []string) error {
	s, err := setUp(cmd, cmd.ErrOrStderr())
	if err != nil {
		return err
	}
	if s.Config.NATS.URL == "" {
		return flags.Wrong("nats", "a relay needs the address of the NATS server that the town publishes to")
	}
	return live.Relay(cmd.Context(), s)
}
