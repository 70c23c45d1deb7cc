// Package study holds the flags of the lab's commands.
package study

import (
	"github.com/spf13/cobra"

	"grokbox/cmd/grokbox/config"
	"grokbox/cmd/grokbox/flags"
	"grokbox/minds/money"
	"grokbox/world"
	"grokbox/world/host/experiment"
)

// Commands returns simulate, report, replay and interview.
func Commands(version string) []*cobra.Command {
	return []*cobra.Command{simulateCommand(version), reportCommand(), replayCommand(), interviewCommand()}
}

// tickAt returns the tick of a day at the time that a flag gives, or otherwise if it gives none.
func tickAt(cmd *cobra.Command, flag string, day int, otherwise world.Tick) (world.Tick, error) {
	if !cmd.Flag(flag).Changed {
		return otherwise, nil
	}
	into, err := world.TimeOfDay(cmd.Flag(flag).Value.String())
	if err != nil {
		return 0, flags.Wrong(flag, err.Error())
	}
	return world.DayStart(day) + into, nil
}

func addLabMindFlags(cmd *cobra.Command) {
	flags.Add(cmd, flags.Mind)
	cmd.Flags().String("max-usd", "", "stop before spending more than `USD` in all (default the lowest cap in force)")
}

// hiring follows all the routes in cfg, which must be only those that the command means.
func hiring(cmd *cobra.Command, cfg *config.Config) (h experiment.Hiring, err error) {
	h = experiment.Hiring{Routes: cfg.Routes, Specs: cfg.Providers, Client: cfg.Client, Budget: cfg.Budget(), Notes: cmd.ErrOrStderr()}
	if given := cmd.Flag("max-usd"); given.Changed {
		limit, err := money.ParseUSD(given.Value.String())
		if err != nil {
			return h, flags.Wrong("max-usd", err.Error())
		}
		h.Limit = &limit
	}
	h.Host, err = flags.HostFolder(cmd)
	return h, err
}
