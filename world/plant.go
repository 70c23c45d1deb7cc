package world

// MaxPlanted is the most characters of a planted rumor. It leaves a line room to introduce it.
const MaxPlanted = 160

// InvitationLasts is how long after its hour an invitation's gathering goes on.
const InvitationLasts = 2 * TicksPerHour

// Plant is a rumor that a researcher gives one person, in a lab run.
type Plant struct {
	Who   Key    `json:"who"`
	Words string `json:"words"`
	At    Tick   `json:"tick"`
	Place Place  `json:"place"`
	Due   Tick   `json:"due,omitempty"` // with it, the rumor is an invitation to be at Place then
}

// Faculty is a part of every mind that a lab run can take away.
type Faculty string

// The faculties, each with what goes with it.
const (
	Reflecting  Faculty = "reflection"  // no CueReflect
	Planning    Faculty = "planning"    // no CuePlan, so everyone keeps to their habits
	Remembering Faculty = "memory"      // no memories, and hearsay lasts only as long as its talk
	Overhearing Faculty = "overhearing" // a rumor reaches only those who are in the talk
)

// Faculties lists them all.
var Faculties = []Faculty{Reflecting, Planning, Remembering, Overhearing}
