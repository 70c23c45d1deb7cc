package world

import "slices"

// The books share their slices with earlier copies of themselves, so these never write in place.

func find[T any](list []T, match func(T) bool) (found T, ok bool) {
	if i := slices.IndexFunc(list, match); i >= 0 {
		return list[i], true
	}
	return found, false
}

func appended[T any](list []T, items ...T) []T { return slices.Concat(list, items) }

// only returns the items that match, and nil if none does.
func only[T any](list []T, match func(T) bool) []T {
	var kept []T
	for _, item := range list {
		if match(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// newest returns at most the last n items.
func newest[T any](list []T, n int) []T { return list[max(len(list)-n, 0):] }

func mapped[T, U any](list []T, change func(T) U) []U {
	if len(list) == 0 {
		return nil
	}
	changed := make([]U, len(list))
	for i, item := range list {
		changed[i] = change(item)
	}
	return changed
}
