package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/sys/unix"

	"grokbox/minds/budget"
	"grokbox/sshd/keys"
	"grokbox/world/host/folder"
	"grokbox/world/store"
)

// leastRoom is about a real week of record: time to notice and prune.
const leastRoom byteSize = 100e6

func (c *checkup) data() {
	there, err := c.dir.HasTown()
	if err != nil {
		c.note("folder", "", err)
		return
	}
	room, err := roomIn(string(c.dir))
	if !there {
		c.note("folder", fmt.Sprintf("%s has no town yet, and %s free for one", c.dir, room), err)
		return
	}
	c.note("folder", fmt.Sprintf("%s, with %s free", c.dir, room), errors.Join(err, c.privacy()))
	c.town()
	c.ledger()
	c.keys()
}

// roomIn returns the free space of a folder, or of the one that it would be made in.
func roomIn(dir string) (byteSize, error) {
	var disk unix.Statfs_t
	err := cmp.Or(unix.Statfs(dir, &disk), unix.Access(dir, unix.W_OK))
	if errors.Is(err, fs.ErrNotExist) && dir != filepath.Dir(dir) {
		return roomIn(filepath.Dir(dir))
	} else if err != nil {
		return 0, fmt.Errorf("cannot write in %s (%w): choose another folder with --data", dir, err)
	}
	room := byteSize(disk.Bavail) * byteSize(disk.Bsize)
	if room < leastRoom {
		return room, fmt.Errorf("%s has only %s free: make room, or run `grokbox prune`", dir, room)
	}
	return room, nil
}

func (c *checkup) privacy() error {
	if _, err := c.dir.Exposure(); err != nil {
		return err
	}
	files, err := os.ReadDir(string(c.dir))
	for _, file := range files {
		if file.Type().IsRegular() && folder.Reserved(file.Name()) {
			err = errors.Join(err, readable(c.dir.Path(file.Name())))
		}
	}
	return err
}

func readable(path string) error {
	if errors.Is(unix.Access(path, unix.R_OK), fs.ErrPermission) {
		return fmt.Errorf("the town's user cannot read %s: mend that with chown or chmod", path)
	}
	return nil
}

func (c *checkup) town() {
	var about store.About
	err := c.dir.View(c.ctx, func(view *store.View) (err error) {
		if about, err = view.About(c.ctx); err != nil {
			return err
		}
		return view.Check(c.ctx)
	})
	c.note("town", "sound, with "+describeRecord(about), err)
}

func (c *checkup) ledger() {
	dir := string(c.dir)
	orders, err := budget.ReadOrders(dir)
	found := "sound"
	if err == nil {
		err = budget.Check(c.ctx, dir)
	} else if errors.Is(err, budget.ErrNoLedger) {
		if err = c.dir.WhyNoLedger(c.ctx); !errors.Is(err, budget.ErrLost) {
			found, err = "none yet", nil
		}
	}
	if orders.KilledBy == budget.LostLedger {
		err = errors.Join(err, errors.New(budget.WhyKilled(orders.KilledBy)))
	}
	for _, route := range orders.Routes {
		found += "; " + route.String()
	}
	if killed, _ := budget.Killed(dir); killed {
		found += "; the kill switch is on"
	}
	c.note("ledger", found, err)
}

func (c *checkup) keys() {
	if !c.dir.Has(folder.HostKeyFile) {
		c.note("host key", "none yet", nil)
	} else if key, err := keys.Host(c.dir.Path(folder.HostKeyFile)); err != nil {
		c.note("host key", "", err)
	} else {
		c.note("host key", gossh.FingerprintSHA256(key.PublicKey()), nil)
	}
	listed, refused, err := c.dir.Operators().List()
	c.note("operators", fmt.Sprintf("%d listed", len(listed)), errors.Join(err, notInForce(c.dir, refused)))
}
