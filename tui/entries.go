package tui

import (
	"cmp"
	"slices"

	"grokbox/world"
)

func limited(found []world.Entry, query world.LogQuery) []world.Entry {
	if query.After > 0 {
		return found[:min(len(found), query.Limit)]
	}
	return found[max(len(found)-query.Limit, 0):]
}

// tail is the list in snap that holds the newest answers to a query.
func tail(snap *world.Snapshot, query world.LogQuery) []world.Entry {
	if query.Chronicle {
		return snap.Chronicle
	}
	return snap.Log
}

func matching(snap *world.Snapshot, query world.LogQuery) []world.Entry {
	return slices.DeleteFunc(slices.Clone(tail(snap, query)), func(e world.Entry) bool { return !query.Matches(&e) })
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
