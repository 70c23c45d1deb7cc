package lab

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// MaxSeeds is the most runs in a group.
const MaxSeeds = 1000

// ParseSeeds reads "1-20", "3,5,8" or both, and returns each seed once, in order.
func ParseSeeds(text string) (seeds []uint64, err error) {
	for part := range strings.SplitSeq(strings.ReplaceAll(text, "–", "-"), ",") {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		first, badFirst := strconv.ParseUint(strings.TrimSpace(from), 10, 64)
		last, badLast := strconv.ParseUint(strings.TrimSpace(to), 10, 64)
		switch {
		case badFirst != nil || badLast != nil || last < first:
			return nil, fmt.Errorf("%q is not a seed or a rising range: write 1-20, or 3,5,8", part)
		case last-first >= uint64(MaxSeeds-len(seeds)):
			return nil, fmt.Errorf("a group may have %d seeds at most", MaxSeeds)
		}
		for n := range last - first + 1 {
			seeds = append(seeds, first+n)
		}
	}
	slices.Sort(seeds)
	return slices.Compact(seeds), nil
}

// Seeds writes some seeds, which are in order, as [ParseSeeds] reads them.
func Seeds(seeds []uint64) string {
	var parts []string
	for first := 0; first < len(seeds); {
		last, part := first, strconv.FormatUint(seeds[first], 10)
		for last+1 < len(seeds) && seeds[last+1] == seeds[last]+1 {
			last++
		}
		if last > first {
			part += "-" + strconv.FormatUint(seeds[last], 10)
		}
		parts, first = append(parts, part), last+1
	}
	return strings.Join(parts, ",")
}
