package experiment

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

	"grokbox/sshd/command"
	"grokbox/world"
	"grokbox/world/files"
	"grokbox/world/host/folder"
	"grokbox/world/lab"
	"grokbox/world/pack"
	"grokbox/world/store"
)

// Interview is one use of `interview`.
type Interview struct {
	Town    folder.Folder
	Pack    *pack.Pack
	Subject *lab.Subject

	Questions  string // a file; standard input if empty
	Transcript string // a new file; one in the user's state folder if empty
	JSON       bool
	Out        io.Writer
	Hiring     Hiring

	typed bool // the questions come from a terminal
}

// Hold puts every question, and says what that cost.
func (i *Interview) Hold(ctx context.Context) (err error) {
	i.Subject.File = func(ctx context.Context, q world.FileQuery) (filed world.Filed, err error) {
		err = i.Town.View(ctx, func(view *store.View) (err error) {
			filed, err = view.Recollect(ctx, q)
			return err
		})
		return filed, err
	}
	questions, err := i.openQuestions()
	if err != nil {
		return err
	}
	i.Hiring.Studied = []folder.Folder{i.Town}
	thinkers, err := Hire(ctx, i.Pack, i.Hiring)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, thinkers.Close()) }()
	kept, err := i.newTranscript()
	if err != nil {
		return err
	}
	defer func() {
		fmt.Fprintf(i.Hiring.Notes, "Cost: $%.4f. The transcript is in %s.\n", thinkers.Spent().USD(), kept.Name())
		err = errors.Join(err, kept.Close())
	}()
	fmt.Fprintf(io.MultiWriter(i.Hiring.Notes, kept), "A copy of %s, as of %s.\n\n", i.Subject.Name, lab.When(i.Subject.At))
	return i.converse(ctx, thinkers, questions, kept)
}

// newTranscript makes the file that keeps the exchange, anywhere but in the town's folder.
func (i *Interview) newTranscript() (*os.File, error) {
	if i.Transcript == "" {
		dir := filepath.Join(xdg.StateHome, "grokbox")
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return nil, err
		}
		return os.CreateTemp(dir, fmt.Sprintf("interview-%s-%s-*.txt", i.Subject.Key, time.Now().Format(time.DateOnly)))
	}
	home, _ := os.Stat(string(i.Town))
	if beside, _ := os.Stat(filepath.Dir(i.Transcript)); os.SameFile(home, beside) {
		return nil, wrong("transcript", "an interview is kept apart from the town: choose a file outside %s", i.Town)
	}
	return files.Create(i.Transcript, 0o600)
}

func (i *Interview) openQuestions() (io.Reader, error) {
	if i.Questions != "" {
		return readQuestions(i.Questions)
	}
	if i.typed = term.IsTerminal(os.Stdin.Fd()); i.typed {
		return os.Stdin, nil // a decoder would hold back a line too short to be a byte-order mark
	}
	return files.Decode(os.Stdin), nil
}

func (i *Interview) converse(ctx context.Context, thinkers *Minds, questions io.Reader, kept io.Writer) error {
	lines := bufio.NewScanner(questions)
	askNext := func() error {
		question, err := nextQuestion(ctx, lines)
		if err != nil || question == "" {
			return err
		}
		reply, err := i.Subject.Ask(ctx, question, thinkers.think)
		if err != nil {
			return err
		}
		return i.print(i.Out, kept, reply)
	}
	if i.typed {
		return prompt(i.Hiring.Notes, askNext)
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
func prompt(notes io.Writer, askNext func() error) error {
	fmt.Fprintln(notes, "Type a question and press Enter. Ctrl+D ends the interview.")
	for {
		fmt.Fprint(notes, "> ")
		switch err := askNext(); {
		case errors.Is(err, io.EOF), errors.Is(err, context.Canceled):
			fmt.Fprintln(notes)
			return nil
		case errors.Is(err, lab.ErrLongQuestion):
			fmt.Fprintln(notes, err)
		case err != nil:
			return err
		}
	}
}

func (i *Interview) print(out, kept io.Writer, reply lab.Reply) error {
	asked := "> " + reply.Question + "\n"
	if _, err := fmt.Fprintln(kept, asked+reply.String()); err != nil {
		return err
	}
	if i.JSON {
		return command.WriteJSON(out, reply)
	}
	if i.typed {
		asked = "" // it is on the screen already
	}
	_, err := fmt.Fprintln(out, asked+reply.String())
	return err
}
