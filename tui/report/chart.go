package report

import (
	"fmt"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"grokbox/world/lab"
)

// The terminal's own sixteen colours, so that the charts suit a light theme as well as a dark one.
var (
	heading = lipgloss.NewStyle().Bold(true).Underline(true)
	strong  = lipgloss.NewStyle().Bold(true)
	verdict = lipgloss.NewStyle().Bold(true).Foreground(lipgloss.Yellow)
	faint   = lipgloss.NewStyle().Faint(true)
	plotted = lipgloss.NewStyle().Foreground(lipgloss.Cyan)
)

const (
	figureWidth = 13
	roomy       = 72 // a column that can spare its labels more
)

// column is one report's share of the page.
type column struct {
	width int
	lines []string
}

func (c *column) add(line string) { c.lines = append(c.lines, ansi.Truncate(line, c.width, "…")) }

// wrap adds text that flows under an indent.
func (c *column) wrap(indent int, style lipgloss.Style, text string) {
	for line := range strings.SplitSeq(ansi.Wrap(text, c.width-indent, ""), "\n") {
		c.add(strings.Repeat(" ", indent) + style.Render(line))
	}
}

func (c *column) labelWidth() int {
	if c.width >= roomy {
		return 24
	}
	return 17
}

func (c *column) plotWidth() int { return c.width - c.labelWidth() - figureWidth - 2 }

// row adds a label, a plot and the figure that it shows.
func (c *column) row(label, plot, figure string) {
	c.add(fmt.Sprintf("%s %s %*s", fitted(label, c.labelWidth()), plotted.Render(fmt.Sprintf("%-*s", c.plotWidth(), plot)), figureWidth, figure))
}

// fitted pads a label or shortens it, first of all a pair's to their first names.
func fitted(label string, width int) string {
	if a, b, pair := strings.Cut(label, " and "); pair && ansi.StringWidth(label) > width {
		a, _, _ = strings.Cut(a, " ")
		b, _, _ = strings.Cut(b, " ")
		label = a + " and " + b
	}
	return lipgloss.PlaceHorizontal(width, lipgloss.Left, ansi.Truncate(label, width, "…"))
}

// bars adds a row for each tally, as its share of them all.
func (c *column) bars(tallies []lab.Tally) {
	total, most := 0, 1
	for _, t := range tallies {
		total, most = total+t.Count, max(most, t.Count)
	}
	for _, t := range tallies {
		cells := (t.Count*c.plotWidth() + most - 1) / most
		c.row(t.Name, strings.Repeat("■", cells), fmt.Sprintf("%d %4s", t.Count, percent(t.Count, total)))
	}
}

var levels = []rune("▁▂▃▄▅▆▇█")

// series plots one figure over some days or ticks, between zero and top. With no top it uses its own highest.
func series[T any](c *column, days []T, top float64, figure func(T) float64) string {
	points := make([]float64, min(len(days), c.plotWidth()))
	for i := range points {
		bucket := days[i*len(days)/len(points) : (i+1)*len(days)/len(points)]
		for _, day := range bucket {
			points[i] += figure(day) / float64(len(bucket))
		}
	}
	if top == 0 {
		top = slices.Max(points)
	}
	var plot strings.Builder
	for _, point := range points {
		level := 0
		if point > 0 {
			level = min(int(point/top*float64(len(levels))), len(levels)-1)
		}
		plot.WriteString(strings.Repeat(string(levels[level]), c.plotWidth()/len(points)))
	}
	return plot.String()
}

func percent(part, whole int) string { return fmt.Sprintf("%.0f%%", 100*lab.Share(part, whole)) }
