package rules

import (
	"math/bits"

	"grokbox/world"
)

// A town has slow moods of its own, which follow from its seed. They make one town differ from the
// next, and each from what it was some months before.
const (
	rapportDays = 12 // friendships turn this often
	eraDays     = 60 // and the town's temper this often

	maxRapport = 60
)

// rapport is how much two tend to fall in together. Each pair's turns on a different day.
func (t *Town) rapport(a, b *actor) int {
	pair := bits.RotateLeft32(1, a.Number-1) | bits.RotateLeft32(1, b.Number-1)
	return t.drawn(uint64(pair), (t.now.Day()+int(pair))/rapportDays, maxRapport)
}

// The parts of a town's temper.
const (
	doorTemper = 16 + iota
	faithTemper
	yearTemper
	weatherTemper
	eraNamer
)

// fervour is how strongly rumors pull evening walks, in percent of the usual.
func (t *Town) fervour() int { return 65 + t.drawn(faithTemper, t.era(), 65) }

func (t *Town) era() int { return (t.now.Day() - 1) / eraDays }

// drawn returns a number below n that stays the same for one trait throughout one period.
func (t *Town) drawn(trait uint64, period, n int) int {
	return world.DiceFor(t.progress.Seed^trait<<32, uint64(period)+1).Roll(n)
}
