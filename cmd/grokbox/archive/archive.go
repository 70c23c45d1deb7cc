// Package archive packs a town into one file and brings it back. The file is a plain .tar.gz of
// town.db, ledger.db, the host key, the operators and the bans.
package archive

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"time"

	"grokbox/cmd/grokbox/folder"
	"grokbox/minds/budget"
	"grokbox/world/store"
)

const (
	stagePrefix = ".stage-"
	// abandoned is far longer than any backup takes, and shorter than the gap between nightly ones.
	abandoned = 12 * time.Hour
)

// Write packs the town in from, which may be running. It needs room there for a copy of the town.
func Write(ctx context.Context, from folder.Folder, to io.Writer) error {
	return withStage(from, func(stage folder.Folder) error {
		if err := gather(ctx, from, stage); err != nil {
			return err
		}
		zipped, _ := gzip.NewWriterLevel(to, gzip.BestSpeed) // a town is compressed already; this is for the checksum
		packed := tar.NewWriter(zipped)
		return errors.Join(packed.AddFS(os.DirFS(string(stage))), packed.Close(), zipped.Close(), ctx.Err())
	})
}

// withStage lends work a private folder on the same disk as the town.
func withStage(town folder.Folder, work func(stage folder.Folder) error) error {
	sweep(town)
	stage, err := os.MkdirTemp(string(town), stagePrefix)
	if err != nil {
		return err
	}
	return errors.Join(work(folder.Folder(stage)), os.RemoveAll(stage))
}

// sweep removes the stages of runs that were killed, each of which is as large as the town.
func sweep(town folder.Folder) {
	entries, _ := os.ReadDir(string(town)) // whatever is wrong with the folder comes out next
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && strings.HasPrefix(entry.Name(), stagePrefix) && time.Since(info.ModTime()) > abandoned {
			_ = os.RemoveAll(town.Path(entry.Name()))
		}
	}
}

func gather(ctx context.Context, from, stage folder.Folder) error {
	if err := from.View(ctx, func(town *store.View) error { return town.Backup(ctx, stage.Path(store.File)) }); err != nil {
		return err
	}
	for _, name := range []string{folder.HostKeyFile, folder.OperatorsFile, folder.BansFile} {
		content, err := os.ReadFile(from.Path(name))
		if err == nil {
			err = os.WriteFile(stage.Path(name), content, 0o600)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	// The ledger comes after the town, so that it knows the cost of every line in it.
	switch err := budget.Backup(ctx, string(from), stage.Path(budget.FileName)); {
	case errors.Is(err, budget.ErrNoLedger): // a lab run's town has none
		return nil
	case err != nil:
		return err
	}
	killed, err := budget.Killed(string(from))
	if killed {
		return budget.MarkKilled(string(stage))
	}
	return err
}
