package experiment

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

	"grokbox/minds"
	"grokbox/minds/budget"
	"grokbox/minds/cache"
	"grokbox/minds/money"
	"grokbox/minds/provider"
	"grokbox/world"
	"grokbox/world/host/folder"
	"grokbox/world/pack"
)

// Hiring is what a lab command's minds are to be.
type Hiring struct {
	Routes  minds.Routes // all are followed, so they must be only those that the command means
	Specs   map[string]provider.Spec
	Client  func(provider string) (*provider.Client, error)
	Budget  budget.Config
	Limit   *money.Amount // nil for the lowest cap in force
	NoCache bool

	Host    folder.Folder
	Studied []folder.Folder
	Notes   io.Writer // for whoever sits at the command
}

// Minds are those of one lab command. They have a limit of their own, and obey the kill
// switch of the host's town and of each that the command was pointed at.
type Minds struct {
	minds.Lab
	towns    []folder.Folder
	governor *budget.Governor // nil if every mind is offline
	closers  []io.Closer
	notes    io.Writer
}

// Hire readies the minds, and says what they may spend.
func Hire(ctx context.Context, p *pack.Pack, h Hiring) (_ *Minds, err error) {
	signal.Ignore(syscall.SIGPIPE) // into `head`, a run must still say what it spent and where it left things
	m := &Minds{towns: append([]folder.Folder{h.Host}, h.Studied...), notes: h.Notes}
	defer func() {
		if err != nil {
			err = errors.Join(err, m.Close())
		}
	}()
	named := h.Routes.Providers()
	paid := slices.ContainsFunc(named, func(name string) bool { return h.Specs[name].Tier != money.Free })
	var limit money.Amount
	var origin string
	if h.Limit != nil {
		limit = *h.Limit
	} else if paid {
		if limit, err = m.capInForce(ctx, h.Budget.Caps); err != nil {
			return nil, fmt.Errorf("%w\nThe caps in force are not known, so give this run a limit with --max-usd", err)
		}
		origin = ", the lowest cap in force: --max-usd sets another limit"
	}
	wiring := minds.Config{Pack: p, Routes: h.Routes, Log: h.logger()}
	if len(named) > 0 {
		if err := m.hire(&wiring, h, limit); err != nil {
			return nil, err
		}
		if paid {
			fmt.Fprintf(h.Notes, "This run uses %s and stops before it spends more than %s%s.\n", strings.Join(named, " and "), limit, origin)
		}
	}
	m.Minds, err = minds.New(wiring)
	m.Pause = m.pause
	return m, err
}

// fresh returns the same minds for another goroutine, under the kill switch of its own folder too.
func (m *Minds) fresh(dir folder.Folder) *Minds {
	own := &Minds{towns: slices.Compact(world.Appended(m.towns, dir)), governor: m.governor, notes: m.notes}
	own.Lab = minds.Lab{Minds: m.Minds, Pause: own.pause}
	return own
}

// capInForce returns the lowest cap of any of the towns, or of the settings if none has a ledger.
func (m *Minds) capInForce(ctx context.Context, configured budget.Caps) (money.Amount, error) {
	var caps []money.Amount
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
func (m *Minds) hire(wiring *minds.Config, h Hiring, limit money.Amount) (err error) {
	named := h.Routes.Providers()
	wiring.Providers = make([]*provider.Client, len(named))
	for i, name := range named {
		if wiring.Providers[i], err = h.Client(name); err != nil {
			return err
		}
	}
	if m.governor, err = budget.OpenLab(string(m.towns[0]), limit, h.Budget); err != nil {
		return err
	}
	wiring.Governor, m.closers = m.governor, append(m.closers, m.governor)
	if err := m.stopped(); err != nil || h.NoCache {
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

// obey puts every run under the kill switch of the first one's folder, where a kill that names no town will find it.
func (m *Minds) obey(dir folder.Folder) {
	if m.towns = append(m.towns, dir); m.governor == nil {
		return
	}
	if listing, err := dir.Enlist(); err == nil { // without it, the host's switch still stops the run
		m.closers = append(m.closers, listing)
	}
}

// stopped returns why no more should be asked: a kill switch, the limit, or a breaker that blocks.
func (m *Minds) stopped() error {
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
func (m *Minds) think(ctx context.Context, cue world.Cue) (world.Turn, error) {
	if err := m.stopped(); err != nil {
		return world.Turn{Source: world.FromFallback}, err
	}
	return m.Ask(ctx, cue)
}

func (m *Minds) pause(ctx context.Context, d time.Duration, fault error) error {
	fmt.Fprintf(m.notes, "Trying again in %s: %v\n", d.Round(time.Millisecond), fault)
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(d):
		return m.stopped()
	}
}

// Spent returns what all of the command's calls have cost.
func (m *Minds) Spent() money.Amount {
	if m.governor == nil {
		return 0
	}
	return m.governor.Spent()
}

// Close lets go of the ledger and the cache.
func (m *Minds) Close() (err error) {
	for _, part := range m.closers {
		err = errors.Join(err, part.Close())
	}
	return err
}

// logger tells whoever sits at the command of trouble, without the time of day.
func (h Hiring) logger() *slog.Logger {
	return slog.New(slog.NewTextHandler(h.Notes, &slog.HandlerOptions{
		Level: slog.LevelWarn,
		ReplaceAttr: func(_ []string, a slog.Attr) slog.Attr {
			if a.Key == slog.TimeKey {
				return slog.Attr{}
			}
			return a
		},
	}))
}
