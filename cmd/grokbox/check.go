package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"grokbox/cmd/grokbox/config"
	"grokbox/cmd/grokbox/flags"
	"grokbox/cmd/grokbox/live"
	"grokbox/minds/budget"
	"grokbox/minds/money"
	"grokbox/sshd/command"
	"grokbox/world"
	"grokbox/world/host/folder"
	"grokbox/world/host/proof"
	"grokbox/world/pack"
	"grokbox/world/store"
)

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Test the settings, pack, folder, ports, providers and NATS, without spending",
		Long: `Test all that serve needs, and say what to fix. It changes nothing, asks a paid
provider only for its list of models, times one call to a free one, and works
while the town runs.`,
		Example: "  grokbox check --mind grok\n  grokbox check --town harbor",
		Args:    cobra.NoArgs,
		RunE:    check,
	}
	flags.AddPopulation(cmd)
	flags.Add(cmd, flags.Listen, flags.Mind, flags.Metrics, flags.NATS)
	return cmd
}

func check(cmd *cobra.Command, _ []string) error {
	dir, err := flags.Folder(cmd)
	if err != nil {
		return err
	}
	c := &checkup{ctx: cmd.Context(), out: cmd.OutOrStdout(), progress: cmd.ErrOrStderr(), dir: dir}
	if c.cfg, err = flags.Config(cmd); err != nil {
		c.note("config", "", err)
		if town := cmd.Flag("town"); town.Changed {
			_, err := proof.Open(town.Value.String())
			c.note("pack", "sound", err)
		}
	} else {
		c.note("config", cmp.Or(c.cfg.File, "no file, so the defaults apply"), nil)
		c.pack(cmd)
		if !c.dir.Listens(c.cfg.Listen) || !c.dir.Running() {
			for _, address := range giveWay(cmd, c.cfg) {
				c.note("port", address+" is taken, so this town would have another", nil)
			}
		}
		c.port("listen", c.cfg.Listen)
		c.port("metrics", c.cfg.Metrics)
	}
	if err := dir.Enter(); err != nil { // from here on, see only what the service can
		return err
	}
	if c.cfg != nil {
		c.secrets()
		c.providers()
		c.nats()
	}
	c.data()
	if c.failures > 0 {
		fmt.Fprintf(c.out, "\n%d to fix.\n", c.failures)
		return exitCode(command.ExitFailed)
	}
	if c.warnings > 0 {
		fmt.Fprintf(c.out, "\nNothing to fix, and %d to note.\n", c.warnings)
		return nil
	}
	fmt.Fprintln(c.out, "\nAll is well.")
	return nil
}

// checkup is one run of check.
type checkup struct {
	ctx           context.Context
	out, progress io.Writer
	cfg           *config.Config // nil if it is wrong
	loaded        *pack.Pack     // likewise
	dir           folder.Folder
	failures      int
	warnings      int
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

// warn prints what does not stop a town from running today.
func (c *checkup) warn(subject, warning string) {
	c.warnings++
	fmt.Fprintf(c.out, "warn  %-10s %s\n", subject, world.Clean(warning))
}

func (c *checkup) pack(cmd *cobra.Command) {
	if _, err := c.dir.Holds(c.ctx); err != nil && c.cfg.Town == "" {
		return // the town's own line will say so
	}
	p, err := flags.Pack(cmd, c.cfg, c.dir)
	var people int
	if err == nil {
		people, err = c.population(p)
	}
	if err != nil {
		c.note("pack", "", err)
		return
	}
	seal := "sealed"
	if p.Open {
		seal = "open"
	}
	c.note("pack", fmt.Sprintf("%s, %s, with %d people and %d places on a map of %dx%d", p.Name, seal, people, len(p.Map.Sites), p.Map.Width, p.Map.Height), nil)
	for _, doubt := range p.Doubts {
		c.warn("pack", doubt.Error())
	}
	c.loaded = p
	orders, _ := budget.ReadOrders(string(c.dir)) // there may be no ledger yet
	if outlook := c.cfg.Outlook(p, c.cfg.Caps.InForce(orders.Caps)); outlook != "" {
		c.note("cost", outlook, nil)
	}
}

// population reads all of a pack's people, which a start does not, and says how many the town will have.
func (c *checkup) population(p *pack.Pack) (int, error) {
	people, err := proof.People(p)
	if p.Population != nil && (p.Population.Size > 0 && !p.Population.Asked || p.Stamp() == "") {
		_ = c.dir.View(c.ctx, func(view *store.View) error { // there may be no town yet
			kept, err := view.Population(c.ctx)
			people = cmp.Or(kept, people)
			return err
		})
	}
	return people, err
}

func (c *checkup) secrets() {
	if string(c.dir) == folder.Service.Data && c.cfg.File == folder.Service.Config {
		if err := readable(c.cfg.File); err != nil {
			c.note("config", "", err)
		}
	}
	if info, err := os.Stat(c.cfg.SecretsFile); err == nil && info.Mode().Perm()&0o007 != 0 {
		c.note("secrets", "", fmt.Errorf("every user can read %s: run chmod o= on it", c.cfg.SecretsFile))
	}
	if hook, err := c.cfg.Webhook(); hook != "" || err != nil {
		c.note("webhook", "set; nothing was sent to it", err)
	}
}

func (c *checkup) providers() {
	named := c.cfg.Routes.Providers()
	if len(named) == 0 && c.cfg.Budget().TierGate == money.Free {
		c.note("mind", "offline, so nothing is spent", nil)
	} else if len(named) == 0 {
		c.note("mind", "offline, but for any route that an operator sets", nil)
	}
	for _, name := range named {
		var warnings []string
		client, err := c.cfg.Client(name)
		if err == nil {
			warnings, err = client.Check(c.ctx, time.Now())
			defer client.Close()
		}
		spec := c.cfg.Providers[name]
		c.note("provider", fmt.Sprintf("%s answers and offers %s: %s, %v", name, spec.Model, spec.Tier, spec.Prices), err)
		for _, warning := range warnings {
			c.warn("provider", warning)
		}
		if err == nil && spec.Tier == money.Free && c.loaded != nil {
			c.trial(c.loaded, client)
		}
	}
}

func (c *checkup) nats() {
	if c.cfg.NATS.URL != "" {
		server, err := c.cfg.NATS.Check()
		c.note("nats", server+" lets this client in; nothing was published", err)
	}
}

func (c *checkup) port(setting, address string) {
	if address == "" || address == anyPort {
		return
	}
	l, err := live.Listen(address, "--"+setting)
	switch {
	case err == nil:
		c.note(setting, address+" is free", l.Close())
	case errors.Is(err, syscall.EADDRINUSE) && c.dir.Running() && c.dir.Listens(address):
		c.note(setting, address+" is held by the running town", nil)
	default:
		c.note(setting, "", err)
	}
}
