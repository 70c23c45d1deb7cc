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

	affinityDays = 900

	maxRapport  = 60
	maxAffinity = 24 // of it
)

// rapport is how much two tend to fall in together: partly these weeks, and partly these years. Each pair's turns on a different day.
func (t *Town) rapport(a, b *actor) int {
	pair := bits.RotateLeft32(1, a.Number-1) | bits.RotateLeft32(1, b.Number-1)
	if a.Mind.Bond(b.Key).Rift != 0 {
		return 0
	}
	day := t.now.Day()
	return t.drawn(uint64(pair), (day+int(pair))/rapportDays, maxRapport-maxAffinity) + t.drawn(uint64(pair), -1-(day+97*int(pair))/affinityDays, maxAffinity)
}

// The parts of a town's temper.
const (
	doorTemper = 16 + iota
	faithTemper
	yearTemper
	weatherTemper
	eraNamer
	lullTemper
	worthTemper
	rootTemper
	wearTemper
	sulkTemper
)

// fervour is how strongly rumors pull evening walks, in percent of the usual.
func (t *Town) fervour() int { return 65 + t.drawn(faithTemper, t.era(), 65) }

func (t *Town) era() int { return (t.now.Day() - 1) / eraDays }

// drawn returns a number below n that stays the same for one trait throughout one period.
func (t *Town) drawn(trait uint64, period, n int) int {
	return world.DiceFor(t.progress.Seed^trait<<32, uint64(period)+1).Roll(n)
}
