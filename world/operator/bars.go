package operator

import (
	"math"
)

// Bars draws a series as columns of block characters, width by height cells,
// top row first. It also returns the mean step of the tallest column. Any
// spending at all shows.
func Bars(series []Dollars, width, height int) (rows []string, peak Dollars) {
	columns := make([]Dollars, max(width, 0))
	for x := 0; x < width && len(series) > 0; x++ {
		from := x * len(series) / width
		steps := series[from:max((x+1)*len(series)/width, from+1)]
		for _, cost := range steps {
			columns[x] += cost / Dollars(len(steps))
		}
		peak = max(peak, columns[x])
	}
	eighths := []rune(" ▁▂▃▄▅▆▇█")
	for below := height - 1; below >= 0; below-- {
		row := make([]rune, len(columns))
		for x, cost := range columns {
			level := 0
			if cost > 0 {
				level = max(int(math.Round(float64(cost/peak)*float64(8*height))), 1)
			}
			row[x] = eighths[min(max(level-8*below, 0), 8)]
		}
		rows = append(rows, string(row))
	}
	return rows, peak
}
