package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/adrg/xdg"
	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"grokbox/cmd/grokbox/config"
	"grokbox/cmd/grokbox/folder"
	"grokbox/world"
	"grokbox/world/lab"
	"grokbox/world/store"
)

type interview struct {
	day                   int
	questions, transcript string
	json                  bool
}

func interviewCommand() *cobra.Command {
	var i interview
	cmd := &cobra.Command{
		Use:   "interview NAME",
		Short: "Question a copy of one bot",
		Long: `Question a copy of one bot as it was at a chosen time, and see the memories behind
each answer. The bot in the town never hears of it.

Questions are typed, or read one a line from --questions or a pipe. Nothing is
spent unless --mind names a provider here.`,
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
	who, err := world.ParseBot(name)
	if err != nil {
		return config.Problem{Where: "interview", Advice: err.Error()}
	}
	var town folder.Folder
	var subject *lab.Subject
	if err := study(cmd, func(dir folder.Folder, view *store.View) (err error) {
		town = dir
		subject, err = i.copyOf(cmd, view, who)
		return err
	}); err != nil {
		return err
	}
	questions := os.Stdin
	if i.questions != "" {
		if questions, err = os.Open(i.questions); err != nil {
			return err
		}
		defer questions.Close() //nolint:errcheck // only read
	}
	thinkers, err := openLabMinds(cmd, town, folder.Folder(hostPlace()))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, thinkers.Close()) }()
	kept, err := i.newTranscript(town, who)
	if err != nil {
		return err
	}
	defer func() {
		cmd.PrintErrf("Cost: $%.4f. The transcript is in %s.\n", thinkers.spent().USD(), kept.Name())
		err = errors.Join(err, kept.Close())
	}()
	fmt.Fprintf(io.MultiWriter(cmd.ErrOrStderr(), kept), "A copy of %s, as of day %d %s.\n\n", who.Name(), subject.At.Day(), subject.At.Clock())
	return i.converse(cmd, subject, thinkers, questions, kept)
}

func (i *interview) copyOf(cmd *cobra.Command, view *store.View, who world.Bot) (*lab.Subject, error) {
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
	return lab.Copy(cmd.Context(), view, who, at)
}

// newTranscript makes the file that keeps the exchange, anywhere but in the town's folder.
func (i *interview) newTranscript(town folder.Folder, who world.Bot) (*os.File, error) {
	if i.transcript == "" {
		dir := filepath.Join(xdg.StateHome, "grokbox")
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return nil, err
		}
		return os.CreateTemp(dir, fmt.Sprintf("interview-%s-%s-*.txt", who, time.Now().Format(time.DateOnly)))
	}
	home, _ := os.Stat(string(town))
	if beside, _ := os.Stat(filepath.Dir(i.transcript)); os.SameFile(home, beside) {
		return nil, config.Problem{Where: "--transcript", Advice: "an interview is kept apart from the town: choose a file outside " + string(town)}
	}
	return os.OpenFile(i.transcript, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
}

func (i *interview) converse(cmd *cobra.Command, subject *lab.Subject, thinkers *labMinds, questions *os.File, kept io.Writer) error {
	ctx, out, typed := cmd.Context(), cmd.OutOrStdout(), term.IsTerminal(questions.Fd())
	if typed {
		cmd.PrintErrln("Type a question and press Enter. Ctrl+D ends the interview.")
	}
	next := lineReader(ctx, questions, typed)
	for number := 1; ; number++ {
		if typed {
			cmd.PrintErr("> ")
		}
		question, err := next()
		if errors.Is(err, io.EOF) || errors.Is(err, context.Canceled) {
			return nil
		}
		var reply lab.Reply
		if err == nil && world.Clean(question) != "" {
			reply, err = subject.Ask(ctx, question, thinkers.think)
		}
		switch {
		case errors.Is(err, lab.ErrLongQuestion) && typed:
			cmd.PrintErrln(err)
		case err != nil:
			return fmt.Errorf("at line %d: %w", number, err)
		case reply.Question != "":
			if err := i.print(out, kept, reply, typed); err != nil {
				return err
			}
		}
	}
}

func (i *interview) print(out, kept io.Writer, reply lab.Reply, typed bool) error {
	asked := "> " + reply.Question + "\n"
	if _, err := fmt.Fprintln(kept, asked+reply.String()); err != nil {
		return err
	}
	if i.json {
		return json.NewEncoder(out).Encode(reply)
	}
	if typed {
		asked = "" // it is on the screen already
	}
	_, err := fmt.Fprintln(out, asked+reply.String())
	return err
}

// lineReader returns a function that reads the next line, and gives up when ctx ends.
func lineReader(ctx context.Context, from io.Reader, typed bool) func() (string, error) {
	if !typed {
		from = transform.NewReader(from, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	}
	lines := bufio.NewScanner(from)
	return func() (string, error) {
		read := make(chan bool, 1)
		go func() { read <- lines.Scan() }()
		select {
		case <-ctx.Done():
			return "", ctx.Err()
		case more := <-read:
			switch {
			case more:
				return lines.Text(), nil
			case errors.Is(lines.Err(), bufio.ErrTooLong):
				return "", errors.New("this is not a list of questions: the line never ends")
			case lines.Err() != nil:
				return "", lines.Err()
			}
			return "", io.EOF
		}
	}
}
