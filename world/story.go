package world

// Outcome is how a promise stands.
type Outcome string

// The outcomes. A settled promise stays in the books until the two have spoken of it.
const (
	Open   Outcome = "open"
	Kept   Outcome = "kept"
	Broken Outcome = "broken"
)

// Promise is a meeting that two minds agreed to.
type Promise struct {
	ID      ID      `json:"id"`
	Pair    Group   `json:"pair"`
	Place   Place   `json:"place"`
	Due     Tick    `json:"due"`
	Why     string  `json:"why,omitempty"` // what the invitation said that it was for
	Outcome Outcome `json:"outcome"`
	Absent  Group   `json:"absent,omitempty"` // who did not come
}

// Subject returns the promise as something to speak of.
func (p Promise) Subject() Subject {
	return Subject{Topic: AboutPromise, ID: p.ID, Place: p.Place, Hour: p.Due.Hour()}
}

// Other returns the one whom bot is to meet.
func (p Promise) Other(bot Bot) Bot { return p.Pair.Without(bot).First() }

// Proposal is a rule, or a name for the place, that somebody has put forward.
type Proposal struct {
	ID      ID             `json:"id"`
	Kind    Topic          `json:"kind"` // AboutRule or AboutName
	Words   string         `json:"words"`
	By      Bot            `json:"by"`
	Since   Tick           `json:"since"`
	Aired   Tick           `json:"aired"` // when it last came up
	Heard   Group          `json:"heard"`
	Stances PerBot[Stance] `json:"stances"`
	Settled bool           `json:"settled,omitempty"` // all four have backed it
}

// Taking returns those who take a stance on the proposal.
func (p *Proposal) Taking(stance Stance) Group {
	var group Group
	for bot := range p.Heard.All() {
		if *p.Stances.Of(bot) == stance {
			group = group.With(bot)
		}
	}
	return group
}

// CornRipe is the corn's last stage. At 0 the rows are bare.
const CornRipe = 5

// Marks is what the four's work has done to the map.
type Marks struct {
	Corn     int  `json:"corn"`
	Wilted   bool `json:"wilted,omitempty"`
	Harvests int  `json:"harvests,omitempty"`

	BenchApart bool `json:"bench_apart,omitempty"`
	Rebuilds   int  `json:"rebuilds,omitempty"` // times that the bench has gone back wrong
	Clue       int  `json:"clue,omitempty"`     // how near Glitch is to a label, from 0 to ClueMax

	Doors int `json:"doors,omitempty"` // Bolt's last count

	Keepsakes []string `json:"keepsakes,omitempty"` // the newest of Spark's unfinished sentences
	Collected int      `json:"collected,omitempty"` // how many there have ever been
}

// ClueMax is as near as Glitch can get to a label, which is never all the way.
const ClueMax = 4

// Beat names a turn in one of the town's stories.
type Beat string

// The beats. Each is the Beat of a KindNote or KindStory event.
const (
	BeatOpened Beat = "opened" // the town's first event
	BeatMissed Beat = "missed" // Count days went by with no daemon running

	BeatEveryone    Beat = "rumor-everyone" // Ref reached all four
	BeatRumorDied   Beat = "rumor-died"
	BeatVigil       Beat = "vigil" // Count believers of Ref stood together at Place
	BeatRitual      Beat = "ritual"
	BeatRitualEnded Beat = "ritual-ended" // after Count days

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

	BeatFollowed Beat = "followed" // Who trailed To for Count ticks
	BeatRung     Beat = "rung"     // Who's bond with To is now on rung Count
)

// Ends reports whether the beat brings a story to an end.
func (b Beat) Ends() bool {
	switch b {
	case BeatRumorDied, BeatRitualEnded, BeatNameSettled, BeatNameDropped, BeatRuleDropped,
		BeatHarvest, BeatBlight, BeatBenchWrong, BeatNoLabel:
		return true
	}
	return false
}
