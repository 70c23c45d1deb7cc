package command

import (
	"io"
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
	return show(s, readMind(snap, who), func(w io.Writer) { _, _ = io.WriteString(w, tui.MindText(snap, who, pageWidth)) })
}

func readMind(snap *world.Snapshot, who *world.Dossier) mindReading {
	m := &who.Mind
	reading := mindReading{
		bodyStatus: bodyStatus{Who: who.Key, Name: who.Name}, OnStage: snap.Person(who.Key) != nil, Left: who.Left, Profile: who.Profile,
		Landmarks: who.Landmarks, Shared: who.Shared, Bonds: []bondReading{}, Role: who.Trade, Bio: who.Bio, Reflection: m.Reflection, Thought: m.Thought,
		Lines: orEmpty(m.Lines), Beliefs: orEmpty(m.Beliefs), Memories: []memoryReading{},
	}
	if reading.OnStage {
		reading.bodyStatus = bodyOf(snap, who.Person)
	}
	for _, memory := range m.Memories {
		reading.Memories = append(reading.Memories, memoryReading{memory, memory.Tick.Day(), memory.Tick.Clock(), memory.Scope()})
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
