package study

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"grokbox/cmd/grokbox/flags"
	"grokbox/sshd/command"
	"grokbox/tui/report"
	"grokbox/world/host/experiment"
	"grokbox/world/host/folder"
)

// pipedWidth is how wide each run's column is when there is no terminal to measure.
const pipedWidth = 80

type reporting struct {
	experiment.Survey
	days   string
	versus []string
	json   bool
}

func reportCommand() *cobra.Command {
	var r reporting
	cmd := &cobra.Command{
		Use:   "report",
		Short: "Say what happened in a town or a group of runs, with charts",
		Long: `Answer the questions that people watch the town for, with the lines that show it,
trace what was planted, and chart its rumors, bonds, talk and cost. For a group
from simulate --seeds, give means and intervals. It only reads, so the town may be running.`,
		Example: `  grokbox report --days 100-200
  grokbox report --data ./grok --versus ./offline
  grokbox report --data ./party --csv ./tables`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return r.run(cmd) },
	}
	cmd.Flags().StringVar(&r.days, "days", "", "only these days: a `RANGE` such as 12, 10-20 or 100- (default all)")
	cmd.Flags().StringArrayVar(&r.versus, "versus", nil, "set the town or group in `DIR` beside this one; repeat it for more")
	cmd.Flags().BoolVar(&r.json, "json", false, "print the same figures as JSON, one line for each town or group")
	cmd.Flags().StringVar(&r.CSV, "csv", "", "write tidy tables into `DIR`, in place of the charts")
	return cmd
}

func (r *reporting) run(cmd *cobra.Command) (err error) {
	if r.First, r.Last, err = parseDays(r.days); err != nil {
		return err
	}
	if err := r.findSources(cmd); err != nil {
		return err
	}
	reports, groups, err := r.Read(cmd.Context())
	if err != nil {
		return err
	}
	if r.CSV != "" {
		cmd.PrintErrf("Wrote the tables to %s. Its columns.csv explains them.\n", r.CSV)
		for _, group := range groups {
			if len(group.LeftOut) > 0 {
				cmd.PrintErrf("They leave out %d unfinished runs of %s.\n", len(group.LeftOut), group.Name)
			}
		}
	}
	width, _, notTerminal := term.GetSize(os.Stdout.Fd())
	if notTerminal != nil {
		width = pipedWidth * len(r.Sources)
	}
	out := colorprofile.NewWriter(cmd.OutOrStdout(), os.Environ())
	switch {
	case r.json && groups != nil:
		return writeEach(cmd.OutOrStdout(), groups)
	case r.json:
		return writeEach(cmd.OutOrStdout(), reports)
	case r.CSV != "":
	case groups != nil:
		_, err = fmt.Fprint(out, report.Groups(width, groups...))
	default:
		runs := make([]report.Run, len(reports))
		for i := range runs {
			runs[i] = report.Run{Name: string(r.Sources[i].Dir), Report: reports[i]}
		}
		_, err = fmt.Fprint(out, report.Page(width, runs...))
	}
	return err
}

func (r *reporting) findSources(cmd *cobra.Command) error {
	dir, err := flags.Folder(cmd)
	if r.Sources = []experiment.Source{{Name: string(dir), Dir: dir}}; cmd.Flag("data").Changed {
		r.Sources[0].Name = filepath.Clean(cmd.Flag("data").Value.String())
	}
	if slices.Contains(r.versus, "") {
		return flags.Wrong("versus", "it is empty: give it a folder, or leave the flag out")
	}
	for _, path := range r.versus {
		if err == nil {
			dir, err = folder.At(path)
			r.Sources = append(r.Sources, experiment.Source{Name: filepath.Clean(path), Dir: dir})
		}
	}
	return err
}

func writeEach[T any](w io.Writer, values []T) error {
	for _, value := range values {
		if err := command.WriteJSON(w, value); err != nil {
			return err
		}
	}
	return nil
}

// parseDays reads "12", "10-20", "100-" or "-50". An open end is 0.
func parseDays(text string) (first, last int, err error) {
	from, to, isRange := strings.Cut(text, "-")
	if !isRange {
		to = from
	}
	day := func(text string) int {
		if text = strings.TrimSpace(text); text == "" {
			return 0
		}
		n, notNumber := strconv.ParseInt(text, 10, 32)
		if notNumber != nil || n < 1 {
			err = flags.Wrong("days", fmt.Sprintf("%q is not a day: write 12, 10-20 or 100-, counting from 1", text))
		}
		return int(n)
	}
	first, last = day(from), day(to)
	return first, last, err
}
