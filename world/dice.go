package world

import "math/rand/v2"

// dice is the town's only source of chance. Each tick's throws follow from the seed and the tick,
// so there is no generator to store.
type dice struct{ source rand.PCG }

func diceFor(seed, occasion uint64) dice {
	var d dice
	d.source.Seed(seed, occasion*0x9e3779b97f4a7c15)
	return d
}

// roll returns a number from 0 to n-1.
func (d *dice) roll(n int) int { return int(d.source.Uint64() % uint64(n)) }

func (d *dice) percent(chance int) bool { return d.roll(100) < chance }

func pick[T any](d *dice, list []T) T { return list[d.roll(len(list))] }

// best returns the bot with the highest score, or Nobody from an empty group.
func best(group Group, score func(Bot) int) Bot {
	winner, highest := Nobody, 0
	for bot := range group.All() {
		if s := score(bot); winner == Nobody || s > highest {
			winner, highest = bot, s
		}
	}
	return winner
}
