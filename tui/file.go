package tui

import (
	tea "charm.land/bubbletea/v2"

	"grokbox/palettes"
	"grokbox/tui/text"
	"grokbox/world"
)

// file is what a viewer has of the selected person beyond the snapshot: all of a mind that is off
// stage, and the older pages of one that is on.
type file struct {
	of      fileKey
	dossier *world.Dossier
	absence string // why there is none
	asked   bool
}

// fileKey is what a file holds good for. After a strike it may have words that must not be shown.
type fileKey struct {
	who     world.Key
	edition int64
	away    bool
}

// fileMsg is the directory's answer.
type fileMsg file

func (v *view) subject() subject {
	return subject{studio: v.studio, who: v.selected, filed: v.file.dossier}
}

// selectedName is for a still.
func (v *view) selectedName(cols int) text.Span {
	snap := v.studio.Snapshot()
	name := text.In(palettes.Text, v.selected.Titled())
	if p := v.subject().in(snap); p != nil {
		name = text.In(text.RoleFor(p.Profile), p.Name)
	}
	name.Text = text.Short(name.Text, cols, snap.Stage)
	return name.Bold()
}

// keepFile holds on to a mind as its body leaves, and reads from the directory only what a viewer is about to see.
func (c *console) keepFile(now *showing) tea.Cmd {
	if of := (fileKey{c.selected, c.outline.edition, c.outline.away}); of != c.file.of {
		if c.file = (file{of: of}); of.away {
			c.file.dossier, _ = world.Find(now.departed, func(d *world.Dossier) bool { return d.Key == of.who })
			c.file.absence = "Reading…"
		}
	}
	wanted := c.outline.away && c.file.dossier == nil || c.scroll > 0 && c.studio.options.Directory != nil
	if c.panel != mindPanel || !wanted || c.file.asked || c.filing {
		return nil
	}
	c.file.asked, c.filing = true, true
	ctx, studio, answer := c.ctx, c.studio, c.file
	return func() tea.Msg {
		switch found, err := studio.Dossier(ctx, answer.of.who); {
		case !answer.of.away && (err != nil || found == nil || len(found.Shared) == 0 && studio.Snapshot().Population == 0):
		case err != nil:
			answer.absence = "This mind cannot be read just now."
		case found == nil:
			answer.absence = "They are not in town at this time."
		default:
			answer.dossier = found
		}
		return fileMsg(answer)
	}
}

func (c *console) receiveFile(answer fileMsg) {
	if c.filing = false; answer.of == c.file.of {
		c.file = file(answer)
	}
}

// departures adds those who have left the stage between two snapshots to the last few who did, the newest first.
func departures(before []*world.Dossier, last, now *world.Snapshot) []*world.Dossier {
	if now.Edition != last.Edition {
		return nil
	}
	for i := 0; now.State != last.State && i < len(last.Stage); i++ {
		if p := last.Stage[i]; now.Person(p.Key) == nil {
			left := last.DossierOf(p)
			left.Left = now.Tick
			before = append([]*world.Dossier{left}, before[:min(len(before), world.MaxStage)]...)
		}
	}
	return before
}
