// Package folder finds a town's data folder and its config file, and names the files in the folder.
package folder

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"

	"grokbox/minds/cache"
	"grokbox/sshd/control"
	"grokbox/sshd/keys"
	"grokbox/world/files"
	"grokbox/world/pack"
	"grokbox/world/store"
	"grokbox/world/towns"
)

// Places is where a town is looked for when nothing names it.
type Places struct {
	Data, Config string
}

// Service is where the package's systemd unit keeps its town.
var Service = Places{"/var/lib/grokbox", "/etc/grokbox/config.toml"}

// Default returns the service's places where those exist, and else the user's own.
// Config is empty if neither has a file.
func Default(service Places) Places {
	return Places{
		Data:   cmp.Or(ifThere(service.Data), filepath.Join(xdg.DataHome, "grokbox")),
		Config: cmp.Or(ifThere(service.Config), ifThere(filepath.Join(xdg.ConfigHome, "grokbox", "config.toml"))),
	}
}

// ifThere counts a path that cannot be looked at, or a broken link, as there. To pass over it
// would be to act on another town, or without the operator's caps.
func ifThere(path string) string {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return ""
	}
	return path
}

// Folder is the absolute path of a data folder, which may not exist yet.
type Folder string

// At returns the folder at path.
func At(path string) (Folder, error) {
	path, err := filepath.Abs(path)
	return Folder(path), err
}

// The files that a backup carries besides the databases.
const (
	HostKeyFile   = "host_key"
	OperatorsFile = "operators"
	BansFile      = "bans"
	KilledFile    = "killed"
)

const (
	socketFile = "control.sock"
	logFile    = "grokbox.log"
)

// Path returns the path of a file in the folder.
func (f Folder) Path(name string) string { return filepath.Join(string(f), name) }

// Has reports whether the folder holds a file.
func (f Folder) Has(name string) bool { return ifThere(f.Path(name)) != "" }

// Operators returns the list of operators' keys.
func (f Folder) Operators() keys.Operators { return keys.Operators(f.Path(OperatorsFile)) }

// Socket returns the path at which a running daemon takes the host's commands.
func (f Folder) Socket() string { return f.Path(socketFile) }

// Cache returns the path of the models' cached replies.
func (f Folder) Cache() string { return f.Path(cache.FileName) }

// Log returns the path of the log of a town that was started along with a console.
func (f Folder) Log() string { return f.Path(logFile) }

// HasTown reports whether a town is there. It is an error if this user cannot tell, or if files of
// our names are not ours. Every command asks first, so it also finishes a restore that was cut off.
func (f Folder) HasTown() (bool, error) {
	switch _, err := os.Stat(f.Path(store.File)); {
	case errors.Is(err, fs.ErrPermission):
		return false, fmt.Errorf("%s belongs to another user: run this with sudo, or name a folder of your own with --data", f)
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return false, fmt.Errorf("%s cannot hold a town (%w): name a folder with --data", f, errors.Unwrap(err))
	}
	if f.Has(store.Incoming) {
		if err := f.Visit(func() error { return store.FinishInstall(string(f)) }); err != nil {
			return false, err
		}
	}
	return store.Exists(string(f)), f.refuseNamesakes()
}

// RequireTown fails unless a town is there.
func (f Folder) RequireTown() error {
	there, err := f.HasTown()
	if err == nil && !there {
		return fmt.Errorf("%w in %s: name it with --town or --data, or start one with `grokbox serve`", store.ErrNoTown, f)
	}
	return err
}

// Prepare makes the folder if need be, clears it of abandoned drafts, and reports whether a town is in it.
func (f Folder) Prepare() (hasTown bool, err error) {
	if hasTown, err = f.HasTown(); err != nil {
		return false, err
	}
	files.Sweep(string(f))
	return hasTown, os.MkdirAll(string(f), 0o700)
}

// View lends read the town in the folder, which may be running.
func (f Folder) View(ctx context.Context, read func(*store.View) error) error {
	if err := f.RequireTown(); err != nil {
		return err
	}
	view, err := store.OpenView(ctx, string(f))
	if err != nil {
		return err
	}
	return errors.Join(read(view), view.Close())
}

// peek is View as the folder's owner, and does nothing where there is no town.
func (f Folder) peek(ctx context.Context, read func(*store.View) error) error {
	if err := f.Visit(func() error { return f.View(ctx, read) }); !errors.Is(err, store.ErrNoTown) {
		return err
	}
	return nil
}

// Pack returns the pack of the town in the folder or, if there is none yet, the original.
func (f Folder) Pack(ctx context.Context) (p *pack.Pack, err error) {
	err = f.peek(ctx, func(view *store.View) (err error) {
		p, err = view.Pack(ctx)
		return err
	})
	if p == nil && err == nil {
		return towns.Grokbox(), nil
	}
	return p, err
}

// Running reports whether a daemon answers in the folder.
func (f Folder) Running() bool {
	client, err := control.Dial(f.Socket())
	if err == nil {
		_ = client.Close()
	}
	return err == nil
}
