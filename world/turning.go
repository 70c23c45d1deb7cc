package world

// The beats of a town's own history.
const (
	BeatTurned Beat = "turned" // a turning point came out as Turned. Who saw it or chose it, at Place
	BeatEra    Beat = "era"    // Who named the times Era
)

// Turned is how a turning point came out, and when. It is never undone.
type Turned struct {
	Key  Tag  `json:"key"` // of one of the pack's outcomes
	Tick Tick `json:"tick"`
}

// Choice is what [CueChoose] puts to a mind.
type Choice struct {
	Of       Tag      `json:"of,omitempty"` // the turning point. With none, the options are names for an era
	Question string   `json:"question"`
	Options  []Option `json:"options"`
}

// Option is one answer to a choice.
type Option struct {
	Key   Tag    `json:"key"` // the outcome that it leads to, or that the name recalls
	Words string `json:"words"`
}

// Naming reports whether the choice is of a name for an era.
func (c *Choice) Naming() bool { return c.Of == "" }

// Picked returns the option that a turn chose, if it chose one.
func (c *Choice) Picked(turn *Turn) (Option, bool) {
	if turn.Choice < 1 || turn.Choice > len(c.Options) {
		return Option{}, false
	}
	return c.Options[turn.Choice-1], true
}
