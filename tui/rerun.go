package tui

import (
	"context"
	"errors"
	"fmt"
	"image"
	"strings"
	"sync"
	"time"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"grokbox/palettes"
	"grokbox/tui/cut"
	"grokbox/tui/grid"
	"grokbox/tui/text"
	"grokbox/world"
	"grokbox/world/share"
)

const (
	// leadIn is how long before its moment a rerun begins: four real seconds, to see it coming.
	leadIn = world.TicksPerHour / 4
	// longestRerun outlasts a whole day at its own speed. Then the place is somebody else's.
	longestRerun = 10 * time.Minute
	// leastRerunHints is what the keys keep of their line, beside the command that shares a rerun.
	leastRerunHints = 30
)

// Refusal is why a moment cannot be played, in words for the viewer.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// rerun is a replay that a viewer of the live town has asked for, and that is theirs alone.
type rerun struct {
	*Player
	live    *Studio
	edition int64 // of the live town. In a later one, any of its words may be struck
	moment  world.Tick
	lead    world.Key // whom the moment is about
	ctx     context.Context
	end     func()
}

// rerun begins to play a moment. It may read the disk or the network, and its error is a [Refusal].
func (s *Studio) rerun(ctx context.Context, moment world.Tick, admit func() (func(), error)) (_ *rerun, err error) {
	leave, now := func() {}, s.Snapshot()
	if s.options.Recordings == nil {
		return nil, Refusal("this town plays no replays")
	}
	if admit != nil {
		if leave, err = admit(); err != nil {
			return nil, Refusal(err.Error())
		}
	}
	r := &rerun{live: s, edition: now.Edition, moment: moment}
	ctx, cancel := context.WithTimeout(ctx, longestRerun)
	r.ctx, r.end = ctx, sync.OnceFunc(func() { cancel(); leave() })
	if err := r.load(now); err != nil {
		r.end()
		return nil, err
	}
	go func() {
		defer r.Studio.seating.wake() // to find that it is over
		defer r.end()
		_ = guard(func() error { r.runWhile(r.ctx, func() bool { return !r.over() }); return nil }) // a garbled day ends early
	}()
	return r, nil
}

func (r *rerun) load(now *world.Snapshot) error {
	recording, err := r.live.recording(r.ctx, r.moment, now)
	if missing, ok := errors.AsType[world.NoDay](err); ok {
		return Refusal(world.Clean(missing.Error()))
	}
	if err == nil && r.moment < recording.First {
		return Refusal(recording.Bounds().Error())
	}
	if err == nil {
		err = share.Do(r.ctx, func() {
			r.Player = NewPlayer(Options{History: r.live.options.History}, recording, r.moment-leadIn, 1)
		})
	}
	if err != nil { // which may name a path or an address
		return Refusal("that day cannot be read just now: try again in a moment")
	}
	var heaviest world.Weight
	for _, e := range recording.Between(r.moment-1, r.moment+world.TicksPerHour/60) {
		if entry, _ := e.Entry(); entry.Weight > heaviest {
			heaviest, r.lead = entry.Weight, entry.Who
		}
	}
	return nil
}

func (r *rerun) revised() bool { return r.live.Snapshot().Edition != r.edition }

// over reports whether there is a rerun of which no more may be shown.
func (r *rerun) over() bool { return r != nil && (r.ctx.Err() != nil || r.revised()) }

// rewinding is a console's dealings with reruns.
type rewinding struct {
	admit         func() (leave func(), err error)
	moment        world.Tick // that is wanted
	wanted        bool
	fromChronicle bool
	loading       bool  // one at a time
	left          place // in the chronicle
}

// rerunMsg is a rerun, or why there is none.
type rerunMsg struct {
	moment world.Tick
	rerun  *rerun
	err    error
}

var (
	liveKey    = action{bind("l", "back to the live town", "l", "L"), "live", simply((*console).goLive)}
	historyKey = action{bind("h", "back to the chronicle", "h"), "chronicle", simply((*console).backToChronicle)}
)

// town is the studio of the town itself, whatever is being shown.
func (v *view) town() *Studio {
	if v.rerun != nil {
		return v.rerun.live
	}
	return v.studio
}

