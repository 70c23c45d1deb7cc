package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"grokbox/cmd/grokbox/config"
	"grokbox/cmd/grokbox/flags"
	"grokbox/cmd/grokbox/live"
	"grokbox/minds/budget"
	"grokbox/sshd"
	"grokbox/sshd/command"
	"grokbox/sshd/control"
	"grokbox/world/converse"
	"grokbox/world/files"
	"grokbox/world/host/controls"
	"grokbox/world/host/folder"
	"grokbox/world/store"
)

// runShared runs one of the commands that also work over SSH: in the daemon, or on the files while it is down.
func runShared(cmd *cobra.Command, line []string, needs command.Needs) error {
	dir, err := flags.Folder(cmd)
	switch {
	case err != nil:
		return err
	case cmd.Name() == "kill" && !flags.NamesTown(cmd):
		return killAll(cmd, dir, needs)
	case cmd.Name() == "unkill" && !flags.NamesTown(cmd):
		return unkillOne(cmd, dir, line, needs)
	}
	if err := dir.Enter(); err != nil {
		return err
	}
	return runIn(cmd, dir, line, needs, cmd.OutOrStdout())
}

func isNoTown(err error) bool { return errors.Is(err, store.ErrNoTown) }

func requireTownFor(dir folder.Folder, needs command.Needs) error {
	err := dir.RequireTown()
	if isNoTown(err) && !needs.Town && (dir.Has(budget.FileName) || dir.Running()) {
		return nil // the money can be stopped even if the town is lost
	}
	return err
}

func runIn(cmd *cobra.Command, dir folder.Folder, line []string, needs command.Needs, out io.Writer) error {
	if err := requireTownFor(dir, needs); err != nil {
		return err
	}
	var in io.Reader
	if needs.Input && term.IsTerminal(os.Stdin.Fd()) {
		in, line = os.Stdin, slices.Insert(line, 1, command.TypedFlag)
	} else if needs.Input {
		in = files.Decode(os.Stdin)
	}
	// Every governor obeys this mark, so a kill holds even against a daemon that is starting, stopping
	// or frozen. If it cannot be made, the command itself has other ways, and says how they went.
	marked := cmd.Name() == "kill" && budget.MarkKilled(string(dir)) == nil
	code, err := runInDaemon(cmd, dir, line, in, out)
	if errors.Is(err, control.ErrNotRunning) {
		code, err = runOnFiles(cmd, dir, line, needs, in, out)
	}
	switch {
	case err != nil && marked:
		return fmt.Errorf("%w\nThe kill switch of the town in %s is on all the same, but that is not in its audit", err, dir)
	case err == nil && code != command.ExitOK:
		return exitCode(code)
	}
	return err
}

func runInDaemon(cmd *cobra.Command, dir folder.Folder, line []string, in io.Reader, out io.Writer) (int, error) {
	client, err := control.Dial(dir.Socket())
	if err != nil {
		return 0, err
	}
	defer client.Close() //nolint:errcheck // the command has had its answer
	return client.Run(cmd.Context(), line, in, out, cmd.ErrOrStderr())
}

func runOnFiles(cmd *cobra.Command, dir folder.Folder, line []string, needs command.Needs, in io.Reader, out io.Writer) (int, error) {
	ctx, cancel := context.WithCancel(cmd.Context())
	defer cancel()
	caller := command.Caller{In: in, Out: out, Err: cmd.ErrOrStderr()}
	if needs.Controls {
		d := controls.Open(ctx, dir)
		defer d.Close()
		minds := live.NewStopped(ctx, dir, func() (*config.Config, error) { return flags.Config(cmd) })
		defer minds.Close() //nolint:errcheck // every call has been settled
		d.Talk = &converse.Town{Folder: string(dir), Think: minds.Converse}
		if cmd.Name() != "status" || !errors.Is(d.Unopened(), budget.ErrNoLedger) { // a lab run's town has a status, but no money
			caller.Controls = d.For(sshd.Host)
		}
	}
	if needs.Town {
		var err error
		if caller.Town, err = studioOnRecord(ctx, dir); err != nil {
			return 0, err
		}
	}
	return command.Run(ctx, caller, line), nil
}
