package archive

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"grokbox/cmd/grokbox/folder"
	"grokbox/minds/budget"
	"grokbox/sshd/keys"
	"grokbox/world/store"
)

// maxFiles is several times what a backup holds.
const maxFiles = 32

// ErrNotBackup means that a file is not one that [Write] made, or not all of one.
var ErrNotBackup = errors.New("is not a whole Grokbox backup")

// Restore makes the backup's town and host key those of a folder, in place of any that are there,
// and returns notes on what else it did. A folder's own ledger, operators and bans are newer than
// a backup's, so they stay. If the backup is unsound or the town is running, nothing changes.
func Restore(ctx context.Context, backup io.Reader, into folder.Folder) (notes []string, err error) {
	if _, err := into.Prepare(); err != nil {
		return nil, err
	}
	err = withStage(into, func(stage folder.Folder) error {
		if err := unpack(backup, stage); err != nil {
			return err
		}
		if err := vet(ctx, stage); err != nil {
			return err
		}
		r := restoration{stage: stage, into: into}
		defer func() { notes = r.notes }()
		return r.run(ctx)
	})
	return notes, err
}

func unpack(backup io.Reader, stage folder.Folder) error {
	unzipped, err := gzip.NewReader(backup)
	if err != nil {
		return unsound(err)
	}
	packed := tar.NewReader(unzipped)
	for range maxFiles {
		header, err := packed.Next()
		if errors.Is(err, io.EOF) {
			_, err = io.Copy(io.Discard, unzipped) // the checksum comes last
			return unsound(err)
		} else if err != nil {
			return unsound(err)
		}
		if header.Typeflag != tar.TypeReg {
			continue
		}
		// Only the last part of a name is used, so a backup that was packed again inside a folder still works.
		file, err := os.OpenFile(stage.Path(filepath.Base(header.Name)), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if err != nil {
			return unsound(err)
		}
		_, err = io.Copy(file, packed)
		if err := errors.Join(unsound(err), file.Sync(), file.Close()); err != nil {
			return err
		}
	}
	return fmt.Errorf("%w: it holds too many files", ErrNotBackup)
}

// unsound blames the backup for a failure, unless it is the disk's.
func unsound(err error) error {
	if _, disk := errors.AsType[*fs.PathError](err); err == nil || disk && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return fmt.Errorf("%w: %w", ErrNotBackup, err)
}

// vet checks all but the town, which the store checks as it takes it.
func vet(ctx context.Context, stage folder.Folder) error {
	if !store.Exists(string(stage)) {
		return fmt.Errorf("%w: it holds no %s", ErrNotBackup, store.File)
	}
	if err := budget.Check(ctx, string(stage)); err != nil && !errors.Is(err, budget.ErrNoLedger) {
		return err
	}
	if stage.Has(folder.HostKeyFile) {
		_, err := keys.Host(stage.Path(folder.HostKeyFile))
		return err
	}
	return nil
}

// restoration moves a vetted backup into place.
type restoration struct {
	stage, into folder.Folder
	notes       []string
}

func (r *restoration) run(ctx context.Context) error {
	plan, err := r.planLedger(ctx)
	if err != nil {
		return err
	}
	if err := store.Restore(ctx, r.stage.Path(store.File), string(r.into)); err != nil {
		return err
	}
	return errors.Join(
		r.settleLedger(plan),
		r.take(folder.HostKeyFile),
		r.takeUnlessThere(folder.OperatorsFile),
		r.takeUnlessThere(folder.BansFile),
	)
}

func (r *restoration) take(name string) error {
	if !r.stage.Has(name) {
		return nil
	}
	return os.Rename(r.stage.Path(name), r.into.Path(name))
}

// takeUnlessThere never brings back a key that was removed, or lifts a later ban.
func (r *restoration) takeUnlessThere(name string) error {
	if !r.into.Has(name) {
		return r.take(name)
	}
	r.notes = append(r.notes, fmt.Sprintf("The %s already in the folder were kept.", name))
	return nil
}
