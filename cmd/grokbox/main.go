// Grokbox is a sealed 8-bit town with four inhabitants, watched over SSH. This one binary runs the
// town, shows it, and looks after it. Run it with --help for the commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"grokbox/cmd/grokbox/config"
	"grokbox/cmd/grokbox/flags"
	"grokbox/sshd/command"
	"grokbox/world"
)

func main() {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // to ask for it would undo nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, stop) // a second signal does not wait for a clean stop
	os.Exit(Run(ctx, os.Args[1:]))
}

// Run runs one command line and returns its exit code.
func Run(ctx context.Context, args []string) int {
	root := rootCommand()
	root.SetArgs(append([]string{}, args...))
	understood := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		understood = true
		return flags.RefuseEmpty(cmd)
	}

	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return command.ExitOK
	}
	if code, said := errors.AsType[exitCode](err); said {
		return int(code)
	}
	report(err)
	if !understood {
		fmt.Fprintf(os.Stderr, "Run `%s --help` for more.\n", cmd.CommandPath())
	}
	if _, misconfigured := errors.AsType[config.Problem](err); misconfigured || !understood {
		return command.ExitUsage
	}
	return command.ExitFailed
}

// exitCode is the error of a command that has already said all there is to say.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

func report(err error) {
	prefix := "grokbox:"
	for line := range strings.Lines(err.Error()) {
		if line = world.Clean(line); line != "" {
			fmt.Fprintln(os.Stderr, prefix, line)
			prefix = strings.Repeat(" ", len(prefix))
		}
	}
}
