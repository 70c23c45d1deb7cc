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
	Plans    []int // the hours at which it is asked for a plan, besides on waking
	Skeleton []Slot
}

// Slot is one stretch of a day's skeleton. It lasts until the next slot begins.
type Slot struct {
	Hour  float64
	Place Place
	Doing Activity
}

var cast = func() PerBot[Character] {
	file := mustLoad[struct{ Spark, Bolt, Root, Glitch Character }]("cast.toml")
	return PerBot[Character]{file.Spark, file.Bolt, file.Root, file.Glitch}
}()

// Character returns who the bot is. Callers must not change it.
func (b Bot) Character() *Character { return cast.Of(b) }

func (s Slot) begins() Tick { return Tick(s.Hour * float64(TicksPerHour)) }

// slotAt returns the slot in force at a tick, and the tick at which the next one begins.
func (c *Character) slotAt(now Tick) (Slot, Tick) {
	midnight := now - now.InDay()
	current := c.Skeleton[len(c.Skeleton)-1]
	for _, slot := range c.Skeleton {
		if slot.begins() > now.InDay() {
			return current, midnight + slot.begins()
		}
		current = slot
	}
	return current, midnight + TicksPerDay + c.Skeleton[0].begins()
}
