// Package archive packs a town into one file and brings it back. The file is a plain .tar.gz of
// town.db, ledger.db, the host key, the operators, the bans and the kill switch.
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

	"grokbox/minds/budget"
	"grokbox/sshd/keys"
	"grokbox/world/files"
	"grokbox/world/host/folder"
	"grokbox/world/store"
)

// Write packs the town in from, which may be running. It needs room there for a copy of the town.
// It writes nothing that [Restore] would refuse.
func Write(ctx context.Context, from folder.Folder, to io.Writer) error {
	return files.WithDrafts(string(from), func(drafts string) error {
		stage := folder.Folder(drafts)
		if err := gather(ctx, from, stage); err != nil {
			return err
		}
		if err := vet(ctx, stage); err != nil { // the fault is in the original, so that is the file to name
			return errors.New(strings.ReplaceAll(err.Error(), drafts, string(from)))
		}
		zipped, _ := gzip.NewWriterLevel(to, gzip.BestSpeed) // a town is compressed already; this is for the checksum
		packed := tar.NewWriter(zipped)
		return errors.Join(packed.AddFS(os.DirFS(drafts)), packed.Close(), zipped.Close(), ctx.Err())
	})
}

func gather(ctx context.Context, from, stage folder.Folder) error {
	if err := from.View(ctx, func(town *store.View) error { return town.Backup(ctx, stage.Path(store.File)) }); err != nil {
		return err
	}
	// The ledger comes after the town, so that it knows the cost of every line in it. A lab run's town has none.
	if err := budget.Backup(ctx, string(from), stage.Path(budget.FileName)); err != nil && !errors.Is(err, budget.ErrNoLedger) {
		return err
	}
	for _, name := range []string{folder.HostKeyFile, folder.OperatorsFile, folder.BansFile, folder.KilledFile} {
		content, err := os.ReadFile(from.Path(name))
		if err == nil {
			err = os.WriteFile(stage.Path(name), content, 0o600)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// vet reads the whole of a backup's town, ledger and host key.
func vet(ctx context.Context, stage folder.Folder) error {
	town, err := store.OpenView(ctx, string(stage))
	if err != nil {
		return err
	}
	if err := errors.Join(town.Check(ctx), town.Close()); err != nil {
		return err
	}
	if err := budget.Check(ctx, string(stage)); err != nil && !errors.Is(err, budget.ErrNoLedger) {
		return err
	}
	if stage.Has(folder.HostKeyFile) {
		_, err = keys.Host(stage.Path(folder.HostKeyFile))
	}
	return err
}
