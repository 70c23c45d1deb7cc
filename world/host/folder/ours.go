package folder

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/netip"
	"os"
	"slices"
	"strings"

	gossh "golang.org/x/crypto/ssh"

	"grokbox/minds/budget"
	"grokbox/minds/cache"
	"grokbox/sshd/keys"
	"grokbox/world/files"
	"grokbox/world/sqlite"
	"grokbox/world/store"
)

// likeOurs has a test for each plain file that Grokbox writes under a name that anybody might use.
// An empty one needs none: it holds nothing to lose.
var likeOurs = map[string]func(path string) bool{
	store.File:      isDatabase(store.Format),
	budget.FileName: isDatabase(budget.Format),
	cache.FileName:  isDatabase(cache.Format),
	store.LockFile:  func(string) bool { return false },
	KilledFile:      func(string) bool { return false },
	HostKeyFile:     func(path string) bool { _, err := keys.Host(path); return err == nil },
	OperatorsFile:   isList(func(line string) bool { _, _, _, _, err := gossh.ParseAuthorizedKey([]byte(line)); return err == nil }),
	BansFile:        isList(func(line string) bool { _, err := keys.ParseNetwork(line); return err == nil }),
	addressesFile:   isList(func(line string) bool { _, err := netip.ParseAddrPort(line); return err == nil }),
}

func isDatabase(format sqlite.Format) func(string) bool {
	return func(path string) bool {
		_, err := format.Peek(context.Background(), path)
		return err == nil || errors.Is(err, sqlite.ErrNewer)
	}
}

// isList passes a file that has one good item, or nothing but comments.
func isList(good func(line string) bool) func(string) bool {
	return func(path string) bool {
		lines, err := files.List(path)
		var items []string
		for _, line := range lines {
			if line, _, _ = strings.Cut(line, "#"); strings.TrimSpace(line) != "" {
				items = append(items, strings.TrimSpace(line))
			}
		}
		return err == nil && (items == nil || slices.ContainsFunc(items, good))
	}
}

// Reserved reports whether Grokbox may write or remove a file of this name in a data folder.
func Reserved(name string) bool {
	name = strings.TrimPrefix(name, store.Replaced)
	for ours := range likeOurs {
		if slices.Contains(sqlite.WithJournals(ours), name) {
			return true
		}
	}
	return name == socketFile || name == logFile || strings.HasPrefix(name, ".grokbox-") || strings.HasPrefix(name, store.Draft)
}

// refuseNamesakes fails if the folder holds something of somebody else's under one of our names.
func (f Folder) refuseNamesakes() error {
	if f.heldATown() { // then whatever looks wrong is damage, which has its own messages and cures
		return nil
	}
	var namesakes []string
	for name, ours := range likeOurs {
		info, err := os.Stat(f.Path(name))
		if f.Has(name) && (err != nil || !info.Mode().IsRegular() || info.Size() > 0 && !ours(f.Path(name))) {
			namesakes = append(namesakes, name)
		}
	}
	if info, err := os.Lstat(f.Socket()); err == nil && info.Mode().Type() != fs.ModeSocket {
		namesakes = append(namesakes, socketFile)
	}
	if slices.Sort(namesakes); namesakes == nil {
		return nil
	}
	return fmt.Errorf("%s holds %s, which Grokbox would write to and cannot read as its own: choose another folder with --data, or move that away",
		f, strings.Join(namesakes, ", "))
}

// heldATown goes by the town or the ledger or, if one is past telling, by the lock beside it.
func (f Folder) heldATown() bool {
	lock, err := os.Stat(f.Path(store.LockFile))
	locked := err == nil && lock.Size() == 0
	proves := func(name string, format sqlite.Format) bool {
		info, err := os.Stat(f.Path(name))
		if err != nil || !info.Mode().IsRegular() {
			return false
		}
		version, err := format.Peek(context.Background(), f.Path(name))
		return version > 0 || locked && (info.Size() == 0 || !errors.Is(err, sqlite.ErrForeign))
	}
	return proves(store.File, store.Format) || proves(budget.FileName, budget.Format)
}

// Exposure says what other users can do in the folder that they should not. It is mendable if the folder
// holds only Grokbox's files, which makes its mode Grokbox's to set. Any other need only be safe from
// their writing, since each of our files is private.
func (f Folder) Exposure() (mendable bool, err error) {
	info, err := os.Stat(string(f))
	if err != nil || info.Mode().Perm()&0o077 == 0 {
		return false, err
	}
	entries, err := os.ReadDir(string(f))
	others := slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !Reserved(e.Name()) && e.Name() != "lost+found" })
	switch {
	case err != nil:
		return false, err
	case info.Mode()&fs.ModeSticky != 0:
		return false, fmt.Errorf("%s is shared with other users: choose another folder with --data", f)
	case !others:
		return true, fmt.Errorf("other users can look into %s: run chmod 700 on it", f)
	case info.Mode().Perm()&0o022 != 0:
		return false, fmt.Errorf("other users can write in %s, and so make themselves operators: run chmod go-w on it, or choose another folder with --data", f)
	}
	return false, nil
}

// Claim is [Folder.Prepare] for a folder that is to hold a town, which must be safe from other users.
func (f Folder) Claim() error {
	if _, err := f.Prepare(); err != nil {
		return err
	}
	mendable, err := f.Exposure()
	if mendable {
		if err = os.Chmod(string(f), 0o700); err != nil {
			return fmt.Errorf("cannot keep a town private: %w: choose another folder with --data", err)
		}
	}
	return err
}
