package main

import (
	"io"

	"github.com/spf13/cobra"

	"grokbox/cmd/grokbox/config"
)

func configCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "config",
		Short:   "Print a config file that describes every setting",
		Example: "  mkdir -p ~/.config/grokbox && grokbox config > ~/.config/grokbox/config.toml",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := io.WriteString(cmd.OutOrStdout(), config.Example)
			return err
		},
	}
}
