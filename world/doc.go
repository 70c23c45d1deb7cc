// Package world holds the town's state and rules. It does no I/O, starts no goroutines and never
// reads the wall clock, so the same seed and the same turns always give the same town.
//
// A [Town] runs the rules. Each [Town.Step] yields [Event]s, which say what happened, and [Cue]s,
// which ask a mind for a [Turn]. All that an audience can see is in the [Books], and the books
// change only by [Books.Apply], so a replay or a relay needs the events and none of the rules.
package world
