package study

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"grokbox/cmd/grokbox/flags"
	"grokbox/sshd/command"
	"grokbox/tui/report"
	"grokbox/world/host/folder"
	"grokbox/world/lab"
	"grokbox/world/store"
)

// pipedWidth is how wide each run's column is when there is no terminal to measure.
const pipedWidth = 80

func reportCommand() *cobra.Command {
	var days, versus string
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "report",
		Short: "Say what happened in a town, with charts",
		Long: `Answer the questions that people watch the town for, with the lines that show it,
and chart its rumors, bonds, talk and cost. It only reads, so the town may be running.`,
		Example: `  grokbox report --days 100-200
  grokbox report --data ./grok --versus ./offline`,
		Args: cobra.NoArgs,
	}
	cmd.Flags().StringVar(&days, "days", "", "only these days: a `RANGE` such as 12, 10-20 or 100- (default all)")
	cmd.Flags().StringVar(&versus, "versus", "", "set the town in `DIR` beside this one")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the same figures as JSON, one line for each town")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		runs, err := studyRuns(cmd, days, versus)
		if err != nil {
			return err
		}
		if asJSON {
			for _, run := range runs {
				if err := command.WriteJSON(cmd.OutOrStdout(), run.Report); err != nil {
					return err
				}
			}
			return nil
		}
		width, _, err := term.GetSize(os.Stdout.Fd())
		if err != nil {
			width = pipedWidth * len(runs)
		}
		_, err = fmt.Fprint(colorprofile.NewWriter(cmd.OutOrStdout(), os.Environ()), report.Page(width, runs...))
		return err
	}
	return cmd
}

func studyRuns(cmd *cobra.Command, days, versus string) (runs []report.Run, err error) {
	first, last, err := parseDays(days)
	if err != nil {
		return nil, err
	}
	dir, err := flags.Folder(cmd)
	if err != nil {
		return nil, err
	}
	towns := []folder.Folder{dir}
	if versus != "" {
		if dir, err = folder.At(versus); err != nil {
			return nil, err
		}
		towns = append(towns, dir)
	}
	for _, dir := range towns {
		err := dir.View(cmd.Context(), func(view *store.View) error {
			figures, err := lab.Study(cmd.Context(), view, first, last)
			if err != nil {
				return fmt.Errorf("in %s, %w", dir, err)
			}
			runs = append(runs, report.Run{Name: string(dir), Report: figures})
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return runs, nil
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
