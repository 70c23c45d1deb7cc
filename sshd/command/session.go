package command

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"grokbox/world"
)

// pageWidth suits a default terminal; a command does not know the real one.
const pageWidth = 80

// session is one run of one command.
type session struct {
	Caller
	ctx  context.Context
	json bool
}

func (s *session) snapshot() (*world.Snapshot, error) {
	if snap := s.Town.Snapshot(); snap.Last > 0 {
		return snap, nil
	}
	return nil, errors.New("the town is not here yet: try again in a moment")
}

// WriteJSON writes value on one line, as every --json does.
func WriteJSON[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// show writes value as one line of JSON, or else whatever prose writes, with
// its tab-separated columns aligned.
func show[T any](s *session, value T, prose func(w io.Writer)) error {
	if s.json {
		return WriteJSON(s.Out, value)
	}
	var page strings.Builder
	columns := tabwriter.NewWriter(&page, 0, 0, 2, ' ', 0)
	prose(columns)
	if err := columns.Flush(); err != nil {
		return err
	}
	var trimmed strings.Builder
	for line := range strings.Lines(page.String()) {
		trimmed.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	_, err := io.WriteString(s.Out, trimmed.String())
	return err
}

// acted is how an operator's command names the town that it read or changed.
type acted struct {
	Folder string `json:"folder"`
	Done   string `json:"done,omitempty"`
}

func (s *session) acted(done string) acted { return acted{s.Controls.Folder(), done} }

func (a acted) write(w io.Writer) {
	if a.Done != "" {
		fmt.Fprintln(w, a.Done)
	}
	fmt.Fprintln(w, "Town:", a.Folder)
}

// report prints the result of an action.
func (s *session) report(done string, err error) error {
	if err != nil {
		return s.failed(err)
	}
	result := s.acted(done)
	return show(s, result, result.write)
}

func (s *session) failed(err error) error {
	return fmt.Errorf("%w (town: %s)", err, s.Controls.Folder())
}

// orEmpty makes a nil list print as [] rather than null.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
