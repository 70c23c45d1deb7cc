package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"grokbox/cmd/grokbox/flags"
	"grokbox/world/files"
	"grokbox/world/host/archive"
	"grokbox/world/host/folder"
)

func backupCommand() *cobra.Command {
	var force bool
	cmd := &cobra.Command{
		Use:   "backup PATH",
		Short: "Save the town in one file, even while it runs",
		Long: `Save the town, its ledger, host key, operators and bans in one .tar.gz file.
The town may be running. If PATH is a folder, the file is named by the time.
All of it is checked first, so a damaged town never replaces a good backup.

The file holds the private host key. It holds no settings and no provider's key.`,
		Example: "  grokbox backup town.tar.gz\n  grokbox backup /var/backups/",
		Args:    cobra.ExactArgs(1),
		RunE:    func(cmd *cobra.Command, args []string) error { return backup(cmd, args[0], force) },
	}
	cmd.Flags().BoolVar(&force, "force", false, "replace the file at PATH")
	return cmd
}

func backup(cmd *cobra.Command, path string, force bool) error {
	dir, err := flags.Folder(cmd)
	if err != nil {
		return err
	}
	if err := dir.RequireTown(); err != nil {
		return err
	}
	if path, err = backupPath(path, dir, force); err != nil {
		return err
	}
	err = files.Replace(path, func(draft io.Writer) error {
		return dir.Visit(func() error { return archive.Write(cmd.Context(), dir, draft) })
	})
	if err != nil {
		return fmt.Errorf("no backup was made: %w", err)
	}
	saved, err := os.Stat(path)
	if err != nil {
		return err
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Backed up the town in %s to %s (%s). Keep it private: it holds the host key.\n", dir, path, byteSize(saved.Size()))
	return nil
}

func backupPath(path string, dir folder.Folder, force bool) (string, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() || strings.HasSuffix(path, "/") {
		path = filepath.Join(path, time.Now().UTC().Format("grokbox-20060102T150405Z.tar.gz"))
	}
	beside, err := os.Stat(filepath.Dir(path))
	if err != nil {
		return "", fmt.Errorf("cannot back up to %s (%w): name a file in a folder that exists", path, errors.Unwrap(err))
	}
	home, _ := os.Stat(string(dir))
	switch existing, err := os.Lstat(path); {
	case os.SameFile(beside, home) && folder.Reserved(filepath.Base(path)), err == nil && !existing.Mode().IsRegular():
		return "", fmt.Errorf("%s is not a file that a backup may replace: choose another name", path)
	case err == nil && !force:
		return "", fmt.Errorf("%s already exists: choose another name, or replace it with --force", path)
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return "", err
	}
	return path, nil
}
