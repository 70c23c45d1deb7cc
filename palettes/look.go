package palettes

import "slices"

// Look is how one viewer sees colour. It is comparable, so it can key a cache.
type Look struct {
	Palette Palette
	Depth   Depth
}

// Role is a job that a colour does in the console.
type Role uint8

// The roles. Every role from Text on is legible on Background and on Panel.
const (
	Background Role = iota // behind everything
	Panel                  // behind an overlay, the header or a selected row
	Border                 // frames and empty meters
	Text
	Dim
	Accent
	Rumor
	Good
	Warn
	Bad
	firstHue // and one for each of the rest

	roles = firstHue + Role(len(Hues))
)

var roleNames = append([]string{"background", "panel", "border", "text", "dim", "accent", "rumor", "good", "warn", "bad"}, Hues[:]...)

// Role is the colour of r. It is Default at NoColor.
func (l Look) Role(r Role) Color { return schemes[l.Palette].roles[r][l.Depth] }

// RoleOf is the role of one of the Hues, or else of the first.
func RoleOf(hue string) Role { return firstHue + Role(max(slices.Index(Hues[:], hue), 0)) }
