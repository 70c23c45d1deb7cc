package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"grokbox/cmd/grokbox/archive"
	"grokbox/cmd/grokbox/flags"
)

func restoreCommand() *cobra.Command {
	var force bool
	cmd := &cobra.Command{
		Use:   "restore PATH",
		Short: "Bring a town back from a backup, here or on another machine",
		Long: `Bring back the town and the host key from a file that backup wrote.

The town must be stopped. A folder's own ledger, operators and bans are kept, so
a restore never forgets spending, lifts a kill or lets a removed key back in.`,
		Example: "  grokbox restore town.tar.gz",
		Args:    cobra.ExactArgs(1),
		RunE:    func(cmd *cobra.Command, args []string) error { return restore(cmd, args[0], force) },
	}
	cmd.Flags().BoolVar(&force, "force", false, "replace the town that is in the folder")
	return cmd
}

func restore(cmd *cobra.Command, path string, force bool) error {
	saved, err := os.Open(path) // first, since the town's owner may not be able to
	if err != nil {
		return fmt.Errorf("%w: give a file that `grokbox backup` wrote", err)
	}
	defer saved.Close() //nolint:errcheck // only read
	dir, err := flags.EnterFolder(cmd)
	if err != nil {
		return err
	}
	switch occupied, err := dir.HasTown(); {
	case err != nil:
		return err
	case dir.Running():
		return fmt.Errorf("the town in %s is running: stop it first", dir)
	case occupied && !force:
		return fmt.Errorf("there is already a town in %s: replace it with --force, or choose another folder with --data", dir)
	}
	notes, err := archive.Restore(cmd.Context(), saved, dir)
	if errors.Is(err, archive.ErrNotBackup) {
		return fmt.Errorf("%s %w. Nothing was changed", path, err)
	} else if err != nil {
		return err
	}
	audit(dir, "restore", path)
	fmt.Fprintf(cmd.OutOrStdout(), "Restored the town in %s from %s.\n", dir, path)
	for _, note := range notes {
		fmt.Fprintln(cmd.OutOrStdout(), note)
	}
	return nil
}
