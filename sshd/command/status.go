package command

import (
	"fmt"
	"io"
	"strings"

	"grokbox/world"
	"grokbox/world/operator"
)

var status = spec{
	use: "status", short: "Show the day, the hour and what everyone is doing",
	public: true, needs: Needs{Town: true, Controls: true},
	bind: plain(runStatus),
}

type townStatus struct {
	Day     int          `json:"day"`
	Time    string       `json:"time"`
	Tick    world.Tick   `json:"tick"`
	Live    bool         `json:"live"`
	Viewers int          `json:"viewers"`
	Source  world.Source `json:"source"`
	Bots    []bodyStatus `json:"bots"`
	*operatorStatus
}

type bodyStatus struct {
	Who    world.Key   `json:"who"`
	Name   string      `json:"name"`
	Place  world.Place `json:"place"`
	Intent string      `json:"intent"`
	Mood   world.Mood  `json:"mood"`
	Energy int         `json:"energy"`
	Social int         `json:"social"`
}

// operatorStatus is the part that no spectator sees.
type operatorStatus struct {
	acted
	operator.Health
	SpentHour operator.Dollars `json:"spent_hour_usd"`
	SpentDay  operator.Dollars `json:"spent_day_usd"`
}

func runStatus(s *session, _ []string) error {
	snap, err := s.snapshot()
	if err != nil {
		return err
	}
	st := townStatus{Day: snap.Tick.Day(), Time: snap.Tick.Clock(), Tick: snap.Tick, Live: snap.Live, Viewers: snap.Viewers, Source: snap.Source}
	for _, who := range snap.Stage {
		st.Bots = append(st.Bots, bodyOf(snap, who))
	}
	if s.Controls != nil {
		health, err := s.Controls.Health()
		if err != nil {
			return s.failed(err)
		}
		st.operatorStatus = &operatorStatus{s.acted(""), health, health.Cap("hour").Spent, health.Cap("day").Spent}
	}
	return show(s, st, st.write)
}

func bodyOf(snap *world.Snapshot, who *world.Person) bodyStatus {
	body, now := &who.Body, snap.Tick
	return bodyStatus{who.Key, who.Name, snap.Where(body, now).Key, body.Intent, body.Mood, body.Energy.At(now), body.Social.At(now)}
}

func (st townStatus) write(w io.Writer) {
	if st.Live {
		fmt.Fprintf(w, "Day %d, %s, live. %d watching. Minds: %s.\n\n", st.Day, st.Time, st.Viewers, st.Source)
	} else {
		fmt.Fprintf(w, "Day %d, %s, not live: this is how the town was last seen.\n\n", st.Day, st.Time)
	}
	for _, b := range st.Bots {
		fmt.Fprintf(w, "%s\t%s\t%s\n", b.Name, b.Mood, b.Intent)
	}
	if st.operatorStatus != nil {
		fmt.Fprintln(w)
		st.operatorStatus.write(w)
	}
}

func (st *operatorStatus) write(w io.Writer) {
	writeCaps(w, st.Caps)
	fmt.Fprintf(w, "\n%d calls made, %d refused. Kill switch %s.\n", st.Calls, st.BlockedCalls, map[bool]string{false: "off", true: "ON"}[st.Killed])
	if notes := st.Watching.Notes(); len(notes) > 0 {
		fmt.Fprintln(w, strings.Join(notes, " "))
	}
	writeRoutes(w, st.Routes)
	for _, trouble := range st.Troubles {
		fmt.Fprintln(w, "!", trouble)
	}
	st.acted.write(w)
}
