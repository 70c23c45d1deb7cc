package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/sys/unix"

	"grokbox/cmd/grokbox/config"
	"grokbox/cmd/grokbox/folder"
	"grokbox/minds/budget"
	"grokbox/sshd/command"
	"grokbox/sshd/keys"
	"grokbox/world"
	"grokbox/world/store"
)

// leastRoom is about a real week of record: time to notice and prune.
const leastRoom byteSize = 100e6

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Test the settings, folder, ports and providers, without spending",
		Long: `Test all that serve needs, and say what to fix. It changes nothing, asks each
provider in use only for its list of models, and works while the town runs.`,
		Example: "  grokbox check --mind grok",
		Args:    cobra.NoArgs,
		RunE:    check,
	}
	addSettings(cmd, listenFlag, mindFlag, metricsFlag)
	return cmd
}

func check(cmd *cobra.Command, _ []string) error {
	dir, err := findFolder(cmd)
	if err != nil {
		return err
	}
	c := &checkup{ctx: cmd.Context(), out: cmd.OutOrStdout(), dir: dir}
	c.cfg, err = loadConfig(cmd)
	if err != nil {
		c.note("config", "", err)
	} else {
		c.settings()
	}
	if err := dir.Enter(); err != nil { // from here on, see what the service sees
		return err
	}
	c.data()
	if c.failures > 0 {
		fmt.Fprintf(c.out, "\n%d to fix.\n", c.failures)
		return exitCode(command.ExitFailed)
	}
	fmt.Fprintln(c.out, "\nAll is well.")
	return nil
}

// checkup is one run of check.
type checkup struct {
	ctx      context.Context
	out      io.Writer
	cfg      *config.Config // nil if it is wrong
	dir      folder.Folder
	failures int
}

// note prints what was found, or else each line of err.
func (c *checkup) note(subject, found string, err error) {
	if err == nil {
		fmt.Fprintf(c.out, "ok    %-10s %s\n", subject, world.Clean(found))
		return
	}
	for line := range strings.Lines(err.Error()) {
		c.failures++
		fmt.Fprintf(c.out, "FAIL  %-10s %s\n", subject, world.Clean(line))
	}
}

func (c *checkup) settings() {
	c.note("config", cmp.Or(c.cfg.File, "no file, so the defaults apply"), nil)
	c.port("listen", c.cfg.Listen)
	if c.cfg.Metrics != "" {
		c.port("metrics", c.cfg.Metrics)
	}
	if hook, err := c.cfg.Webhook(); hook != "" || err != nil {
		c.note("webhook", "set; nothing was sent to it", err)
	}
	named := c.cfg.Routes.Providers()
	if len(named) == 0 {
		c.note("mind", "offline, so nothing is spent", nil)
	}
	for _, name := range named {
		client, err := c.cfg.Client(name)
		if err == nil {
			err = client.Check(c.ctx)
			client.Close()
		}
		spec := c.cfg.Providers[name]
		c.note("provider", fmt.Sprintf("%s answers and offers %s: %s, %v", name, spec.Model, spec.Tier, spec.Prices), err)
	}
}

func (c *checkup) port(setting, address string) {
	l, err := listen(address, "--"+setting)
	switch {
	case err == nil:
		c.note(setting, address+" is free", l.Close())
	case errors.Is(err, syscall.EADDRINUSE) && running(c.dir) && c.dir.Listens(address):
		c.note(setting, address+" is held by the running town", nil)
	default:
		c.note(setting, "", err)
	}
}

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
	info, err := os.Stat(string(c.dir))
	if err != nil {
		return err
	}
	if info.Mode().Perm()&0o077 != 0 {
		return fmt.Errorf("other users can look into %s: run chmod 700 on it", c.dir)
	}
	files, err := os.ReadDir(string(c.dir))
	for _, file := range files {
		if path := c.dir.Path(file.Name()); errors.Is(unix.Access(path, unix.R_OK), fs.ErrPermission) {
			err = errors.Join(err, fmt.Errorf("the town cannot read %s: run chown on it to match the folder", path))
		}
	}
	return err
}

func (c *checkup) town() {
	var about store.About
	err := withView(c.ctx, c.dir, func(view *store.View) (err error) {
		if about, err = view.About(c.ctx); err != nil {
			return err
		}
		return view.Check(c.ctx)
	})
	c.note("town", "sound, with "+describeRecord(about), err)
}

func (c *checkup) ledger() {
	err := budget.Check(c.ctx, string(c.dir))
	if errors.Is(err, budget.ErrNoLedger) {
		c.note("ledger", "none yet", nil)
		return
	}
	found := "sound"
	if killed, _ := budget.Killed(string(c.dir)); killed {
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
