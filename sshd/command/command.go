// Package command holds the commands that work both on the host and over SSH.
// [Run] runs one against a town; [Mount] gives the host's own command line the
// same names, flags and help.
package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"grokbox/world"
	"grokbox/world/operator"
)

// The exit codes.
const (
	ExitOK        = 0
	ExitFailed    = 1 // the command was understood and did not succeed
	ExitUsage     = 2 // the command line is wrong, and nothing was done
	ExitForbidden = 3 // the command is for operators
)

// Town is what commands read. All of it is public. A [*tui.Studio] is one, and so,
// while the daemon is down, is a studio that shows the last stored snapshot.
type Town interface {
	// Snapshot returns the latest picture.
	Snapshot() *world.Snapshot
	Log(ctx context.Context, q world.LogQuery) ([]world.Entry, error)
	world.Directory
	// Follow yields the entries after the given one as they come, until ctx ends.
	Follow(ctx context.Context, after world.ID) iter.Seq2[world.Entry, error]
}

// Caller is who runs a command, and on what.
type Caller struct {
	// Town may be nil for a command whose [Needs] leave it out.
	Town Town
	// Controls is nil for a spectator.
	Controls operator.Controls
	// LogLines is the most log entries that a spectator may ask for at once.
	// Zero marks the host, which is no spectator even without Controls.
	LogLines int
	// Env is the caller's own environment, which may name their time zone.
	Env []string

	// In is for a command whose [Needs] ask for it. If it is RawInput it is keys, which nobody has echoed.
	In       io.Reader
	RawInput bool
	Out, Err io.Writer
	// Replay shows the caller a console that begins at a moment. It is nil if they have no terminal.
	Replay func(moment world.Tick) error
}

// Needs says what a command uses, so that the host opens no more than that
// while the daemon is down: kill must work even if town.db does not.
type Needs struct {
	Town bool
	// Controls is set for an operator's command, and for status, which tells an operator more.
	Controls bool
	Input    bool
}

// spec declares one command.
type spec struct {
	use, short, example string
	args                cobra.PositionalArgs
	public              bool
	private             bool // its arguments are not for other operators or the log to see
	needs               Needs
	// bind declares the command's flags and returns what it does with them.
	bind func(*pflag.FlagSet) action
}

func (c spec) name() string { return strings.Fields(c.use)[0] }

type action func(s *session, args []string) error

// plain binds a command that has no flags of its own.
func plain(act action) func(*pflag.FlagSet) action {
	return func(*pflag.FlagSet) action { return act }
}

var specs = slices.Concat(
	[]spec{status, log, people, mind, recollect, rumors, chronicle, digest},
	[]spec{kill, unkill, budget, usage, audit, breakers, route},
	[]spec{viewers, kick, ban, unban, find, strike, unstrike, strikes},
	[]spec{talk, inbox, forget},
)

// build returns the cobra command. The action reaches run with its flags bound.
func (c spec) build(run func(cmd *cobra.Command, act action, args []string) error) *cobra.Command {
	cmd := &cobra.Command{Use: c.use, Short: c.short, Example: c.example, Args: cobra.NoArgs}
	if c.args != nil {
		cmd.Args = c.args
	}
	cmd.Flags().Bool("json", false, "print JSON")
	act := c.bind(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return run(cmd, act, args) }
	return cmd
}

// Run runs one command line and returns its exit code.
func Run(ctx context.Context, caller Caller, args []string) int {
	root := &cobra.Command{
		Use:               "grokbox",
		Short:             "A sealed 8-bit town. Connect with no command to watch it.",
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
		// The only other command that cobra adds is its completion hook, which
		// writes to the daemon's own stderr.
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			if cmd.Name() == cobra.ShellCompRequestCmd {
				return errors.New("completion works only on the host")
			}
			return nil
		},
	}
	code := ExitUsage                                 // until cobra has accepted the line
	for _, c := range world.Appended(specs, replay) { // the host has a replay of its own
		cmd := c.build(func(cmd *cobra.Command, act action, args []string) error {
			asJSON, _ := cmd.Flags().GetBool("json")
			err := act(&session{Caller: caller, ctx: ctx, json: asJSON}, args)
			if _, misused := errors.AsType[operator.Mistake](err); !misused {
				code = ExitFailed
			}
			return err
		})
		if !c.public && caller.Controls == nil {
			forbid(cmd, &code)
		}
		root.AddCommand(cmd)
	}
	root.SetArgs(append([]string{}, unprefixed(args)...)) // given nil, cobra would read the daemon's own arguments
	root.SetOut(caller.Out)
	root.SetErr(caller.Err)
	if cmd, err := root.ExecuteC(); err != nil {
		fmt.Fprintln(caller.Err, "grokbox:", world.Clean(err.Error()))
		if code == ExitUsage {
			fmt.Fprintln(caller.Err, Hint(cmd))
		}
		return code
	}
	return ExitOK
}

// unprefixed drops the program's name, which the help writes and the host needs.
func unprefixed(args []string) []string {
	if len(args) > 1 && args[0] == "grokbox" {
		return args[1:]
	}
	return args
}

// Hint follows the error of a wrong command line.
func Hint(cmd *cobra.Command) string {
	if cmd.HasAvailableSubCommands() {
		return fmt.Sprintf("`%s --help` lists the commands.", cmd.CommandPath())
	}
	return fmt.Sprintf("Usage: %s. Add --help for more.", cmd.UseLine())
}

// forbid turns an operator's command into a refusal, whatever follows its name.
func forbid(cmd *cobra.Command, code *int) {
	cmd.Hidden, cmd.DisableFlagParsing, cmd.Args = true, true, cobra.ArbitraryArgs
	cmd.RunE = func(*cobra.Command, []string) error {
		*code = ExitForbidden
		return fmt.Errorf("%s is for operators: connect as operator@ with a listed key", cmd.Name())
	}
}

// Mount returns the commands for the host's command line. Each parses its own
// flags and then hands dispatch a line to give to [Run], in the daemon or here.
func Mount(dispatch func(cmd *cobra.Command, line []string, needs Needs) error) []*cobra.Command {
	var commands []*cobra.Command
	for _, c := range specs {
		commands = append(commands, c.build(func(cmd *cobra.Command, _ action, args []string) error {
			line := []string{cmd.Name()}
			cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
				if flag.Changed {
					line = append(line, "--"+flag.Name+"="+flag.Value.String())
				}
			})
			if len(args) > 0 {
				line = slices.Concat(line, []string{"--"}, args)
			}
			return dispatch(cmd, line, c.needs)
		}))
	}
	return commands
}

// misuse is a fault in the command line that cobra could not see.
func misuse(format string, args ...any) error { return operator.Mistaken(fmt.Errorf(format, args...)) }
