package tui

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"grokbox/palettes"
	"grokbox/tui/text"
	"grokbox/world"
)

// asking is a key that asks before it acts. The question names the target, since
// these lists move by themselves.
func (a *admin) asking(label, help, question string, action func() (string, error)) adminKey {
	return adminBind(label, help, func(string) tea.Cmd { return a.confirm(question, action) })
}

func (a *admin) headcount() text.Line {
	audience := a.facts.audience
	return text.Line{text.Plain(strconv.Itoa(len(audience.Viewers))).Bold(), text.Dim(fmt.Sprintf(" connected, %d banned", len(audience.Bans)))}
}

func (a *admin) viewerRows() (rows []adminRow) {
	for _, v := range a.facts.audience.Viewers {
		rows = append(rows, a.viewerRow(v))
	}
	for _, network := range a.facts.audience.Bans {
		rows = append(rows, adminRow{
			id:   network,
			line: func(int) text.Line { return text.Line{text.In(palettes.Bad, "banned "), text.Plain(network)} },
			keys: func() []adminKey {
				return []adminKey{a.asking("b", "unban", "Lift the ban on "+network+"?", func() (string, error) { return a.controls.Unban(network) })}
			},
		})
	}
	return rows
}

func (a *admin) viewerRow(v Viewer) adminRow {
	id := strconv.FormatUint(v.ID, 10)
	return adminRow{
		id: id, detail: v.Operator,
		line: func(int) text.Line {
			return text.Line{
				text.Dim(text.Pad(id, 7)), text.Plain(text.Pad(v.Address, 16)), text.Dim(fmt.Sprintf(" %3s  ", adminAge(v.Since))),
				text.Plain(text.Pad(v.Doing, 8) + " "), text.In(palettes.Accent, v.Operator),
			}
		},
		keys: func() []adminKey {
			who := fmt.Sprintf("viewer %s at %s", id, v.Address)
			return []adminKey{
				a.asking("x", "kick", "Disconnect "+who+"?", func() (string, error) { return a.controls.Kick(v.ID) }),
				a.asking("b", "ban", "Ban "+who+", and everyone else there?", func() (string, error) { return a.controls.Ban(id) }),
			}
		},
	}
}

func (a *admin) strikeRows() (rows []adminRow) {
	if a.snap == nil {
		return nil
	}
	for _, f := range FindWords(a.snap.Log, a.snap.Books, a.search) {
		rows = append(rows, adminRow{
			id: strconv.FormatInt(int64(f.ID), 10), detail: f.Text,
			line: func(int) text.Line {
				name := text.Dim("")
				if f.Who != world.Nobody {
					name = nameOf(f.Who)
				}
				name.Text = text.Pad(name.Text, 7)
				return text.Line{text.Dim(f.Time + " "), name, text.Dim(text.Pad(f.Kind, 8)), text.Plain(f.Text)}
			},
			keys: func() []adminKey {
				question := fmt.Sprintf("Strike “%s” from public view?", world.Clip(f.Text, world.MaxBubble))
				return []adminKey{a.asking("x", "strike", question, func() (string, error) { return a.controls.Strike(context.Background(), f.ID) })}
			},
		})
	}
	return rows
}

func (a *admin) searchNote() text.Line {
	if answer, ok := a.answering("search"); ok {
		return text.Line{answer}
	}
	return text.Line{text.Dim(cmp.Or(a.search, "recent lines and memories"))}
}

func (a *admin) searchKeys() []adminKey {
	return []adminKey{adminBind("/", "search", func(string) tea.Cmd {
		a.prompt = &adminPrompt{question: "Type words to look for, in lower case, or nothing to list all.", row: "search", typed: true,
			accept: func(words string) tea.Cmd {
				a.search, a.cursors[adminStrike] = words, adminCursor{}
				return nil
			}}
		return nil
	})}
}
