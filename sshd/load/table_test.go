package load_test

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"text/tabwriter"
	"time"

	"grokbox/sshd/load"
)

// figure is one measured value. It has at most one bound.
type figure struct {
	measure, unit string
	value         float64
	least, most   float64
	worst         bool // it stands for the highest of its runs, not their median
}

func measured(measure string, value float64, unit string) figure {
	return figure{measure: measure, unit: unit, value: value, most: math.Inf(1)}
}

func waited(measure string, d time.Duration) figure { return measured(measure, d.Seconds()*1000, "ms") }

func (f figure) atMost(most float64) figure   { f.most = most; return f }
func (f figure) atLeast(least float64) figure { f.least = least; return f }
func (f figure) always() figure               { f.worst = true; return f }

func (f figure) target() string {
	verdict := "met"
	if f.value < f.least || f.value > f.most {
		verdict = "MISSED"
	}
	switch {
	case f.least > 0:
		return fmt.Sprintf("at least %g\t%s", f.least, verdict)
	case !math.IsInf(f.most, 1):
		return fmt.Sprintf("at most %g\t%s", f.most, verdict)
	}
	return "\t"
}

// table is the rows to print once the benchmarks are over.
var table []string

// tabulate adds the median of each figure over some runs, which all give the same figures in the same order.
func tabulate(b *testing.B, runs [][]figure) {
	b.ReportMetric(0, "ns/op") // how long a run took says nothing
	table = append(table, strings.TrimPrefix(b.Name(), "Benchmark")+"\t\t\t\t")
	for i, f := range runs[0] {
		var values []float64
		for _, run := range runs {
			values = append(values, run[i].value)
		}
		if f.value = load.Percentile(50, values); f.worst {
			f.value = slices.Max(values)
		}
		table = append(table, fmt.Sprintf("  %s\t%s %s\t%s to %s\t%s", f.measure, round(f.value), f.unit, round(slices.Min(values)), round(slices.Max(values)), f.target()))
	}
}

// median tabulates runs that take turns. Each has the same seed, and so the same town.
func median(b *testing.B, run func() []figure) {
	var all [][]figure
	for range *runs {
		all = append(all, run())
	}
	tabulate(b, all)
}

// round keeps three significant digits.
func round(value float64) string {
	return strconv.FormatFloat(must(strconv.ParseFloat(fmt.Sprintf("%.3g", value), 64)), 'f', -1, 64)
}

func printTable(out io.Writer) {
	if len(table) == 0 {
		return
	}
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "\nMeasure\tMedian of %d\tRange\tTarget\t\n%s\n", *runs, strings.Join(table, "\n"))
	must(0, w.Flush())
}
