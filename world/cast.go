package world

// Character is the part of a bot that never changes.
type Character struct {
	ID       string // "SPARK-01"
	Role     string
	Bio      string
	Home     Place
	Bed      Point // the tile that it sleeps on
	Pause    Tick  // how long it waits before answering
	Eager    int   // added to its score when code chooses who speaks
	Reflects Hour  // when it boils the day down
	Plans    []Stretch
	Skeleton []Slot
}

// Hour is a time of day as the cast file writes it: 6.5 is 06:30.
type Hour float64

func (h Hour) ticks() Tick { return Tick(float64(h) * float64(TicksPerHour)) }

// last returns the latest tick, up to now, at which the hour struck.
func (h Hour) last(now Tick) Tick { return now - (now.InDay()-h.ticks()+TicksPerDay)%TicksPerDay }

// Stretch is a part of the day that a mind plans for itself.
type Stretch struct{ Ask, From, Until Hour }

// Slot is one stretch of a day's skeleton. It lasts until the next slot begins.
type Slot struct {
	Hour  Hour
	Place Place
	Doing Activity
}

var cast = func() PerBot[Character] {
	file := mustLoad[struct{ Spark, Bolt, Root, Glitch Character }]("cast.toml")
	return PerBot[Character]{file.Spark, file.Bolt, file.Root, file.Glitch}
}()

// Character returns who the bot is. Callers must not change it.
func (b Bot) Character() *Character { return cast.Of(b) }

// slotAt returns the slot in force at a tick.
func (c *Character) slotAt(now Tick) Slot {
	current := c.Skeleton[len(c.Skeleton)-1]
	for _, slot := range c.Skeleton {
		if slot.Hour.ticks() <= now.InDay() {
			current = slot
		}
	}
	return current
}
