package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"grokbox/cmd/grokbox/flags"
	"grokbox/world/host/archive"
)

func restoreCommand() *cobra.Command {
	var force bool
	cmd := &cobra.Command{
		Use:   "restore PATH",
		Short: "Bring a town back from a backup, here or on another machine",
		Long: `Bring back the town and the host key from a file that backup wrote.

The town must be stopped. A folder's own ledger, operators, bans and strikes are
kept, so a restore never forgets spending, lifts a kill, lets a removed key back
in or shows struck words. It happens whole or not at all.`,
		Example: "  grokbox restore town.tar.gz",
		Args:    cobra.ExactArgs(1),
		RunE:    func(cmd *cobra.Command, args []string) error { return restore(cmd, args[0], force) },
	}
	cmd.Flags().BoolVar(&force, "force", false, "replace the town or host key that is in the folder")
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
	if dir.Running() {
		return fmt.Errorf("the town in %s is running: stop it first", dir)
	}
	notes, err := archive.Restore(cmd.Context(), saved, dir, force)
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
