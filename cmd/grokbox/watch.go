package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"grokbox/cmd/grokbox/config"
	"grokbox/cmd/grokbox/flags"
	"grokbox/sshd/control"
	"grokbox/world/host/folder"
)

// watch is the command with no name: the console, on the running town or on one started for it.
func watch(cmd *cobra.Command, _ []string) error {
	signal.Ignore(syscall.SIGPIPE) // `grokbox | head` must still stop the town cleanly
	dir, err := flags.Folder(cmd)
	if err != nil {
		return err
	}
	if _, err := dir.HasTown(); err != nil {
		return err
	}
	client, err := control.Dial(dir.Socket())
	if errors.Is(err, control.ErrNotRunning) {
		return startAndWatch(cmd, dir)
	} else if err != nil {
		return err
	}
	defer client.Close() //nolint:errcheck // the visit is over
	if given := slices.DeleteFunc(flags.Given(cmd), func(f config.Flag) bool { return f.Name == "town" }); len(given) > 0 {
		return fmt.Errorf("the town in %s is already running, so --%s cannot apply: leave it out, or stop that town first", dir, given[0].Name)
	}
	if err := attach(cmd.Context(), client); err != nil {
		return err
	}
	if dir.Running() {
		cmd.PrintErrf("The town in %s goes on.\n", dir)
	}
	return nil
}

func startAndWatch(cmd *cobra.Command, dir folder.Folder) error {
	log := &logFile{path: dir.Log()}
	defer log.Close() //nolint:errcheck // unbuffered
	s, err := setUp(cmd, log)
	if err != nil {
		return err
	}
	town, err := openTown(cmd, s)
	if err != nil {
		return err
	}
	cost, _ := town.Cost()
	cmd.PrintErrf("Started the town in %s: %s.\nOthers can watch with: %s\n", dir, cost, town.Invite())

	living, stop := context.WithCancel(context.WithoutCancel(cmd.Context()))
	stopped := make(chan error)
	go func() { stopped <- town.Run(living) }()
	client, err := control.Dial(dir.Socket())
	if err == nil {
		err = attach(cmd.Context(), client)
		_ = client.Close()
	}
	stop()
	if err := <-stopped; err != nil {
		return err
	}
	serve := []string{"grokbox serve"}
	for _, place := range []string{"town", "data"} {
		if given := cmd.Flag(place); given.Changed {
			serve = append(serve, "--"+place, shellWord(given.Value.String()))
		}
	}
	cmd.PrintErrf("Stopped the town. It is saved, and `%s` keeps it running without a screen.\n", strings.Join(serve, " "))
	return err
}

// attach shows the console or, without a terminal, the log, until the viewer leaves.
func attach(ctx context.Context, client *control.Client) error {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	var code int
	var err error
	if term.IsTerminal(os.Stdout.Fd()) {
		code, err = client.Attach(ctx, os.Stdin, os.Stdout)
	} else {
		code, err = client.Run(ctx, nil, nil, pipe{os.Stdout, hangUp}, os.Stderr)
	}
	switch {
	case ctx.Err() != nil:
		return nil // that is how a stream is left
	case err == nil && code != 0:
		return exitCode(code)
	}
	return err
}

// pipe notices that its reader has gone.
type pipe struct {
	to     io.Writer
	broken func()
}

func (p pipe) Write(data []byte) (int, error) {
	n, err := p.to.Write(data)
	if err != nil {
		p.broken()
	}
	return n, err
}

// logFile keeps one run's log off the screen. It is made at the first write, by when the town's
// folder exists and is locked. A slog handler never writes to it from two goroutines at once.
type logFile struct {
	path string
	file *os.File
}

func (l *logFile) Write(data []byte) (n int, err error) {
	if l.file == nil {
		if l.file, err = os.OpenFile(l.path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600); err != nil {
			return 0, err
		}
	}
	return l.file.Write(data)
}

func (l *logFile) Close() error { return l.file.Close() }
