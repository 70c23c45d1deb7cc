package study

import (
	"errors"

	"github.com/spf13/cobra"

	"grokbox/cmd/grokbox/config"
	"grokbox/cmd/grokbox/flags"
	"grokbox/world"
	"grokbox/world/host/experiment"
	"grokbox/world/lab"
	"grokbox/world/pack"
	"grokbox/world/store"
)

type interview struct {
	experiment.Interview
	day int
}

func interviewCommand() *cobra.Command {
	var i interview
	cmd := &cobra.Command{
		Use:   "interview NAME",
		Short: "Question a copy of one person",
		Long: `Question a copy of one person as they were at a chosen time, and see the memories behind
each answer. The one in the town never hears of it.

Questions are typed, or read one a line from --questions or a pipe. Nothing is
spent unless --mind, or the setting routes.interview, names a provider.`,
		Example: `  grokbox interview glitch
  grokbox interview root --day 40 --at 21:00 --questions corn.txt --mind grok`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return i.run(cmd, args[0]) },
	}
	cmd.Flags().IntVar(&i.day, "day", 0, "copy them as they were on this day (default the latest)")
	cmd.Flags().String("at", "", "and at `HH:MM` (default as late as the record goes)")
	cmd.Flags().StringVar(&i.Questions, "questions", "", "read the questions from `FILE`")
	cmd.Flags().StringVar(&i.Transcript, "transcript", "", "keep the transcript in the new `FILE` (default one in ~/.local/state/grokbox)")
	cmd.Flags().BoolVar(&i.JSON, "json", false, "print each answer as a line of JSON")
	addLabMindFlags(cmd)
	return cmd
}

func (i *interview) run(cmd *cobra.Command, name string) (err error) {
	town, err := flags.Folder(cmd)
	if err != nil {
		return err
	}
	var subject *lab.Subject
	var p *pack.Pack
	if err := town.View(cmd.Context(), func(view *store.View) (err error) {
		if p, err = view.Pack(cmd.Context()); err == nil {
			subject, err = i.copyOf(cmd, view, name)
		}
		return err
	}); err != nil {
		return err
	}
	cfg, err := flags.Config(cmd)
	if err != nil {
		return err
	}
	if err := cfg.Cast(p, func(who world.Key) bool { return who == subject.Key }, func(world.Key) bool { return true }); err != nil {
		return err
	}
	cfg.KeepInterviewRoute(subject.Key)
	if i.Hiring, err = hiring(cmd, cfg); err != nil {
		return err
	}
	i.Town, i.Pack, i.Subject, i.Out = town, p, subject, cmd.OutOrStdout()
	return i.Hold(cmd.Context())
}

func (i *interview) copyOf(cmd *cobra.Command, view *store.View, name string) (*lab.Subject, error) {
	about, err := view.About(cmd.Context())
	if err != nil {
		return nil, err
	}
	if !cmd.Flag("day").Changed {
		i.day = about.Tick.Day()
	}
	recording, err := view.Recording(cmd.Context(), i.day)
	if err != nil {
		return nil, err
	}
	at, err := tickAt(cmd, "at", i.day, recording.Last)
	if err != nil {
		return nil, err
	}
	if at < recording.First || at > recording.Last {
		return nil, recording.Bounds()
	}
	subject, err := lab.Find(cmd.Context(), view, name, at)
	if _, unknown := errors.AsType[world.UnknownName](err); unknown {
		return nil, config.Problem{Where: "interview", Advice: err.Error()}
	}
	return subject, err
}
