package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"grokbox/cmd/grokbox/flags"
	"grokbox/minds/budget"
	"grokbox/world/store"
)

const (
	// daysPerRealDay follows from a town day of six minutes.
	daysPerRealDay = 240
	// defaultKeep is thirty real days, as far back as the month's cap looks.
	defaultKeep = 30 * daysPerRealDay
)

func pruneCommand() *cobra.Command {
	var keep int
	cmd := &cobra.Command{
		Use:   "prune",
		Short: "Delete the record of old days, keeping the minds and the chronicle",
		Long: `Delete the record of all but the latest town days, and give the space back.

The minds and the chronicle stay whole. The deleted days leave the log and can
no longer be replayed or reported on. The ledger drops single calls older than a
month, and keeps their sums and the audit. The town may be running.`,
		Example: "  grokbox prune --keep 1680    # one real week",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return prune(cmd, keep) },
	}
	cmd.Flags().IntVar(&keep, "keep", defaultKeep, "keep this many town `DAYS`, of which a real day has 240")
	return cmd
}

func prune(cmd *cobra.Command, keep int) error {
	dir, err := flags.EnterTown(cmd)
	if err != nil {
		return err
	}
	pruned, err := store.Prune(cmd.Context(), string(dir), keep)
	if pruned.Days > 0 {
		audit(dir, "prune", fmt.Sprintf("%d days", pruned.Days))
		fmt.Fprintf(cmd.OutOrStdout(), "Pruned %d days from the town in %s, freeing %s.\n", pruned.Days, dir, byteSize(pruned.Bytes))
	} else if err == nil {
		fmt.Fprintf(cmd.OutOrStdout(), "Nothing to prune in %s: it has no more than %d days on record.\n", dir, keep)
	}
	if err != nil {
		return err
	}
	err = withLedger(dir, func(ledger *budget.Governor) error {
		_, err := ledger.Prune(cmd.Context())
		return err
	})
	if err != nil {
		return err
	}
	return dir.View(cmd.Context(), func(view *store.View) error {
		about, err := view.About(cmd.Context())
		if err == nil {
			fmt.Fprintf(cmd.OutOrStdout(), "It holds %s.\n", describeRecord(about))
		}
		return err
	})
}
