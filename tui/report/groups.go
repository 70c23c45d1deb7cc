package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"charm.land/lipgloss/v2"

	"grokbox/world"
	"grokbox/world/lab"
)

// Groups sets out groups of runs: what each ran with, and then a table of their figures.
func Groups(width int, groups ...*lab.Group) string {
	c := column{width: min(max(width, narrowest), widest)}
	var keys []string
	for i, g := range groups {
		c.wrap(0, strong, world.Clean(g.Name))
		c.wrap(0, faint, fmt.Sprintf("Days %d to %d of %s, with seeds %s.", g.FirstDay, g.LastDay, lab.Counted(len(g.Seeds), "run"), lab.Seeds(g.Seeds)))
		if len(g.LeftOut) > 0 {
			c.wrap(0, verdict, fmt.Sprintf("Left out as unfinished: seeds %s.", lab.Seeds(g.LeftOut)))
		}
		c.facts(differing(g.Setup, groups[0].Setup, i > 0))
		c.add("")
		for _, e := range g.Estimates {
			if !slices.Contains(keys, e.Key) {
				keys = append(keys, e.Key)
			}
		}
	}
	labels := append([]string{""}, keys...)
	blocks := []string{strings.Join(labels, "\n")}
	for i, g := range groups {
		means, gaps := []string{heading.Render(world.Clip(world.Clean(g.Name), 24))}, []string{heading.Render("difference")}
		for _, key := range keys {
			mean, gap := "-", "-"
			if e := g.Estimate(key); e != nil {
				if mean = interval(e.Interval, ""); e.Versus != nil {
					gap = difference(e.Versus)
				}
			}
			means, gaps = append(means, mean), append(gaps, gap)
		}
		block := figures(means)
		if i > 0 {
			block = lipgloss.JoinHorizontal(lipgloss.Top, block, figures(gaps))
		}
		if i > 1 && lipgloss.Width(lipgloss.JoinHorizontal(lipgloss.Top, append(blocks, block)...)) > width { // it goes below
			c.lines, blocks = append(c.lines, lipgloss.JoinHorizontal(lipgloss.Top, blocks...), ""), blocks[:1]
		}
		blocks = append(blocks, block)
	}
	c.lines = append(c.lines, lipgloss.JoinHorizontal(lipgloss.Top, blocks...), "")
	key := "Each is the mean of the runs, with its 95% interval."
	if len(groups) > 1 {
		key += " A difference is from the first group, paired by seed if the seeds are the same, and has a * if its interval leaves out zero."
	}
	c.wrap(0, faint, key)
	return strings.Join(c.lines, "\n") + "\n"
}

// differing returns, for a later group, only the facts that are not the first's.
func differing(facts, first []lab.Fact, later bool) []lab.Fact {
	if !later {
		return facts
	}
	return world.Mapped(world.Only(facts, func(f lab.Fact) bool { return !slices.Contains(first, f) }), func(f lab.Fact) lab.Fact {
		if f.Value == lab.Absent {
			f.Value = "nothing"
		}
		return f
	})
}

func figures(cells []string) string {
	return lipgloss.NewStyle().Align(lipgloss.Right).PaddingLeft(gutter).Render(strings.Join(cells, "\n"))
}

func difference(d *lab.Difference) string {
	if d.Margin != nil && math.Abs(d.Mean) > *d.Margin {
		return verdict.Render(interval(d.Interval, "+") + "*")
	}
	return interval(d.Interval, "+") + " "
}

// interval gives about three figures.
func interval(i lab.Interval, plus string) string {
	size, places := math.Abs(i.Mean), 0
	if i.Margin != nil {
		size = max(size, *i.Margin)
	}
	if size > 0 {
		places = min(max(2-int(math.Floor(math.Log10(size))), 0), 4)
	}
	text := strconv.FormatFloat(i.Mean, 'f', places, 64)
	if i.Mean > 0 {
		text = plus + text
	}
	if i.Margin == nil {
		return text
	}
	return text + " ± " + strconv.FormatFloat(*i.Margin, 'f', places, 64)
}
