package world

// Outcome is how a promise stands.
type Outcome string

// The outcomes. A settled promise stays in the state until the two have spoken of it.
const (
	Open   Outcome = "open"
	Kept   Outcome = "kept"
	Broken Outcome = "broken"
)

// Promise is a meeting that two minds agreed to.
type Promise struct {
	ID      ID       `json:"id"`
	Pair    Group    `json:"pair"`
	Names   []string `json:"names,omitempty"` // theirs, where they may go off stage
	Place   Place    `json:"place"`
	Due     Tick     `json:"due"`
	Why     string   `json:"why,omitempty"` // what the invitation said that it was for
	Outcome Outcome  `json:"outcome"`
	Absent  Group    `json:"absent,omitempty"` // who did not come
}

// Subject returns the promise as something to speak of.
func (p Promise) Subject() Subject {
	return Subject{Topic: AboutPromise, ID: p.ID, Place: p.Place, Hour: p.Due.Hour()}
}

// Other returns the one whom who is to meet.
func (p Promise) Other(who Key) Key { return p.Pair.Besides(who) }

// Due returns when an invitation's meeting would be if it were accepted now: the next time that its
// hour strikes, unless that is too soon to get there.
func (s Subject) Due(now Tick) Tick { return (now + TicksPerHour/2).nextHour(s.Hour) }

// Proposal is a rule, or a name for the place, that somebody has put forward.
type Proposal struct {
	ID       ID     `json:"id"`
	Kind     Topic  `json:"kind"` // AboutRule or AboutName
	Words    string `json:"words"`
	By       Key    `json:"by"`
	Since    Tick   `json:"since"`
	Aired    Tick   `json:"aired"` // when it last came up
	Heard    Group  `json:"heard"`
	Backers  Group  `json:"backers,omitempty"`
	Opposers Group  `json:"opposers,omitempty"`
	Settled  bool   `json:"settled,omitempty"` // nearly all have backed it
}

// Stance returns where somebody stands on the proposal.
func (p *Proposal) Stance(who Key) Stance {
	switch {
	case p.Backers.Has(who):
		return For
	case p.Opposers.Has(who):
		return Against
	}
	return Unsure
}

// CornRipe is the corn's last stage. At 0 the rows are bare.
const CornRipe = 5

// Marks is what people's work has done to the map.
type Marks struct {
	Corn     int  `json:"corn"`
	Wilted   bool `json:"wilted,omitempty"`
	Harvests int  `json:"harvests,omitempty"`

	BenchApart bool `json:"bench_apart,omitempty"`
	Rebuilds   int  `json:"rebuilds,omitempty"` // times that the bench has gone back wrong
	Clue       int  `json:"clue,omitempty"`     // how near the tinkerer is to a label, from 0 to ClueMax

	Doors int `json:"doors,omitempty"` // the last count

	Keepsakes []string `json:"keepsakes,omitempty"` // the newest of the unfinished sentences
	Collected int      `json:"collected,omitempty"` // how many there have ever been
}

// ClueMax is as near as anyone can get to a label, which is never all the way.
const ClueMax = 4

// Beat names a turn in one of the town's stories.
type Beat string

// The beats. Each is the Beat of a KindNote or KindStory event.
const (
	BeatOpened   Beat = "opened"   // the town's first event
	BeatMissed   Beat = "missed"   // Count days went by with no daemon running
	BeatArrived  Beat = "arrived"  // Who was added to the pack
	BeatDeparted Beat = "departed" // Who was taken out of it

	BeatCame      Beat = "came"      // Who came on stage, perhaps with or for To
	BeatBack      Beat = "back"      // after Count days
	BeatTrain     Beat = "train"     // Count got off
	BeatMeeting   Beat = "meeting"   // Count of a circle are at Place
	BeatCourtship Beat = "courtship" // Who and To are both on rung Count or, if that is not past best friend, have parted

	BeatFarSpread   Beat = "rumor-spread"   // Ref has reached Count people
	BeatEveryone    Beat = "rumor-everyone" // Ref reached everyone
	BeatRumorDied   Beat = "rumor-died"
	BeatVigil       Beat = "vigil" // Count believers of Ref stood together at Place
	BeatRitual      Beat = "ritual"
	BeatRitualEnded Beat = "ritual-ended" // after Count days

	BeatAccepts  Beat = "accepts" // Who means to go to the invitation Ref
	BeatDeclines Beat = "declines"
	BeatAttends  Beat = "attends" // Who was invited, and is there

	BeatPromised Beat = "promised"
	BeatKept     Beat = "promise-kept"
	BeatBroken   Beat = "promise-broken" // by Who

	BeatRule        Beat = "rule"
	BeatRuleDropped Beat = "rule-dropped"
	BeatName        Beat = "name"
	BeatNameSettled Beat = "name-settled"
	BeatNameDropped Beat = "name-dropped"

	BeatHarvest    Beat = "harvest" // of Count ears
	BeatBlight     Beat = "blight"
	BeatBenchApart Beat = "bench-apart"
	BeatBenchWrong Beat = "bench-wrong"
	BeatClue       Beat = "clue" // Count is Marks.Clue
	BeatNoLabel    Beat = "no-label"
	BeatDoors      Beat = "doors" // a loop walked, with Count doors as before
	BeatDoorsWrong Beat = "doors-wrong"
	BeatKeepsake   Beat = "keepsake"

	BeatSky      Beat = "sky"       // the season or the weather changed
	BeatFirstSky Beat = "first-sky" // to one that nobody here had known

	BeatInterlude Beat = "interlude"     // Who goes to To, to end a lull
	BeatRift      Beat = "rift"          // Who and To fell out
	BeatMended    Beat = "mended"        // after Count days
	BeatTrait     Beat = "trait"         // Who has grown into one
	BeatDisputed  Beat = "disputed"      // Who does not remember day Count as To does
	BeatAbiding   Beat = "ritual-abides" // Ref is now kept weekly
	BeatCustom    Beat = "custom"        // Ref, which has ended, left one at Place
	BeatObserved  Beat = "custom-kept"   // by Count people

	BeatFollowed Beat = "followed" // Who trailed To for Count ticks
	BeatRung     Beat = "rung"     // Who's bond with To is now on rung Count
)

// Beats lists those that can set off a turning point.
var Beats = []Beat{
	BeatCame, BeatBack, BeatTrain, BeatMeeting, BeatCourtship, BeatFarSpread, BeatEveryone, BeatRumorDied, BeatVigil, BeatRitual, BeatRitualEnded,
	BeatPromised, BeatKept, BeatBroken, BeatRule, BeatRuleDropped, BeatName, BeatNameSettled, BeatNameDropped, BeatHarvest, BeatBlight,
	BeatBenchApart, BeatBenchWrong, BeatClue, BeatNoLabel, BeatDoors, BeatDoorsWrong, BeatKeepsake, BeatFollowed, BeatRung,
	BeatRift, BeatMended, BeatTrait, BeatDisputed, BeatAbiding, BeatCustom, BeatObserved,
}

// Ends reports whether the beat brings a story to an end.
func (b Beat) Ends() bool {
	switch b {
	case BeatRumorDied, BeatRitualEnded, BeatNameSettled, BeatNameDropped, BeatRuleDropped,
		BeatHarvest, BeatBlight, BeatBenchWrong, BeatNoLabel:
		return true
	}
	return false
}
