// Package report draws the lab's figures for a terminal.
package report

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"charm.land/lipgloss/v2"

	"grokbox/tui"
	"grokbox/world"
	"grokbox/world/lab"
)

const (
	narrowest   = 38 // a column; any less and its plots would have no room
	widest      = 100
	gutter      = 3
	rumorsShown = 10
	placesShown = 6
	pairsShown  = 10
	reachBars   = 6
	topWarmth   = 800 // well into best friends
)

// Run is a report and what to call it.
type Run struct {
	Name string
	*lab.Report
}

// Page sets reports out for a terminal, side by side, so that like stands beside like. It uses colour,
// which a colorprofile.Writer takes out where that is not wanted.
func Page(width int, runs ...Run) string {
	sections := []func(*column, Run){title, plants}
	var questions []lab.Answer
	for _, run := range runs {
		questions = append(questions, world.Only(run.Questions, func(a lab.Answer) bool {
			return !slices.ContainsFunc(questions, func(asked lab.Answer) bool { return asked.Key == a.Key })
		})...)
	}
	for _, asked := range questions {
		sections = append(sections, func(c *column, r Run) {
			if a, ok := world.Find(r.Questions, func(a lab.Answer) bool { return a.Key == asked.Key }); ok {
				c.answer(a)
			}
		})
	}
	return sideBySide(width, runs, append(sections, reach, rumors, network, bonds, company, places, freshness, minds))
}

func sideBySide[T any](width int, runs []T, sections []func(*column, T)) string {
	width = min(max((width-gutter*(len(runs)-1))/len(runs), narrowest), widest)
	var page strings.Builder
	for _, section := range sections {
		blocks := make([]string, len(runs))
		for i, run := range runs {
			c := column{width: width}
			section(&c, run)
			blocks[i] = lipgloss.PlaceHorizontal(width+gutter, lipgloss.Left, strings.Join(c.lines, "\n"))
		}
		if strings.TrimSpace(strings.Join(blocks, "")) == "" {
			continue
		}
		for row := range strings.SplitSeq(lipgloss.JoinHorizontal(lipgloss.Top, blocks...)+"\n", "\n") {
			page.WriteString(strings.TrimRight(row, " ") + "\n")
		}
	}
	return strings.TrimSuffix(page.String(), "\n")
}

func title(c *column, r Run) {
	c.wrap(0, strong, world.Clean(r.Name))
	c.wrap(0, faint, fmt.Sprintf("Days %d to %d (%d lived), seed %d, %s",
		r.FirstDay, r.LastDay, len(r.Days), r.Seed, lab.Counted(r.Talk.Lines, "line")))
	for i, setup := range r.Setups {
		if i == 0 {
			c.facts(lab.Facts(setup.Setup))
		} else {
			c.wrap(0, faint, fmt.Sprintf("Changed on %s: %s.", lab.When(setup.From), strings.Join(world.Mapped(setup.Changes, lab.Change.String), "; ")))
		}
	}
	if r.Live && len(r.Setups) > 0 {
		c.wrap(0, faint, "It has since been served, with settings that are not on record.")
	}
	if r.Breached {
		c.wrap(0, faint, "It has taken human text, and is never served.")
	}
}

// facts lists a setup, less what it does not have.
func (c *column) facts(facts []lab.Fact) {
	said := world.Mapped(world.Only(facts, func(f lab.Fact) bool { return f.Value != lab.Absent }), func(f lab.Fact) string {
		return world.WithFirst(f.Name, unicode.ToUpper) + ": " + world.Clean(f.Value) + "."
	})
	if len(said) > 0 {
		c.wrap(0, faint, strings.Join(said, " "))
	}
}

func (c *column) answer(a lab.Answer) {
	c.wrap(0, heading, a.Question)
	c.add(verdict.Render(world.WithFirst(a.Verdict, unicode.ToUpper) + "."))
	c.wrap(0, lipgloss.NewStyle(), a.Finding)
	for _, entry := range a.Evidence {
		c.wrap(2, faint, tui.LogLine(entry))
	}
}

