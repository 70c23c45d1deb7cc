package tui

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/term"
)

// WatchHere is Watch for a spectator at this process's own terminal.
func (s *Studio) WatchHere(ctx context.Context, in, out *os.File) error {
	if !term.IsTerminal(in.Fd()) || !term.IsTerminal(out.Fd()) {
		return errors.New("the console needs a terminal: run this without a pipe or a redirection")
	}
	keys, err := uv.NewCancelReader(in)
	if err != nil {
		return err
	}
	defer keys.Cancel() // leaves what is typed next for the shell
	cooked, err := term.MakeRaw(in.Fd())
	if err != nil {
		return err
	}
	defer term.Restore(in.Fd(), cooked) //nolint:errcheck // fails only if the terminal is gone

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	resizes := resizesOf(ctx, out)
	return s.Watch(ctx, Visit{In: keys, Out: out, Term: os.Getenv("TERM"), Env: os.Environ(), Size: sizeOf(out), Resizes: resizes})
}

func sizeOf(terminal *os.File) Size {
	w, h, _ := term.GetSize(terminal.Fd()) // on failure 0, which stands for the usual size
	return Size{w, h}
}

func resizesOf(ctx context.Context, terminal *os.File) <-chan Size {
	signals, sizes := make(chan os.Signal, 1), make(chan Size)
	signal.Notify(signals, syscall.SIGWINCH)
	context.AfterFunc(ctx, func() {
		signal.Stop(signals)
		close(signals)
	})
	go func() {
		for range signals {
			select {
			case sizes <- sizeOf(terminal):
			case <-ctx.Done():
			}
		}
	}()
	return sizes
}
