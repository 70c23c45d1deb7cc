package command

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"grokbox/tui"
	"grokbox/world"
)

var mind = spec{
	use: "mind NAME", short: "Read somebody's mind",
	args: cobra.MinimumNArgs(1), public: true, needs: Needs{Town: true},
	bind: plain(runMind),
}

var rumors = spec{
	use: "rumors", short: "Show who told whom what, and how the words changed",
	public: true, needs: Needs{Town: true},
	bind: plain(runRumors),
}

type mindReading struct {
	bodyStatus
	Role       string           `json:"role"`
	Bio        string           `json:"bio"`
	Reflection world.Reflection `json:"reflection,omitzero"`
	Thought    world.Thought    `json:"thought,omitzero"`
	Lines      []world.Line     `json:"lines"`
	Memories   []memoryReading  `json:"memories"`
	Beliefs    []world.Belief   `json:"beliefs"`
	Bonds      []bondReading    `json:"bonds"`

	Lasting []memoryReading `json:"lasting,omitempty"`
	Traits  []world.Trait   `json:"traits,omitempty"`

	Filed     int              `json:"filed,omitempty"`
	OnStage   bool             `json:"on_stage"`
	Left      world.Tick       `json:"left,omitempty"`
	Profile   *world.Profile   `json:"profile"`
	Landmarks []world.Landmark `json:"landmarks,omitempty"`
	Shared    []world.Memory   `json:"shared,omitempty"`
}

type memoryReading struct {
	world.Memory
	Day   int    `json:"day"`
	Time  string `json:"time"`
	Scope string `json:"scope"`
}

type bondReading struct {
	world.Bond
	Feeling string `json:"feeling"`
}

func runMind(s *session, args []string) error {
	snap, err := s.snapshot()
	if err != nil {
		return err
	}
	who, err := s.identify(snap, strings.Join(args, " "))
	if err != nil {
		return err
	}
	older, filed, err := s.older(snap, who.Person)
	if err != nil {
		return err
	}
	reading := readMind(snap, who)
	reading.Memories, reading.Filed = orEmpty(world.Mapped(world.Appended(older, who.Mind.Memories...), readMemory)), filed
	return show(s, reading, func(w io.Writer) {
		if _, _ = io.WriteString(w, tui.MindText(snap, who, pageWidth)); len(older) == 0 {
			return
		}
		fmt.Fprintf(w, "\nOlder memories (%d in all are on file: `recall %s TEXT` searches them)\n", filed, who.Key)
		for _, memory := range slices.Backward(world.Newest(older, olderShown)) {
			readMemory(memory).write(w)
		}
	})
}

// olderShown keeps a long file from burying the rest of a mind.
const olderShown = 20

func readMemory(m world.Memory) memoryReading {
	return memoryReading{m, m.Tick.Day(), m.Tick.Clock(), m.Scope()}
}

func readMind(snap *world.Snapshot, who *world.Dossier) mindReading {
	m := &who.Mind
	reading := mindReading{
		bodyStatus: bodyStatus{Who: who.Key, Name: who.Name}, OnStage: snap.Person(who.Key) != nil, Left: who.Left, Profile: who.Profile,
		Landmarks: who.Landmarks, Shared: who.Shared, Bonds: []bondReading{}, Role: who.Trade, Bio: who.Bio, Reflection: m.Reflection, Thought: m.Thought,
		Lines: orEmpty(m.Lines), Beliefs: orEmpty(m.Beliefs), Lasting: world.Mapped(m.Lasting, readMemory), Traits: m.Traits,
	}
	if reading.OnStage {
		reading.bodyStatus = bodyOf(snap, who.Person)
	}
	for _, bond := range snap.BondsOf(who.Person) {
		reading.Bonds = append(reading.Bonds, bondReading{bond, bond.Feeling()})
	}
	return reading
}

func runRumors(s *session, _ []string) error {
	snap, err := s.snapshot()
	if err != nil {
		return err
	}
	return show(s, orEmpty(snap.Rumors), func(w io.Writer) { _, _ = io.WriteString(w, tui.RumorTrees(snap, pageWidth)) })
}
