package tui

import (
	"fmt"
	"strconv"
	"time"

	tea "charm.land/bubbletea/v2"

	"grokbox/tui/picture"
	"grokbox/world"
)

// choose selects a person. A narrowed log goes with the selection.
func (v *view) choose(who world.Key) {
	if v.selected = who; v.log.query.Who != world.Nobody {
		v.log.narrow(who)
	}
}

func (v *view) readMind(who world.Key) {
	v.choose(who)
	v.open(mindPanel)
}

// cycleMind goes through the stage in order, beginning with whoever is in the picture if the cards cannot show all.
func (c *console) cycleMind(pressed string) tea.Cmd {
	snap := c.studio.Snapshot()
	n, at := len(snap.Stage), numberOf(snap, c.selected)-1
	switch cards, roster, _ := c.deal(c.plan().cards); {
	case n == 0:
		return nil
	case at >= 0 && c.panel != mindPanel: // back to the mind that was last open
	case at < 0 && len(cards) > 0 && !roster.Empty():
		at = numberOf(snap, c.studio.lineupOf(snap).people[0].Key) - 1
	case pressed == "tab":
		at++
	default:
		at = max(at, 0) + n - 1
	}
	c.readMind(snap.Stage[at%n].Key)
	return nil
}

// dialled is a number key that a second digit may yet follow.
type dialled struct {
	digit string
	until time.Time
}

func (c *console) numberedMind(pressed string) tea.Cmd {
	c.dialled = dialled{pressed, c.now().Add(typingPause)}
	c.readNumber(pressed)
	return nil
}

// dial reports whether a character completes the number of somebody on stage, whose mind it opens.
func (c *console) dial(character string) bool {
	before := c.dialled
	c.dialled = dialled{}
	return character != "" && c.now().Before(before.until) && c.readNumber(before.digit+character)
}

func (c *console) readNumber(digits string) bool {
	n, _ := strconv.Atoi(digits) // 0 if it is no number
	stage := c.studio.Snapshot().Stage
	if n < 1 || n > len(stage) {
		return false
	}
	c.readMind(stage[n-1].Key)
	return true
}

func (c *console) narrow() {
	if c.log.query.Who != world.Nobody {
		c.log.narrow(world.Nobody)
		return
	}
	if lead := picture.Liveliest(c.studio.Snapshot()); lead != nil && c.selected == world.Nobody {
		c.selected = lead.Key
	}
	c.log.narrow(c.selected)
}

func (c *console) togglePin() {
	if c.pinned, c.zoom, c.toast = !c.pinned, 0, "the camera follows"; c.pinned {
		c.toast = "whole town pinned"
	}
}

// zoomByKey steps from the whole town's scale or, where the director would go closer, from that of a close shot.
func (c *console) zoomByKey(pressed string) tea.Cmd {
	plan := c.plan()
	if plan.town.Empty() {
		return nil
	}
	from := c.zoom
	if whole := c.wholeScale(plan); from == 0 && (whole >= readable || c.pinned) {
		from = max(whole, picture.MinScale)
	} else if from == 0 {
		from = picture.MaxScale.Out()
	}
	switch c.pinned = false; pressed {
	case "0":
		c.zoom = 0
		return nil
	case "+", "=":
		c.zoom = from.In()
	default:
		c.zoom = from.Out()
	}
	c.toast = fmt.Sprintf("zoom %dx", c.zoom)
	return nil
}
