package palettes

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
	Spark
	Bolt
	Root
	Glitch

	roles = iota
)

var roleNames = [roles]string{
	"background", "panel", "border", "text", "dim", "accent", "rumor",
	"good", "warn", "bad", "spark", "bolt", "root", "glitch",
}

// Role is the colour of r. It is Default at NoColor.
func (l Look) Role(r Role) Color { return schemes[l.Palette].roles[r][l.Depth] }

// Bot is the colour of a bot's name: 0 to 3 are Spark, Bolt, Root and Glitch.
func (l Look) Bot(n int) Color { return l.Role(Spark + Role(n)) }

// Hues is how many colours there are for people.
const Hues = 4
