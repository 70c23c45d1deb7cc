// Package cut divides rectangles, to lay out a screen. Top, Left, Bottom and
// Right take up to n rows or columns off that side of r and return them.
package cut

import "image"

// Top takes rows off the top.
func Top(r *image.Rectangle, n int) image.Rectangle {
	cut := *r
	r.Min.Y += Clamp(n, 0, r.Dy())
	cut.Max.Y = r.Min.Y
	return cut
}

// Left takes columns off the left.
func Left(r *image.Rectangle, n int) image.Rectangle {
	cut := *r
	r.Min.X += Clamp(n, 0, r.Dx())
	cut.Max.X = r.Min.X
	return cut
}

// Bottom takes rows off the bottom.
func Bottom(r *image.Rectangle, n int) image.Rectangle {
	cut := *r
	*r = Top(&cut, r.Dy()-n)
	return cut
}

// Right takes columns off the right.
func Right(r *image.Rectangle, n int) image.Rectangle {
	cut := *r
	*r = Left(&cut, r.Dx()-n)
	return cut
}

// Centred is the middle cols by rows of r, or as much of that as r has.
func Centred(r image.Rectangle, cols, rows int) image.Rectangle {
	Left(&r, (r.Dx()-cols)/2)
	Top(&r, (r.Dy()-rows)/2)
	r = Left(&r, cols)
	return Top(&r, rows)
}

// Inset is r without dx columns on each side and dy rows above and below.
func Inset(r image.Rectangle, dx, dy int) image.Rectangle {
	return Centred(r, r.Dx()-2*dx, r.Dy()-2*dy)
}

// Clamp is n held between two bounds. If they cross, the lower one wins.
func Clamp(n, low, high int) int { return max(min(n, high), low) }
