package study

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"

	"github.com/spf13/cobra"

	"grokbox/cmd/grokbox/config"
	"grokbox/cmd/grokbox/flags"
	"grokbox/world"
	"grokbox/world/daemon"
	"grokbox/world/host/folder"
	"grokbox/world/pack"
	"grokbox/world/store"
)

// seedRange keeps a drawn seed short enough to type again.
const seedRange = 1_000_000

type simulation struct {
	days        int
	seed        uint64
	from        string
	json, quiet bool
}

func simulateCommand() *cobra.Command {
	var s simulation
	cmd := &cobra.Command{
		Use:   "simulate",
		Short: "Run a separate town as fast as its minds answer",
		Long: `Run a separate town for some days and print what is said. The town is kept in
--data, or else in a new temporary folder, and running it again there goes on
from where it stopped. A live town is never advanced: fork it with --from.

Nothing is spent unless --mind or --route names a provider here. The live
town's routes play no part. Its kill switch does, and its lowest cap is the
default limit.`,
		Example: `  grokbox simulate --days 10 --seed 7
  grokbox simulate --days 2 --mind grok --max-usd 0.25 --data ./run
  grokbox simulate --days 50 --from ~/.local/share/grokbox --quiet`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return s.run(cmd) },
	}
	cmd.Flags().IntVar(&s.days, "days", 1, "how many town days to finish")
	cmd.Flags().Uint64Var(&s.seed, "seed", 0, "the seed of a new town (default a random one)")
	cmd.Flags().StringVar(&s.from, "from", "", "begin with a copy of the town in `DIR`")
	cmd.Flags().BoolVar(&s.json, "json", false, "print one event a line as JSON")
	cmd.Flags().BoolVar(&s.quiet, "quiet", false, "print no transcript")
	addLabMindFlags(cmd)
	flags.AddRoutes(cmd)
	flags.AddPopulation(cmd)
	flags.Add(cmd, flags.Talk, flags.Reviewer)
	return cmd
}

func (s *simulation) run(cmd *cobra.Command) (err error) {
	if s.days < 1 || s.days > daemon.MaxDays {
		return flags.Wrong("days", fmt.Sprintf("it is %d: ask for 1 to %d", s.days, daemon.MaxDays))
	}
	var originals []folder.Folder
	if s.from != "" {
		if s.from, err = filepath.Abs(s.from); err != nil {
			return err
		}
		originals = append(originals, folder.Folder(s.from))
	}
	cfg, err := flags.Config(cmd)
	if err != nil {
		return err
	}
	cfg.KeepRoutesFromFlags()
	p, err := s.pack(cmd, cfg)
	if err != nil {
		return err
	}
	thinkers, err := openLabMinds(cmd, cfg, p, originals...)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, thinkers.Close()) }()
	dir, town, err := s.openTown(cmd)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, town.Close()) }()
	thinkers.obey(dir)
	before, err := town.About(cmd.Context())
	if err != nil {
		return err
	}

	ctx, stop := context.WithCancelCause(cmd.Context())
	defer stop(nil)
	record := newTranscript(cmd, s, max(before.Tick+1, world.Opening))
	if p.Population == nil { // the heap is so small that the collector would take a sixth of the run
		defer runtime.KeepAlive(make([]byte, 16<<20))
	}
	err = daemon.Simulate(ctx, daemon.Simulation{
		Store: town, Pack: p, Minds: stopping{thinkers, stop}, Settings: cfg.Rules(), Days: s.days,
		Recorded: record.add, Spent: func() float64 { return thinkers.spent().USD() }, Logger: labLogger(cmd),
		Modelled: thinkers.Modelled,
	})
	record.summarize(dir, before.Seed, thinkers)
	if left := record.daysLeft(); err != nil && left > 0 {
		return fmt.Errorf("stopped early: %w\nTo go on, run it again%s with: --data %s --days %d", err, s.leaveOut(), dir, left)
	}
	if turns := record.turns; err == nil && turns.Model == 0 && turns.Fallback > 0 {
		return errors.New("no reply of a model could be used")
	}
	return err
}

// pack returns the pack that is named, or else that of the town which is taken up or forked.
func (s *simulation) pack(cmd *cobra.Command, cfg *config.Config) (*pack.Pack, error) {
	if s.from != "" || !cmd.Flag("data").Changed {
		return flags.Pack(cmd, cfg, folder.Folder(s.from))
	}
	dir, err := flags.Folder(cmd)
	if err != nil {
		return nil, err
	}
	return flags.Pack(cmd, cfg, dir)
}

// leaveOut names the flag that a run which goes on must not be given again.
func (s *simulation) leaveOut() string {
	if s.from != "" {
		return " without --from, and"
	}
	return ""
}

// openTown makes, forks or takes up the town to run.
func (s *simulation) openTown(cmd *cobra.Command) (dir folder.Folder, town *store.Store, err error) {
	ctx, seeded := cmd.Context(), cmd.Flag("seed").Changed
	if seeded && s.from != "" {
		return "", nil, flags.Wrong("seed", "a fork keeps the seed of its original: leave out --seed or --from")
	}
	if s.from != "" {
		dir, err = s.fork(cmd)
	} else {
		dir, err = runFolder(cmd)
	}
	if err != nil {
		return "", nil, err
	}
	if store.Exists(string(dir)) {
		// Looked at first, because even opening a live town for writing could migrate it.
		if err := dir.View(ctx, func(view *store.View) error { return s.mayAdvance(ctx, view, dir, seeded) }); err != nil {
			return "", nil, err
		}
	}
	if !seeded {
		s.seed = rand.Uint64N(seedRange)
	}
	town, err = store.Open(ctx, string(dir), s.seed)
	return dir, town, err
}

func (s *simulation) fork(cmd *cobra.Command) (dir folder.Folder, err error) {
	err = folder.Folder(s.from).View(cmd.Context(), func(view *store.View) (err error) {
		if dir, err = runFolder(cmd); err != nil {
			return err
		}
		return view.Fork(cmd.Context(), string(dir))
	})
	return dir, err
}

func (s *simulation) mayAdvance(ctx context.Context, view *store.View, dir folder.Folder, seeded bool) error {
	about, err := view.About(ctx)
	switch {
	case err != nil:
		return err
	case about.Live():
		return fmt.Errorf("%s holds a live town, which only the clock may advance: simulate a copy with --from %s", dir, dir)
	case seeded && about.Seed != s.seed:
		return fmt.Errorf("the town in %s has seed %d: leave out --seed to go on with it, or choose another folder", dir, about.Seed)
	}
	return nil
}

// runFolder returns the folder that --data names, or else a new temporary one.
func runFolder(cmd *cobra.Command) (folder.Folder, error) {
	if !cmd.Flag("data").Changed {
		path, err := os.MkdirTemp("", "grokbox-")
		return folder.Folder(path), err
	}
	dir, err := flags.Folder(cmd)
	if err != nil {
		return "", err
	}
	return dir, dir.Claim()
}

// stopping ends a run when its minds may spend no more, before a fallback takes a model's place.
type stopping struct {
	*labMinds
	stop context.CancelCauseFunc
}

func (s stopping) Think(ctx context.Context, cue world.Cue) world.Turn {
	turn, err := s.think(ctx, cue)
	if err != nil {
		s.stop(err)
	}
	return turn
}
