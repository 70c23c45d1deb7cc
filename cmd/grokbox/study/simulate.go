package study

import (
	"cmp"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"grokbox/cmd/grokbox/config"
	"grokbox/cmd/grokbox/flags"
	"grokbox/world/daemon"
	"grokbox/world/host/experiment"
	"grokbox/world/host/folder"
	"grokbox/world/lab"
)

type simulation struct {
	experiment.Experiment
	seed        uint64
	seeds, from string
	without     []string
}

func simulateCommand(version string) *cobra.Command {
	var s simulation
	s.Setup.Version = version
	cmd := &cobra.Command{
		Use:   "simulate",
		Short: "Run a separate town, or an experiment, as fast as its minds answer",
		Long: `Run a separate town for some days and print what is said. The town is kept in
--data, or else in a new temporary folder, and running it again there goes on
from where it stopped, with the settings that it had. A live town is never
advanced: fork it with --from.

--plant gives somebody a rumor. After its text may come "; when=day 2 17:00",
which makes it an invitation, "; where=PLACE", and "; from=day 1 14:00" to plant
it later. A sealed town that has taken one can never be served.

Nothing is spent unless --mind or --route names a provider here. The live
town's routes play no part. Its kill switch does, and its lowest cap is the
default limit.`,
		Example: `  grokbox simulate --days 10 --seed 7
  grokbox simulate --days 2 --mind grok --max-usd 0.25 --data ./run
  grokbox simulate --days 50 --from ~/.local/share/grokbox --quiet
  grokbox simulate --days 2 --seeds 1-20 --data ./party --without planning \
    --plant 'root=there is a party at the well; when=day 2 17:00'`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return s.run(cmd) },
	}
	f := cmd.Flags()
	f.IntVar(&s.Days, "days", 1, "how many town days to finish or, in a group, for each run to have")
	f.Uint64Var(&s.seed, "seed", 0, "the seed of a new town (default a random one)")
	f.StringVar(&s.seeds, "seeds", "", "run a group, on all cores: a town for each of the `SEEDS`, such as 1-20")
	f.StringVar(&s.from, "from", "", "begin with a copy of the town in `DIR`")
	f.StringArrayVar(&s.Plants, "plant", nil, "give somebody a rumor or an invitation, as `NAME=TEXT`; repeat it for more")
	f.StringSliceVar(&s.without, "without", nil, "take away some `PARTS`: reflection, planning, memory, overhearing, or none")
	f.BoolVar(&s.Setup.Record, "record", false, "keep each request and reply, for report --csv")
	f.BoolVar(&s.Setup.NoCache, "no-cache", false, "neither read nor write the cache of replies")
	f.BoolVar(&s.Output.JSON, "json", false, "print one event, or one finished run of a group, a line as JSON")
	f.BoolVar(&s.Output.Quiet, "quiet", false, "print no transcript")
	addLabMindFlags(cmd)
	flags.AddRoutes(cmd)
	flags.AddPopulation(cmd)
	flags.Add(cmd, flags.Talk, flags.Memories, flags.Reviewer)
	return cmd
}

func (s *simulation) run(cmd *cobra.Command) error {
	if err := s.readFlags(cmd); err != nil {
		return err
	}
	cfg, err := flags.Config(cmd)
	if err != nil {
		return err
	}
	cfg.KeepRoutesFromFlags()
	group, err := experiment.GroupIn(cmd.Context(), s.Dir)
	if err != nil {
		return err
	}
	if s.Pack, err = flags.Pack(cmd, cfg, cmp.Or(s.From, group.Like, s.Dir)); err != nil {
		return err
	}
	if s.Pack.Population == nil {
		// A cast's heap is a few MiB, so the collector would run every other town day.
		defer debug.SetGCPercent(debug.SetGCPercent(400))
	}
	if s.Hiring, err = hiring(cmd, cfg); err != nil {
		return err
	}
	s.readSettings(cmd, cfg)
	s.Output.Log, s.Output.Bar = cmd.OutOrStdout(), term.IsTerminal(os.Stderr.Fd())
	return s.Run(cmd.Context())
}

func (s *simulation) readFlags(cmd *cobra.Command) (err error) {
	given := cmd.Flags().Changed
	if s.Days < 1 || s.Days > daemon.MaxDays {
		return flags.Wrong("days", fmt.Sprintf("it is %d: ask for 1 to %d", s.Days, daemon.MaxDays))
	} else if !given("days") {
		s.Days = 0
	}
	if given("seed") {
		s.Seed = &s.seed
	}
	if given("seeds") {
		if s.Seeds, err = lab.ParseSeeds(s.seeds); err != nil {
			return flags.Wrong("seeds", err.Error())
		}
	}
	if given("without") && len(s.without) == 0 {
		return flags.Wrong("without", "it is empty: name a part, or none")
	}
	s.Setup.Without, err = experiment.ParseFaculties(s.without)
	if err == nil && given("from") {
		s.From, err = folder.At(s.from)
	}
	if err == nil && given("data") {
		s.Dir, err = flags.Folder(cmd)
	}
	return err
}

// readSettings lets the usual config file set up a new run. It is there for the live town, and changes no run that has begun.
func (s *simulation) readSettings(cmd *cobra.Command, cfg *config.Config) {
	given := cmd.Flags().Changed
	told := func(key string) bool { return cfg.Overridden(key) || given("config") && cfg.Where(key) != "" }
	if s.Setup.Chosen.Memories = cfg.Memories; cfg.Where("talk") != "" {
		s.Setup.Chosen.Talk = cfg.Talk
	}
	s.Told = experiment.Told{
		Mind: given("mind"), Talk: told("talk"), Memories: told("memories"), Without: given("without"), Record: given("record"), NoCache: given("no-cache"),
		Model: func(name string) bool {
			return cfg.Where("providers."+name+".model")+cfg.Where("providers."+name+".effort") != ""
		},
	}
}
