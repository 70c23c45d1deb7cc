package tui

import "image"

// Each cut takes up to n rows or columns off one side of r and returns them.

func cutTop(r *image.Rectangle, n int) image.Rectangle {
	cut := *r
	r.Min.Y += clamp(n, 0, r.Dy())
	cut.Max.Y = r.Min.Y
	return cut
}

func cutLeft(r *image.Rectangle, n int) image.Rectangle {
	cut := *r
	r.Min.X += clamp(n, 0, r.Dx())
	cut.Max.X = r.Min.X
	return cut
}

func cutBottom(r *image.Rectangle, n int) image.Rectangle {
	cut := *r
	*r = cutTop(&cut, r.Dy()-n)
	return cut
}

func cutRight(r *image.Rectangle, n int) image.Rectangle {
	cut := *r
	*r = cutLeft(&cut, r.Dx()-n)
	return cut
}

// centred is the middle cols by rows of r, or as much of that as r has.
func centred(r image.Rectangle, cols, rows int) image.Rectangle {
	cutLeft(&r, (r.Dx()-cols)/2)
	cutTop(&r, (r.Dy()-rows)/2)
	r = cutLeft(&r, cols)
	return cutTop(&r, rows)
}

// inset is r without dx columns on each side and dy rows above and below.
func inset(r image.Rectangle, dx, dy int) image.Rectangle {
	return centred(r, r.Dx()-2*dx, r.Dy()-2*dy)
}

// clamp is n held between two bounds. If they cross, the lower one wins.
func clamp(n, low, high int) int { return max(min(n, high), low) }
