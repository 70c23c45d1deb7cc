// Package talk is the pane in which an operator talks with an open town's people.
package talk

import (
	"context"
	"slices"
	"time"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"grokbox/tui/text"
	"grokbox/world"
	"grokbox/world/operator"
)

const (
	// refresh is how soon somebody who reaches out is noticed.
	refresh = time.Minute
	// reach is as far as the pane scrolls back; `talk --history` has it all.
	reach = 200
)

// Pane is one operator's. It first asks whom to talk to. Every method runs on their Bubble Tea
// goroutine. The zero value never opens, as in a sealed town.
type Pane struct {
	conversations operator.Conversations
	inbox         operator.Inbox
	open          bool

	choices []choice // as last painted
	chosen  int

	with     operator.Conversation // nil while choosing
	messages []world.Message
	scrolled int // rows up from the end

	typed   string
	sent    string // what awaits its replies
	trouble error
}

type (
	tickMsg  struct{}
	inboxMsg struct {
		inbox operator.Inbox
		err   error
	}
	begunMsg struct {
		with     operator.Conversation
		messages []world.Message
		err      error
	}
	repliedMsg struct {
		replies operator.Replies
		err     error
	}
)

// NewPane returns a closed pane.
func NewPane(conversations operator.Conversations) *Pane { return &Pane{conversations: conversations} }

// Init starts looking for messages, which goes on for as long as the visit.
func (p *Pane) Init() tea.Cmd {
	if p.conversations == nil {
		return nil
	}
	return tea.Batch(p.readInbox, tea.Tick(refresh, func(time.Time) tea.Msg { return tickMsg{} }))
}

// Open reports whether the pane is on the screen. While it is, every key is text.
func (p *Pane) Open() bool { return p.open }

// Notice is a few words for the hint line if somebody has reached out.
func (p *Pane) Notice() string {
	if !p.open {
		if c, ok := world.Find(p.inbox.Conversations, func(c operator.Summary) bool { return c.Unread > 0 }); ok {
			return c.Title + " wrote: press T"
		}
	}
	return ""
}

func binding(label, help string, keys ...string) key.Binding {
	return key.NewBinding(key.WithKeys(keys...), key.WithHelp(label, help))
}

// Keys lists the keys that work now.
func (p *Pane) Keys() []key.Binding {
	switch {
	case p.conversations == nil:
		return nil
	case !p.open:
		return []key.Binding{binding("T", "talk", "T")}
	case p.with == nil:
		return []key.Binding{binding("enter", "talk", "enter"), binding("↑↓", "select", "up", "down"), binding("esc", "close", "esc")}
	}
	return []key.Binding{binding("enter", "send", "enter"), binding("tab", "somebody else", "tab"), binding("↑↓", "scroll", "up", "down"), binding("esc", "close", "esc")}
}

// Update sees every message. If it used a key or a click, nothing else may.
func (p *Pane) Update(msg tea.Msg) (cmd tea.Cmd, used bool) {
	switch msg := msg.(type) {
	case tickMsg:
		return p.Init(), false
	case inboxMsg:
		if msg.err == nil {
			p.inbox = msg.inbox
		}
	case begunMsg:
		if p.sent, p.trouble = "", msg.err; msg.err == nil {
			p.with, p.messages, p.typed, p.scrolled = msg.with, msg.messages, "", 0
		}
	case repliedMsg:
		p.hear(msg)
	case tea.KeyPressMsg:
		if p.open && msg.String() != "ctrl+l" {
			return p.press(msg), true
		}
		if key.Matches(msg, p.Keys()...) {
			p.open = true
			return p.readInbox, true
		}
	case tea.PasteMsg:
		if p.open {
			p.typed = text.Typed(p.typed, "", world.Clean(msg.Content), world.MaxAsked+1)
		}
		return nil, p.open
	case tea.MouseMsg:
		return nil, p.open
	}
	return nil, false
}

func (p *Pane) readInbox() tea.Msg {
	inbox, err := p.conversations.Inbox(context.Background())
	return inboxMsg{inbox, err}
}

func (p *Pane) press(press tea.KeyPressMsg) tea.Cmd {
	const page = 10
	switch name := press.String(); name {
	case "esc":
		p.open = false
		return p.readInbox
	case "tab":
		if p.sent == "" {
			p.with, p.typed, p.trouble = nil, "", nil
			return p.readInbox
		}
	case "enter":
		return p.enter()
	case "up", "down", "pgup", "pgdown":
		if step := map[string]int{"up": -1, "down": 1, "pgup": -page, "pgdown": page}[name]; p.with == nil {
			p.chosen += step
		} else {
			p.scrolled -= step
		}
	default:
		p.typed = text.Typed(p.typed, name, press.Text, world.MaxAsked+1) // so one that is too long is refused, and not cut
	}
	return nil
}

func (p *Pane) enter() tea.Cmd {
	words, with := world.Clean(p.typed), p.with
	if with == nil && words == "" && len(p.choices) > 0 {
		words = p.choices[min(max(p.chosen, 0), len(p.choices)-1)].whom
	}
	if words == "" || p.sent != "" {
		return nil
	}
	if p.sent, p.trouble = words, nil; with == nil {
		return func() tea.Msg { return p.begin(words) }
	}
	p.typed, p.scrolled = "", 0
	return func() tea.Msg {
		replies, err := with.Say(context.Background(), words)
		return repliedMsg{replies, err}
	}
}

func (p *Pane) begin(whom string) (msg begunMsg) {
	if msg.with, msg.err = p.conversations.Begin(context.Background(), whom); msg.err == nil {
		msg.messages, msg.err = msg.with.History(context.Background(), reach)
	}
	return msg
}

func (p *Pane) hear(msg repliedMsg) {
	said := world.Message{Text: p.sent}
	if p.sent, p.trouble = "", msg.err; msg.err != nil {
		p.typed = said.Text + p.typed // nothing was sent, and nothing is lost
		return
	}
	p.messages, p.trouble = world.Newest(slices.Concat(p.messages, []world.Message{said}, msg.replies.Messages), reach), msg.replies.Trouble
}
