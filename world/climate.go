package world

// A town has slow moods of its own, which follow from its seed. They make one town differ from the
// next, and each from what it was some months before.
const (
	seasonDays = 12 // friendships turn this often
	eraDays    = 60 // and the town's temper this often

	maxRapport = 60
)

// rapport is how much two tend to fall in together. Each pair's season turns on a different day.
func (t *Town) rapport(a, b Bot) int {
	pair := GroupOf(a, b)
	return t.drawn(uint64(pair), (t.state.Now.Day()+int(pair))/seasonDays, maxRapport)
}

// The parts of a town's temper. They follow the pairs, which take the numbers up to Everyone.
const (
	doorTemper = uint64(Everyone) + 1 + iota
	faithTemper
)

// recountPercent is the chance that the doors are counted afresh, and so may come out different.
func (t *Town) recountPercent() int { return 5 + t.drawn(doorTemper, t.era(), 60) }

// fervour is how strongly rumors pull evening walks, in percent of the usual.
func (t *Town) fervour() int { return 65 + t.drawn(faithTemper, t.era(), 65) }

func (t *Town) era() int { return (t.state.Now.Day() - 1) / eraDays }

// drawn returns a number below n that stays the same for one trait throughout one period.
func (t *Town) drawn(trait uint64, period, n int) int {
	d := diceFor(t.state.Seed^trait<<32, uint64(period)+1)
	return d.roll(n)
}