func reach(c *column, r Run) {
	c.add(heading.Render("How far rumors spread"))
	all := r.furthest()
	step := (all + reachBars - 1) / reachBars
	var reached []lab.Tally
	for least := 1; least <= all; least += step {
		name := lab.Counted(least, "mind")
		if most := min(least+step-1, all); most > least {
			name = fmt.Sprintf("%d to %d minds", least, most)
		}
		reached = append(reached, lab.Tally{Name: name})
	}
	mutations := 0
	var took []float64
	for _, rumor := range r.Rumors {
		reached[(min(max(rumor.Reach, 1), all)-1)/step].Count++
		mutations += rumor.Mutations
		if rumor.ToEveryone > 0 {
			took = append(took, rumor.ToEveryone)
		}
	}
	c.bars(reached)
	summary := lab.Counted(mutations, "mutation") + "."
	if slices.Sort(took); len(took) > 0 {
		summary += fmt.Sprintf(" The median time to reach everyone was %.1f town hours.", took[len(took)/2])
	}
	if r.Population > 0 && len(r.Rumors) > 0 {
		summary += fmt.Sprintf(" The furthest reached %d of %d people.", all, r.Population)
	}
	c.wrap(0, faint, summary)
}

// furthest is the most minds that a rumor could reach or, in a crowd, that one did.
func (r Run) furthest() int {
	if r.Population == 0 {
		return len(r.People)
	}
	return slices.Max(append(world.Mapped(r.Rumors, func(s lab.Spread) int { return s.Reach }), 1))
}

// rumors draws a time line for each of the rumors that took firmest hold.
func rumors(c *column, r Run) {
	c.add(heading.Render("How fast"))
	shown := slices.SortedStableFunc(slices.Values(r.Rumors), func(a, b lab.Spread) int { return lab.ByHold(b, a) })
	shown = shown[:min(len(shown), rumorsShown)]
	slices.SortFunc(shown, func(a, b lab.Spread) int { return int(a.ID - b.ID) })
	longest := 1.0
	for _, rumor := range shown {
		longest = max(longest, slices.Max(append([]float64{0}, rumor.Hours...)))
	}
	each, every := "mind", 1
	if room := min(c.plotWidth(), world.MaxStage); r.furthest() > room {
		every = (r.furthest()/(5*room) + 1) * 5
		each = fmt.Sprintf("%d minds", every)
	}
	c.wrap(0, faint, fmt.Sprintf("The %d firmest of %d. A digit marks each %s reached; the full width is %.0f town hours.",
		len(shown), len(r.Rumors), each, longest))
	for _, rumor := range shown {
		var plot []rune
		for i := range len(rumor.Hours) / every {
			for at := int(rumor.Hours[(i+1)*every-1] / longest * float64(c.plotWidth()-r.furthest()/every)); len(plot) < at; {
				plot = append(plot, '─')
			}
			plot = append(plot, '0'+rune((i+1)%10))
		}
		c.add(rumor.Words)
		c.row(fmt.Sprintf("  day %d", rumor.Day), string(plot), lab.Counted(rumor.Mutations+1, "version"))
	}
}

func network(c *column, r Run) {
	c.add(heading.Render("Who knows whom"))
	first, last := r.Network[0], r.Network[len(r.Network)-1]
	ticks := make([]world.Tick, c.plotWidth())
	for i := range ticks {
		ticks[i] = first.Tick + (r.End.Tick-first.Tick)*world.Tick(i)/world.Tick(len(ticks)-1)
	}
	c.row("density", series(c, ticks, 0, r.DensityAt), fmt.Sprintf("%.2f to %.2f", first.Density, last.Density))
	among := fmt.Sprintf("%d people", last.People)
	if r.Population > 0 {
		among = fmt.Sprintf("the %d who have been on stage", last.People)
	}
	c.wrap(0, faint, fmt.Sprintf("Among %s, %s know each other.", among, lab.Counted(last.Acquainted, "pair")))
}

