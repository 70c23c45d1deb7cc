package study

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/adrg/xdg"
	"github.com/spf13/cobra"

	"grokbox/cmd/grokbox/config"
	"grokbox/cmd/grokbox/flags"
	"grokbox/minds"
	"grokbox/minds/budget"
	"grokbox/minds/cache"
	"grokbox/minds/provider"
	"grokbox/world"
	"grokbox/world/host/folder"
	"grokbox/world/pack"
)

// labMinds are the minds of one lab command. They have a limit of their own, and obey the kill
// switch of the host's town and of each that the command was pointed at.
type labMinds struct {
	minds.Lab
	towns    []folder.Folder
	governor *budget.Governor // nil if every mind is offline
	closers  []io.Closer
	notes    io.Writer
}

func addLabMindFlags(cmd *cobra.Command) {
	flags.Add(cmd, flags.Mind)
	cmd.Flags().String("max-usd", "", "stop before spending more than `USD` in all (default the lowest cap in force)")
}

// openLabMinds follows all the routes in cfg, which must be only those that the command means.
func openLabMinds(cmd *cobra.Command, cfg *config.Config, p *pack.Pack, studied ...folder.Folder) (_ *labMinds, err error) {
	signal.Ignore(syscall.SIGPIPE) // into `head`, a run must still say what it spent and where it left things
	host, err := flags.HostFolder(cmd)
	if err != nil {
		return nil, err
	}
	m := &labMinds{towns: append([]folder.Folder{host}, studied...), notes: cmd.ErrOrStderr()}
	defer func() {
		if err != nil {
			err = errors.Join(err, m.Close())
		}
	}()
	named := cfg.Routes.Providers()
	paid := slices.ContainsFunc(named, func(name string) bool { return minds.Tier(cfg.Providers[name]) != budget.Free })
	var limit budget.Money
	var origin string
	if given := cmd.Flag("max-usd"); given.Changed {
		if limit, err = budget.ParseUSD(given.Value.String()); err != nil {
			return nil, flags.Wrong("max-usd", err.Error())
		}
	} else if paid {
		if limit, err = m.capInForce(cmd.Context(), cfg.Caps); err != nil {
			return nil, fmt.Errorf("%w\nThe caps in force are not known, so give this run a limit with --max-usd", err)
		}
		origin = ", the lowest cap in force: --max-usd sets another limit"
	}
	wiring := minds.Config{Pack: p, Routes: cfg.Routes, Log: labLogger(cmd)}
	if len(named) > 0 {
		if err := m.hire(&wiring, cfg, limit); err != nil {
			return nil, err
		}
		if paid {
			cmd.PrintErrf("This run uses %s and stops before it spends more than %s%s.\n", strings.Join(named, " and "), limit, origin)
		}
	}
	m.Minds, err = minds.New(wiring)
	m.Pause = m.pause
	return m, err
}

// capInForce returns the lowest cap of any of the towns, or of the settings if none has a ledger.
func (m *labMinds) capInForce(ctx context.Context, configured budget.Caps) (budget.Money, error) {
	var caps []budget.Money
	for i, town := range m.towns {
		switch orders, err := budget.ReadOrders(string(town)); {
		case err == nil:
			caps = append(caps, configured.Lowest(orders.Caps))
		case !errors.Is(err, budget.ErrNoLedger):
			return 0, err
		case i == 0: // any other may be a copy that was made without its ledger
			if err := town.WhyNoLedger(ctx); !errors.Is(err, budget.ErrNoLedger) {
				return 0, err
			}
		}
	}
	if len(caps) == 0 {
		return configured.Lowest(nil), nil
	}
	return slices.Min(caps), nil
}

// hire readies the named providers, the governor over them and the cache.
func (m *labMinds) hire(wiring *minds.Config, cfg *config.Config, limit budget.Money) (err error) {
	named := cfg.Routes.Providers()
	wiring.Providers = make([]*provider.Client, len(named))
	for i, name := range named {
		if wiring.Providers[i], err = cfg.Client(name); err != nil {
			return err
		}
	}
	if m.governor, err = budget.OpenLab(string(m.towns[0]), limit, cfg.Budget()); err != nil {
		return err
	}
	wiring.Governor, m.closers = m.governor, append(m.closers, m.governor)
	if err := m.stopped(); err != nil {
		return err
	}
	// Runs share one cache, so that repeating one with the same seed is not paid for twice.
	dir := filepath.Join(xdg.CacheHome, "grokbox")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	if wiring.Cache, err = cache.Open(filepath.Join(dir, "lab.db"), cache.DefaultSize); err != nil {
		return err
	}
	m.closers = append(m.closers, wiring.Cache)
	return nil
}

// obey puts a run under the kill switch of its own folder, where a kill that names no town will find it.
func (m *labMinds) obey(dir folder.Folder) {
	if m.towns = append(m.towns, dir); m.governor == nil {
		return
	}
	if listing, err := dir.Enlist(); err == nil { // without it, the host's switch still stops the run
		m.closers = append(m.closers, listing)
	}
}

// stopped returns why no more should be asked: a kill switch, the limit, or a breaker that blocks.
func (m *labMinds) stopped() error {
	if m.governor == nil {
		return nil
	}
	for _, town := range m.towns[1:] { // the governor itself watches the first
		if killed, err := budget.Killed(string(town)); killed || err != nil {
			return errors.Join(fmt.Errorf("%w in %s", budget.ErrKilled, town), err)
		}
	}
	return m.governor.Stopped()
}

// think returns a turn, and an error if that turn is a fallback because the run must stop.
func (m *labMinds) think(ctx context.Context, cue world.Cue) (world.Turn, error) {
	if err := m.stopped(); err != nil {
		return world.Turn{Source: world.FromFallback}, err
	}
	return m.Ask(ctx, cue)
}

func (m *labMinds) pause(ctx context.Context, d time.Duration, fault error) error {
	fmt.Fprintf(m.notes, "Trying again in %s: %v\n", d.Round(time.Millisecond), fault)
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(d):
		return m.stopped()
	}
}

func (m *labMinds) spent() budget.Money {
	if m.governor == nil {
		return 0
	}
	return m.governor.Spent()
}

func (m *labMinds) Close() (err error) {
	for _, part := range m.closers {
		err = errors.Join(err, part.Close())
	}
	return err
}

// labLogger tells whoever sits at the command of trouble, without the time of day.
func labLogger(cmd *cobra.Command) *slog.Logger {
	return slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), &slog.HandlerOptions{
		Level: slog.LevelWarn,
		ReplaceAttr: func(_ []string, a slog.Attr) slog.Attr {
			if a.Key == slog.TimeKey {
				return slog.Attr{}
			}
			return a
		},
	}))
}
