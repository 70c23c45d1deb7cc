package folder

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"syscall"
)

// Enter makes a root process the folder's owner for good, so that a command run with sudo leaves
// no file that the service cannot open, and cannot be led elsewhere by a link in the folder.
// For anyone else, and in root's own folders, it does nothing.
func (f Folder) Enter() error { return f.become(syscall.Setuid, syscall.Setgid) }

// Visit is like [Folder.Enter] while work runs, and then returns to root.
func (f Folder) Visit(work func() error) error {
	user, group := os.Geteuid(), os.Getegid()
	if err := f.become(syscall.Seteuid, syscall.Setegid); err != nil {
		return err
	}
	err := work()
	if os.Geteuid() == user {
		return err
	}
	defer ForbidCores()
	return errors.Join(err, syscall.Seteuid(user), syscall.Setegid(group))
}

func (f Folder) become(setUser, setGroup func(int) error) error {
	info, err := os.Stat(string(f))
	if err != nil || os.Geteuid() != 0 {
		return nil // a folder that is not there has no owner, and what follows will say so
	}
	owner := info.Sys().(*syscall.Stat_t)
	if owner.Uid == 0 {
		return nil
	}
	defer ForbidCores()
	if err := cmp.Or(syscall.Setgroups(nil), setGroup(int(owner.Gid)), setUser(int(owner.Uid))); err != nil {
		return fmt.Errorf("cannot act as the owner of %s: %w", f, err)
	}
	return nil
}
