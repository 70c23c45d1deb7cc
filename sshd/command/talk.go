package command

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"grokbox/world"
	"grokbox/world/operator"
)

const (
	// resumeLines is how much of a conversation is shown to one who comes back to it at a keyboard.
	resumeLines = 6
	// longestLine, in bytes, is far past any message, so that a long one is refused by its own limit.
	longestLine = 1 << 20
	talkPrompt  = "> "
)

// TypedFlag tells `talk` that its lines come from a keyboard, on a terminal that does its own editing.
const TypedFlag = "--typed"

var talk = spec{
	use: "talk NAME[,NAME]|CIRCLE", short: "Talk with people of an open town, in private",
	example: "  talk ada\n  talk ada,old-tom\n  echo 'Who mends nets?' | grokbox talk net loft --json\n  talk ada --history",
	args:    cobra.MinimumNArgs(1), needs: Needs{Controls: true, Input: true}, private: true,
	bind: func(flags *pflag.FlagSet) action {
		history := flags.Bool("history", false, "print the whole conversation so far, and say nothing")
		typed := flags.Bool(TypedFlag[2:], false, "")
		_ = flags.MarkHidden(TypedFlag[2:]) // it has just been declared
		return func(s *session, args []string) error {
			c, err := s.Controls.Conversations().Begin(s.ctx, strings.Join(args, " "))
			switch {
			case err != nil:
				return err
			case *history:
				said, err := c.History(s.ctx, operatorLines)
				return errors.Join(err, s.showMessages(said))
			}
			return s.converse(c, *typed || s.RawInput)
		}
	},
}

// Reads reports whether a command line may be one that reads the caller's input.
func Reads(args []string) bool {
	return slices.ContainsFunc(specs, func(c spec) bool { return c.needs.Input && slices.Contains(args, c.name()) })
}

// Discreet returns as much of a command line as others may be shown.
func Discreet(line string) string {
	words := world.Words(line)
	if c, ok := world.Find(specs, func(c spec) bool { return c.private && slices.Contains(words, c.name()) }); ok {
		return c.name()
	}
	return line
}

func (s *session) converse(c operator.Conversation, typed bool) error {
	earlier, err := c.History(s.ctx, resumeLines)
	if err != nil {
		return err
	}
	if typed {
		fmt.Fprintf(s.Err, "Talking with %s, in private. Ctrl+D leaves, and the conversation is kept.\n", c.Title())
	}
	if err := s.showMessages(world.Only(earlier, func(m world.Message) bool { return m.Pending || typed && !s.json })); err != nil {
		return err
	}
	var told string
	for number, next := 1, s.lineReader(typed); ; number++ {
		line, err := next()
		if errors.Is(err, io.EOF) || typed && errors.Is(err, context.Canceled) {
			if typed {
				fmt.Fprintln(s.Err) // past the prompt
			}
			return nil
		}
		var replies operator.Replies
		if err == nil {
			replies, err = c.Say(s.ctx, line)
		}
		switch {
		case typed && errors.Is(err, operator.ErrLongMessage):
			fmt.Fprintf(s.Err, "Not sent: %v.\n", err)
		case err != nil:
			return fmt.Errorf("stopped at line %d: %w", number, err)
		case replies.Trouble != nil && replies.Trouble.Error() != told:
			told = replies.Trouble.Error()
			fmt.Fprintln(s.Err, "The offline mind stands in:", world.Clean(told))
		}
		if err := s.showMessages(replies.Messages); err != nil {
			return err
		}
	}
}

// lineReader returns what gives the caller's next line, or an error as soon as the command is interrupted.
func (s *session) lineReader(typed bool) func() (string, error) {
	lines := bufio.NewScanner(s.In)
	lines.Buffer(nil, longestLine)
	read := func() (string, error) {
		if typed {
			fmt.Fprint(s.Err, talkPrompt)
		}
		switch {
		case lines.Scan():
			return lines.Text(), nil
		case errors.Is(lines.Err(), bufio.ErrTooLong):
			return "", fmt.Errorf("%v, and this is no text", operator.ErrLongMessage) //nolint:errorlint // there is no reading on from it
		}
		return "", cmp.Or(lines.Err(), io.EOF)
	}
	if s.RawInput {
		read = term.NewTerminal(struct {
			io.Reader
			io.Writer
		}{s.In, s.Out}, talkPrompt).ReadLine
	}
	return func() (line string, err error) {
		type result struct {
			line string
			err  error
		}
		done := make(chan result, 1)
		go func() { line, err := read(); done <- result{line, err} }()
		select {
		case r := <-done:
			return r.line, r.err
		case <-s.ctx.Done():
			return "", s.ctx.Err()
		}
	}
}

func (s *session) showMessages(messages []world.Message) error {
	for _, m := range messages {
		if err := show(s, m, func(w io.Writer) { fmt.Fprintln(w, messageLine(m)) }); err != nil {
			return err
		}
	}
	return nil
}

func messageLine(m world.Message) string {
	switch {
	case m.Who == world.Nobody:
		return talkPrompt + m.Text
	case m.Source == world.FromFallback:
		return m.Name + " (fallback): " + m.Text
	}
	return m.Name + ": " + m.Text
}
