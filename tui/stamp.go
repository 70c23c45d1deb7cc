package tui

import (
	"hash/maphash"

	"grokbox/tui/mosaic"
	"grokbox/world"
)

var stampSeed = maphash.MakeSeed()

func hash(s string) int64 { return int64(maphash.String(stampSeed, s)) }

func flag(on bool) int64 {
	if on {
		return 1
	}
	return 0
}

// moving is the stamp of a pane that any tick may change.
type moving struct{}

func (moving) Stamp(snap *world.Snapshot) mosaic.Stamp {
	return mosaic.Stamp{int64(snap.Tick), int64(snap.Last)}
}

// mix folds some numbers into one, for a pane that shows more than a stamp has places for.
func mix(numbers ...int64) (sum int64) {
	const prime = 1099511628211
	for _, n := range numbers {
		sum = (sum ^ n ^ sum>>31) * prime
	}
	return sum
}