func bonds(c *column, r Run) {
	c.add(heading.Render("Bonds over time"))
	first, last := r.Days[0], r.Days[len(r.Days)-1]
	for _, i := range topPairs(last.Warmth) {
		plot := series(c, r.Days, topWarmth, func(d lab.Day) float64 { return float64(d.Warmth[i]) })
		c.row(r.Pairs[i], plot, fmt.Sprintf("%d to %d", first.Warmth[i], last.Warmth[i]))
	}
}

func company(c *column, r Run) {
	c.add(heading.Render("Who speaks, and with whom"))
	c.bars(r.Talk.Speakers)
	c.add("")
	lines := world.Mapped(r.Talk.Pairs, func(t lab.Tally) int { return t.Count })
	c.bars(world.Mapped(topPairs(lines), func(i int) lab.Tally { return r.Talk.Pairs[i] }))
}

// topPairs returns the indexes of the few pairs with the highest figures, in order.
func topPairs(figures []int) []int {
	pairs := make([]int, len(figures))
	for i := range pairs {
		pairs[i] = i
	}
	slices.SortStableFunc(pairs, func(a, b int) int { return figures[b] - figures[a] })
	return slices.Sorted(slices.Values(pairs[:min(len(pairs), pairsShown)]))
}

func places(c *column, r Run) {
	c.add(heading.Render("Where they talk"))
	shown := slices.Clone(r.Talk.Places[:min(len(r.Talk.Places), placesShown)])
	if rest := r.Talk.Places[len(shown):]; len(rest) > 0 {
		shown = append(shown, lab.Tally{Name: "elsewhere"})
		for _, place := range rest {
			shown[placesShown].Count += place.Count
		}
	}
	c.bars(shown)
}

func freshness(c *column, r Run) {
	c.add(heading.Render("How repetitive"))
	c.row("lines a day", series(c, r.Days, 0, func(d lab.Day) float64 { return float64(d.Lines) }),
		fmt.Sprintf("%.1f", lab.Share(r.Talk.Lines, len(r.Days))))
	c.row("exact repeats", series(c, r.Days, 0.25, func(d lab.Day) float64 { return lab.Share(d.Repeats, d.Lines) }),
		fmt.Sprintf("%.1f%%", 100*lab.Share(r.Talk.Repeats, r.Talk.Lines)))
	c.wrap(0, faint, fmt.Sprintf("That is within a real hour. Within any 6 it is at most %.1f%%, and within any 24, %.1f%%.",
		100*r.Talk.RepeatsIn6, 100*r.Talk.RepeatsIn24))
	c.wrap(0, faint, fmt.Sprintf("%s recalled something over 100 days old: %.1f a real hour.",
		lab.Counted(r.Talk.OldRecalls, "line"), 10*lab.Share(r.Talk.OldRecalls, len(r.Days))))
	c.wrap(0, faint, fmt.Sprintf("The longest silence was %.1f real seconds. The longest wait for a talk was %.1f, and at most %.1f on 19 days in 20.",
		r.Talk.LongestSilence, r.Talk.LongestWait, r.Talk.UsualWait))
}

func minds(c *column, r Run) {
	c.add(heading.Render("Turns and cost"))
	turns := r.Talk.Turns
	c.bars([]lab.Tally{{Name: "model", Count: turns.Model}, {Name: "offline", Count: turns.Offline}, {Name: "fallback", Count: turns.Fallback}})
	c.row("fallbacks by day", series(c, r.Days, 1, func(d lab.Day) float64 { return lab.Share(d.Turns.Fallback, d.Turns.Total()) }),
		percent(turns.Fallback, turns.Total()))
	c.row("cost a day", series(c, r.Days, 0, func(d lab.Day) float64 { return d.CostUSD }),
		fmt.Sprintf("$%.4f", r.CostUSD/float64(len(r.Days))))
	c.wrap(0, faint, fmt.Sprintf("$%.4f in all.", r.CostUSD))
	if calls := r.Calls; calls != (lab.Calls{}) {
		c.wrap(0, faint, fmt.Sprintf("%s, with %d tokens in (%d cached) and %d out. The cache answered %d more.",
			lab.Counted(calls.Made, "call"), calls.Input, calls.CachedInput, calls.Output, calls.Cached))
	}
}
