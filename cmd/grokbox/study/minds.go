package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"
	"github.com/spf13/cobra"

	"grokbox/cmd/grokbox/config"
	"grokbox/cmd/grokbox/flags"
	"grokbox/cmd/grokbox/folder"
	"grokbox/minds"
	"grokbox/minds/budget"
	"grokbox/minds/cache"
	"grokbox/minds/provider"
	"grokbox/world"
)

// labMinds are the minds of one lab command. They have a limit of their own, and obey the kill
// switch of the host's town and of each that the command was pointed at.
type labMinds struct {
	*minds.Minds
	cfg      *config.Config
	towns    []folder.Folder
	governor *budget.Governor // nil if every mind is offline
	closers  []io.Closer
}

func addLabMindFlags(cmd *cobra.Command) {
	flags.Add(cmd, flags.Mind)
	cmd.Flags().String("max-usd", "", "stop before spending more than `USD` in all (default the hourly cap)")
}

func openLabMinds(cmd *cobra.Command, studied ...folder.Folder) (_ *labMinds, err error) {
	host, err := flags.HostFolder()
	if err != nil {
		return nil, err
	}
	m := &labMinds{towns: append([]folder.Folder{host}, studied...)}
	defer func() {
		if err != nil {
			err = errors.Join(err, m.Close())
		}
	}()
	if m.cfg, err = flags.Config(cmd); err != nil {
		return nil, err
	}
	m.cfg.KeepRoutesFromFlags()
	limit := m.cfg.HourCap()
	if given := cmd.Flag("max-usd"); given.Changed {
		if limit, err = budget.ParseUSD(given.Value.String()); err != nil {
			return nil, flags.Wrong("max-usd", err.Error())
		}
	}
	wiring := minds.Config{Routes: m.cfg.Routes, Log: labLogger(cmd)}
	if named := m.cfg.Routes.Providers(); len(named) > 0 {
		if err := m.hire(&wiring, named, limit); err != nil {
			return nil, err
		}
		if m.governor.TierGate() != budget.Free {
			cmd.PrintErrf("This run uses %s and stops before it spends more than %s.\n", strings.Join(named, " and "), limit)
		}
	}
	m.Minds, err = minds.New(wiring)
	return m, err
}

// hire readies the named providers, the governor over them and the cache.
func (m *labMinds) hire(wiring *minds.Config, named []string, limit budget.Money) (err error) {
	wiring.Providers = make([]*provider.Client, len(named))
	for i, name := range named {
		if wiring.Providers[i], err = m.cfg.Client(name); err != nil {
			return err
		}
	}
	if m.governor, err = budget.OpenLab(string(m.towns[0]), limit, m.cfg.Budget()); err != nil {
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
	turn := m.Think(ctx, cue)
	if turn.Source == world.FromFallback {
		return turn, cmp.Or(context.Cause(ctx), m.stopped())
	}
	return turn, nil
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
