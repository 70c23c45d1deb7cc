package world

import "slices"

// A state shares its slices with earlier copies of itself, so these never write in place.

// Find returns the first item that matches.
func Find[T any](list []T, match func(T) bool) (found T, ok bool) {
	if i := slices.IndexFunc(list, match); i >= 0 {
		return list[i], true
	}
	return found, false
}

// Appended returns a copy of list with items at the end.
func Appended[T any](list []T, items ...T) []T { return slices.Concat(list, items) }

// Only returns the items that match, and nil if none does.
func Only[T any](list []T, match func(T) bool) []T {
	var kept []T
	for _, item := range list {
		if match(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Newest returns at most the last n items.
func Newest[T any](list []T, n int) []T { return list[max(len(list)-n, 0):] }

// Mapped returns what change makes of each item.
func Mapped[T, U any](list []T, change func(T) U) []U {
	if len(list) == 0 {
		return nil
	}
	changed := make([]U, len(list))
	for i, item := range list {
		changed[i] = change(item)
	}
	return changed
}

// numbered is something that is listed by ID.
type numbered interface{ id() ID }

func (m Memory) id() ID   { return m.ID }
func (r Rumor) id() ID    { return r.ID }
func (p Promise) id() ID  { return p.ID }
func (p Proposal) id() ID { return p.ID }
func (o Opinion) id() ID  { return o.ID }
func (b Belief) id() ID   { return b.Rumor }

func byID[T numbered](list []T, id ID) (T, bool) {
	return Find(list, func(item T) bool { return item.id() == id })
}

// Revised returns a copy of list without the item drop, and with item, if there is one, in place of
// the one with its ID or else at the end.
func Revised[T numbered](list []T, item *T, drop ID) []T {
	next := make([]T, 0, len(list)+1)
	for _, old := range list {
		switch id := old.id(); {
		case item != nil && id == (*item).id():
			next, item = append(next, *item), nil
		case id != drop:
			next = append(next, old)
		}
	}
	if item != nil {
		next = append(next, *item)
	}
	if len(next) == 0 {
		return nil // as it reads back from JSON
	}
	return next
}
