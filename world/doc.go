// Package world is the record of a town: its people, memories, bonds and rumors, and the events
// that change them. It holds no rules, no cast and no map, and does no I/O.
//
// The rules yield [Event]s, which say what happened, and [Cue]s, which ask a mind for a [Turn].
// All that an audience can see is in the [State], which changes only by [State.Apply], so a replay
// or a relay needs the events and none of the rules.
package world