func (c *console) replayChosen() {
	snap := c.studio.Snapshot()
	if entries, at := c.chronicle.entries(snap); len(entries) > 0 {
		c.chronicle.choose(entries[at].ID, snap)
		w := &c.rewinding
		w.moment, w.wanted, w.fromChronicle, c.chronicle.notice = entries[at].Tick, true, true, "Rewinding…"
	}
}

// keepRerun leaves a rerun that is over, and asks for the one that is wanted.
func (c *console) keepRerun() tea.Cmd {
	w := &c.rewinding
	if r := c.rerun; r.over() {
		at := c.studio.Snapshot().Tick
		if c.goLive(); r.revised() { // it goes on in the new edition
			w.moment, w.wanted, w.fromChronicle = min(at+leadIn, r.recording.Last), true, false
		} else {
			c.toast = "the replay's time is up"
		}
	}
	if w.fromChronicle && c.panel != chroniclePanel { // they have thought better of it
		w.wanted = false
	}
	if !w.wanted || w.loading {
		return nil
	}
	w.loading = true
	ctx, studio, moment, admit := c.ctx, c.studio, w.moment, w.admit
	return func() tea.Msg {
		r, err := studio.rerun(ctx, moment, admit)
		return rerunMsg{moment, r, err}
	}
}

func (c *console) receiveRerun(answer rerunMsg) {
	w := &c.rewinding
	switch w.loading = false; {
	case !w.wanted || w.moment != answer.moment:
		if answer.rerun != nil {
			answer.rerun.end()
		}
		return
	case answer.err == nil:
		c.play(answer.rerun)
	case w.fromChronicle:
		c.chronicle.notice = world.WithFirst(strings.TrimSuffix(answer.err.Error(), ".")+".", unicode.ToUpper)
	default:
		c.toast = "the replay cannot go on"
	}
	w.wanted = false
}

func (c *console) play(r *rerun) {
	if c.panel == chroniclePanel {
		c.rewinding.left = c.chronicle.place
	}
	c.turnTo(r.Studio, r)
	if c.shared = r.moment; r.Studio.Snapshot().Person(r.lead) != nil {
		c.selected = r.lead
	}
}

func (c *console) goLive() {
	if r := c.rerun; r != nil {
		r.end()
		c.turnTo(r.live, nil)
	}
}

func (c *console) backToChronicle() {
	c.goLive()
	c.open(chroniclePanel)
	if left := c.rewinding.left; left.chosen != 0 {
		c.chronicle.place, c.chronicle.notice = left, ""
	}
}

// turnTo shows another studio, with nothing open or held from the last.
func (c *console) turnTo(studio *Studio, r *rerun) {
	c.studio, c.rerun, c.replay, c.overlay = studio, r, r != nil, noOverlay
	c.open(noPanel)
	c.choose(world.Nobody)
	c.log.release()
}

// sharing is the command with which anyone can see the rerun's moment, and a word on it.
func (v *view) sharing() (label, command text.Span) {
	label, command = text.Dim("share: "), text.In(palettes.Good, fmt.Sprintf("replay %d %s", v.shared.Day(), v.shared.Clock()))
	if where, invited := strings.CutPrefix(v.town().options.Invite, "ssh "); invited {
		command.Text = "ssh -t " + where + " " + command.Text
	}
	return label, command
}

// sharingRoom is beside the hints if they can spare it, and else above them.
func (v *view) sharingRoom(p *plan) image.Rectangle {
	label, command := v.sharing()
	for _, line := range []text.Line{{label, command}, {command}} {
		if p.hints.Dx()-line.Width()-1 >= leastRerunHints {
			return cut.Right(&p.hints, line.Width()+1)
		}
	}
	return cut.Bottom(&p.body, len(v.sharingLines(p.body.Dx())))
}

func (v *view) sharingLines(cols int) []text.Line {
	label, command := v.sharing()
	page := text.Page{Width: cols}
	page.Wrap(text.Fitting(cols, text.Line{label, command}, text.Line{command})...)
	return page.Lines
}

func (v *view) addSharing(t *tiles, room image.Rectangle) {
	if !room.Empty() {
		ink, lines := v.ink(palettes.Panel), v.sharingLines(room.Dx())
		t.still(room, func(g grid.Grid) {
			ink.Clear(g)
			ink.Lines(g, lines)
		})
	}
}
