// Grokbox is a sealed 8-bit town with four inhabitants, watched over SSH. This one binary runs the
// town, shows it, and looks after it. Run it with --help for the commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"grokbox/cmd/grokbox/config"
	"grokbox/cmd/grokbox/flags"
	"grokbox/sshd/command"
	"grokbox/world"
	"grokbox/world/host/folder"
)

// impatience is how long after one signal another ends the process at once. Sooner than that it is
// an echo: timeout(1) signals both the process and its group.
const impatience = time.Second

func main() {
	// Go's own exit code for a panic is 2, which here means a wrong setting that no restart mends.
	debug.SetTraceback("crash")
	folder.ForbidCores()
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // to ask for it would undo nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, func() { time.AfterFunc(impatience, stop) })
	os.Exit(Run(ctx, os.Args[1:]))
}

// Run runs one command line and returns its exit code.
func Run(ctx context.Context, args []string) int {
	root := rootCommand()
	root.SetArgs(append([]string{}, args...))
	understood := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		understood = true
		if err := flags.RefuseEmpty(cmd); err != nil {
			return err
		}
		return flags.RefuseOtherTown(cmd)
	}

	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return command.ExitOK
	}
	if code, said := errors.AsType[exitCode](err); said {
		return int(code)
	}
	if errors.Is(err, context.Canceled) { // only a signal cancels, and Go's words for it mean nothing to a user
		err = errors.New(strings.ReplaceAll(err.Error(), context.Canceled.Error(), "interrupted"))
	}
	report(err)
	if !understood {
		fmt.Fprintln(os.Stderr, command.Hint(cmd))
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
