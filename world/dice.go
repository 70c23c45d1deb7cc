package world

import "math/rand/v2"

// Dice is a town's only source of chance. Its throws follow from a seed and an occasion, such as a
// tick, so there is no generator to store.
type Dice struct{ source rand.PCG }

// DiceFor returns the dice of one occasion.
func DiceFor(seed, occasion uint64) *Dice {
	var d Dice
	d.source.Seed(seed, occasion*0x9e3779b97f4a7c15)
	return &d
}

// Seed returns a seed for other dice.
func (d *Dice) Seed() uint64 { return d.source.Uint64() }

// Roll returns a number from 0 to n-1.
func (d *Dice) Roll(n int) int { return int(d.source.Uint64() % uint64(n)) }

// Percent reports whether a chance comes up.
func (d *Dice) Percent(chance int) bool { return d.Roll(100) < chance }

// Pick returns one of a list, which must not be empty.
func Pick[T any](d *Dice, list []T) T { return list[d.Roll(len(list))] }
