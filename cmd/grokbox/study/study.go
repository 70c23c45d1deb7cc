// Package study holds the lab's commands, which work on a copy of a town or only read it.
package study

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"grokbox/cmd/grokbox/flags"
	"grokbox/world"
)

// Commands returns simulate, report, replay and interview.
func Commands() []*cobra.Command {
	return []*cobra.Command{simulateCommand(), reportCommand(), replayCommand(), interviewCommand()}
}

// tickAt returns the tick of a day at the time that a flag gives, or otherwise if it gives none.
func tickAt(cmd *cobra.Command, flag string, day int, otherwise world.Tick) (world.Tick, error) {
	if !cmd.Flag(flag).Changed {
		return otherwise, nil
	}
	into, err := world.TimeOfDay(cmd.Flag(flag).Value.String())
	if err != nil {
		return 0, flags.Wrong(flag, err.Error())
	}
	return world.DayStart(day) + into, nil
}

// newFile never writes over a file that is there.
func newFile(path string, mode fs.FileMode) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("%s is already there: remove it, or choose another name", path)
	}
	return file, err
}
