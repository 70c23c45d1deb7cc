package live

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"syscall"

	"grokbox/cmd/grokbox/config"
	"grokbox/minds"
	"grokbox/minds/budget"
	"grokbox/world"
	"grokbox/world/host/folder"
	"grokbox/world/store"
)

// Stopped is the minds of a town that is not running, for talking to. They start when they are first asked.
type Stopped struct {
	town Town
	open func() error
}

// NewStopped starts nothing.
func NewStopped(ctx context.Context, dir folder.Folder, settings func() (*config.Config, error)) *Stopped {
	s := &Stopped{town: Town{Setup: Setup{Folder: dir, Log: slog.New(slog.DiscardHandler)}}}
	s.open = sync.OnceValue(func() (err error) {
		if s.town.Config, err = settings(); err != nil {
			return err
		}
		view, err := store.OpenView(ctx, string(dir))
		if err != nil {
			return err
		}
		s.town.closers = append(s.town.closers, view)
		return s.start(ctx, view)
	})
	return s
}

// start takes the town's lock only if a model could be called, since a ledger has one governor.
func (s *Stopped) start(ctx context.Context, view *store.View) (err error) {
	t, wiring := &s.town, minds.Config{Directory: view, Routes: s.town.Config.Routes, Overrule: s.town.Config.AskedOffline}
	if wiring.Pack, err = view.Pack(ctx); err != nil {
		return err
	}
	if wiring.Providers, err = t.Config.Clients(); err != nil {
		return err
	}
	if len(wiring.Providers) > 0 {
		if wiring.Governor, err = s.govern(ctx, view); err != nil {
			return err
		}
	}
	t.minds, err = minds.New(wiring)
	return err
}

func (s *Stopped) govern(ctx context.Context, view *store.View) (*budget.Governor, error) {
	t := &s.town
	about, err := view.About(ctx)
	if err != nil {
		return nil, err
	}
	syscall.Umask(0o077)
	lock, err := store.Lock(string(t.Folder))
	if errors.Is(err, store.ErrLocked) {
		return nil, fmt.Errorf("the town in %s is starting, being simulated or being talked to: try again after that", t.Folder)
	} else if err != nil {
		return nil, err
	}
	t.closers = append(t.closers, lock)
	rules := t.Config.Budget()
	rules.Served = about.Live()
	governor, err := budget.Open(string(t.Folder), rules)
	if err == nil {
		t.closers = append(t.closers, governor)
	}
	return governor, err
}

// Converse is [minds.Minds.Converse].
func (s *Stopped) Converse(ctx context.Context, cue world.Cue) (world.Turn, error) {
	if err := s.open(); err != nil {
		return world.Turn{}, err
	}
	return s.town.minds.Converse(ctx, cue)
}

// Close stops the minds, if they were started.
func (s *Stopped) Close() error { return s.town.close() }
