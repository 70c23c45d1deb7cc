package tui

import (
	"cmp"
	"slices"

	"grokbox/world"
)

// matching is all that a snapshot carries of the answer to a query, its limit aside.
func matching(snap *world.Snapshot, query world.LogQuery) []world.Entry {
	return world.Only(snap.Tail(query), query.Matcher())
}

// upTo counts the entries, which are oldest first, whose ID is id or less.
func upTo(entries []world.Entry, id world.ID) int {
	n, _ := slices.BinarySearchFunc(entries, id+1, func(e world.Entry, id world.ID) int { return cmp.Compare(e.ID, id) })
	return n
}

func after(entries []world.Entry, id world.ID) []world.Entry { return entries[upTo(entries, id):] }

func newestID(entries []world.Entry) world.ID {
	if len(entries) == 0 {
		return 0
	}
	return entries[len(entries)-1].ID
}

func chimes(entries []world.Entry) bool {
	return slices.ContainsFunc(entries, func(e world.Entry) bool { return e.Chimes() })
}
