package archive

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"grokbox/world/files"
	"grokbox/world/host/folder"
	"grokbox/world/store"
)

// maxFiles is several times what a backup holds.
const maxFiles = 32

// ErrNotBackup means that a file is not one that [Write] made, or not all of one.
var ErrNotBackup = errors.New("is not a whole Grokbox backup")

// Restore makes the backup's town and host key those of a folder, and returns notes on what else it
// did. It replaces a town or another host key only by force. A folder's own ledger, operators, bans
// and strikes are newer than a backup's, so they stay. It happens whole or not at all.
func Restore(ctx context.Context, backup io.Reader, into folder.Folder, force bool) (notes []string, err error) {
	if _, err := into.Prepare(); err != nil {
		return nil, err
	}
	r := restoration{into: into, force: force}
	if err := r.refuseTown(); err != nil {
		return nil, err
	}
	err = files.WithDrafts(string(into), func(drafts string) error {
		r.stage, r.ready = folder.Folder(drafts+"/backup"), folder.Folder(drafts+"/ready")
		if err := errors.Join(os.Mkdir(string(r.stage), 0o700), os.Mkdir(string(r.ready), 0o700)); err != nil {
			return err
		}
		if err := unpack(backup, r.stage); err != nil {
			return err
		}
		if !r.stage.Has(store.File) {
			return fmt.Errorf("%w: it holds no %s", ErrNotBackup, store.File)
		}
		if err := vet(ctx, r.stage); err != nil {
			return errors.New(strings.ReplaceAll(err.Error(), string(r.stage)+"/", "nothing was changed: the backup's "))
		}
		return r.run(ctx)
	})
	return r.notes, err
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
		if err := errors.Join(unsound(err), file.Close()); err != nil {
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

// restoration picks from a vetted backup, in stage, the files that are to move into a folder.
type restoration struct {
	stage, ready, into folder.Folder
	force              bool
	notes              []string
}

func (r *restoration) refuseTown() error {
	if !r.force && r.into.Has(store.File) {
		return fmt.Errorf("%w in %s: replace it with --force, or choose another folder with --data", store.ErrExists, r.into)
	}
	return nil
}

func (r *restoration) run(ctx context.Context) error {
	if err := r.takeHostKey(); err != nil {
		return err
	}
	if err := r.into.Claim(); err != nil {
		return err
	}
	lock, err := store.Lock(string(r.into))
	if err != nil {
		return err
	}
	defer lock.Close()                     //nolint:errcheck // the lock goes with the descriptor
	if err := r.refuseTown(); err != nil { // one may have been founded meanwhile
		return err
	}
	err = errors.Join(r.takeLedger(ctx), r.takeTown(ctx), r.takeUnlessThere(folder.OperatorsFile), r.takeUnlessThere(folder.BansFile), ctx.Err())
	if err != nil {
		return err
	}
	return store.Install(string(r.ready), string(r.into))
}

func (r *restoration) takeTown(ctx context.Context) error {
	notes, err := store.CarryStrikes(ctx, string(r.into), string(r.stage))
	r.notes = append(r.notes, notes...)
	return errors.Join(err, r.take(store.File))
}

func (r *restoration) takeHostKey() error {
	if r.stage.Has(folder.HostKeyFile) && r.into.Has(folder.HostKeyFile) {
		theirs, err := os.ReadFile(r.stage.Path(folder.HostKeyFile))
		if ours, _ := os.ReadFile(r.into.Path(folder.HostKeyFile)); err != nil || bytes.Equal(ours, theirs) {
			return err
		}
		if !r.force {
			return fmt.Errorf("there is already another %s in %s: replace it with --force, or choose another folder with --data", folder.HostKeyFile, r.into)
		}
		r.note("The folder's own host key is now " + store.Replaced + folder.HostKeyFile + ".")
	}
	return r.take(folder.HostKeyFile)
}

// takeUnlessThere never brings back a key that was removed, or lifts a later ban.
func (r *restoration) takeUnlessThere(name string) error {
	if !r.into.Has(name) {
		return r.take(name)
	}
	r.note("The " + name + " already in the folder were kept.")
	return nil
}

func (r *restoration) take(name string) error {
	if !r.stage.Has(name) {
		return nil
	}
	return os.Rename(r.stage.Path(name), r.ready.Path(name))
}

func (r *restoration) note(sentence string) { r.notes = append(r.notes, sentence) }
