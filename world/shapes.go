package world

import "slices"

// ShapesKept is how many lines back a town knows what it has heard: some thirty real hours of four people.
const ShapesKept = 1 << 14

// Shapes records when a town last heard each shape of line. It holds only fingerprints, and not who
// said them. A value never changes, so any goroutine may read one; the zero value has heard nothing.
type Shapes struct {
	lines uint32 // heard in all
	root  *[fanOut]*shapeBranch
}

// Shapes is a hash table in two levels, so that a new value shares all but a sliver with the old.
const fanOut = 32

type shapeBranch [fanOut][]hearing

type hearing struct{ shape, line uint32 }

// Ago returns how many lines back a shape was last heard, from 1, and ShapesKept if it was not.
func (s Shapes) Ago(shape uint32) int {
	if branch := s.branch(shape); branch != nil {
		for _, h := range branch[shape/fanOut%fanOut] {
			if h.shape == shape {
				return int(min(s.lines-h.line, ShapesKept))
			}
		}
	}
	return ShapesKept
}

func (s Shapes) branch(shape uint32) *shapeBranch {
	if s.root == nil {
		return nil
	}
	return s.root[shape%fanOut]
}

// With returns the record after some more lines.
func (s Shapes) With(shapes ...uint32) Shapes {
	next := Shapes{s.lines, copyOf(s.root)}
	for _, shape := range shapes {
		branch := &next.root[shape%fanOut]
		if *branch == s.branch(shape) {
			*branch = copyOf(*branch)
		}
		bucket := &(*branch)[shape/fanOut%fanOut]
		*bucket = slices.DeleteFunc(slices.Concat(*bucket, []hearing{{shape, next.lines}}), func(h hearing) bool {
			return h.shape == shape && h.line != next.lines || next.lines-h.line >= ShapesKept
		})
		next.lines++
	}
	return next
}

func copyOf[T any](old *T) *T {
	if old == nil {
		return new(T)
	}
	return new(*old)
}

// OwnShape is the shape of a line that follows no pattern. Two people may well say the same words.
func OwnShape(who Key, text string) uint32 { return Fingerprint(string(who) + " " + Gist(text)) }
