package study

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/adrg/xdg"
	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"grokbox/cmd/grokbox/config"
	"grokbox/cmd/grokbox/flags"
	"grokbox/sshd/command"
	"grokbox/world"
	"grokbox/world/files"
	"grokbox/world/host/folder"
	"grokbox/world/lab"
	"grokbox/world/pack"
	"grokbox/world/store"
)

type interview struct {
	day                   int
	questions, transcript string
	json                  bool
	typed                 bool // the questions come from a terminal
}

func interviewCommand() *cobra.Command {
	var i interview
	cmd := &cobra.Command{
		Use:   "interview NAME",
		Short: "Question a copy of one bot",
		Long: `Question a copy of one bot as it was at a chosen time, and see the memories behind
each answer. The bot in the town never hears of it.

Questions are typed, or read one a line from --questions or a pipe. Nothing is
spent unless --mind, or the setting routes.interview, names a provider.`,
		Example: `  grokbox interview glitch
  grokbox interview root --day 40 --at 21:00 --questions corn.txt --mind grok`,
		Args:      cobra.ExactArgs(1),
		ValidArgs: []string{"spark", "bolt", "root", "glitch"},
		RunE:      func(cmd *cobra.Command, args []string) error { return i.run(cmd, args[0]) },
	}
	cmd.Flags().IntVar(&i.day, "day", 0, "copy the bot as it was on this day (default the latest)")
	cmd.Flags().String("at", "", "and at `HH:MM` (default as late as the record goes)")
	cmd.Flags().StringVar(&i.questions, "questions", "", "read the questions from `FILE`")
	cmd.Flags().StringVar(&i.transcript, "transcript", "", "keep the transcript in the new `FILE` (default one in ~/.local/state/grokbox)")
	cmd.Flags().BoolVar(&i.json, "json", false, "print each answer as a line of JSON")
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
	subject.File = func(ctx context.Context, q world.FileQuery) (filed world.Filed, err error) {
		err = town.View(ctx, func(view *store.View) (err error) {
			filed, err = view.Recollect(ctx, q)
			return err
		})
		return filed, err
	}
	questions, err := i.openQuestions()
	if err != nil {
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
	thinkers, err := openLabMinds(cmd, cfg, p, town)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, thinkers.Close()) }()
	kept, err := i.newTranscript(town, subject.Key)
	if err != nil {
		return err
	}
	defer func() {
		cmd.PrintErrf("Cost: $%.4f. The transcript is in %s.\n", thinkers.spent().USD(), kept.Name())
		err = errors.Join(err, kept.Close())
	}()
	fmt.Fprintf(io.MultiWriter(cmd.ErrOrStderr(), kept), "A copy of %s, as of day %d %s.\n\n", subject.Name, subject.At.Day(), subject.At.Clock())
	return i.converse(cmd, subject, thinkers, questions, kept)
}

func (i *interview) copyOf(cmd *cobra.Command, view *store.View, name string) (*lab.Subject, error) {
	about, err := view.About(cmd.Context())
	if err != nil {
		return nil, err
	}
	if !cmd.Flag("day").Changed {
		i.day = about.Tick.Day()
	}
	recording, err := lab.Rewind(cmd.Context(), view, i.day)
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

// newTranscript makes the file that keeps the exchange, anywhere but in the town's folder.
func (i *interview) newTranscript(town folder.Folder, who world.Key) (*os.File, error) {
	if i.transcript == "" {
		dir := filepath.Join(xdg.StateHome, "grokbox")
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return nil, err
		}
		return os.CreateTemp(dir, fmt.Sprintf("interview-%s-%s-*.txt", who, time.Now().Format(time.DateOnly)))
	}
	home, _ := os.Stat(string(town))
	if beside, _ := os.Stat(filepath.Dir(i.transcript)); os.SameFile(home, beside) {
		return nil, flags.Wrong("transcript", "an interview is kept apart from the town: choose a file outside "+string(town))
	}
	return newFile(i.transcript, 0o600)
}

func (i *interview) openQuestions() (io.Reader, error) {
	if i.questions != "" {
		return readQuestions(i.questions)
	}
	if i.typed = term.IsTerminal(os.Stdin.Fd()); i.typed {
		return os.Stdin, nil // a decoder would hold back a line too short to be a byte-order mark
	}
	return files.Decode(os.Stdin), nil
}

func (i *interview) converse(cmd *cobra.Command, subject *lab.Subject, thinkers *labMinds, questions io.Reader, kept io.Writer) error {
	ctx, lines := cmd.Context(), bufio.NewScanner(questions)
	askNext := func() error {
		question, err := nextQuestion(ctx, lines)
		if err != nil || question == "" {
			return err
		}
		reply, err := subject.Ask(ctx, question, thinkers.think)
		if err != nil {
			return err
		}
		return i.print(cmd.OutOrStdout(), kept, reply)
	}
	if i.typed {
		return prompt(cmd, askNext)
	}
	for number := 1; ; number++ {
		if err := askNext(); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("stopped at line %d: %w", number, err)
		}
	}
}

// prompt asks for questions at a terminal, where a wrong one can be typed again.
func prompt(cmd *cobra.Command, askNext func() error) error {
	cmd.PrintErrln("Type a question and press Enter. Ctrl+D ends the interview.")
	for {
		cmd.PrintErr("> ")
		switch err := askNext(); {
		case errors.Is(err, io.EOF), errors.Is(err, context.Canceled):
			cmd.PrintErrln()
			return nil
		case errors.Is(err, lab.ErrLongQuestion):
			cmd.PrintErrln(err)
		case err != nil:
			return err
		}
	}
}

func (i *interview) print(out, kept io.Writer, reply lab.Reply) error {
	asked := "> " + reply.Question + "\n"
	if _, err := fmt.Fprintln(kept, asked+reply.String()); err != nil {
		return err
	}
	if i.json {
		return command.WriteJSON(out, reply)
	}
	if i.typed {
		asked = "" // it is on the screen already
	}
	_, err := fmt.Fprintln(out, asked+reply.String())
	return err
}
