package operator

import (
	"context"
	"fmt"

	"grokbox/world"
)

// Conversations is one operator's talking with an open town's people. None of it can be read by
// another operator, and all of its text is safe to print. In a sealed town it only gives errors.
type Conversations interface {
	// Begin begins or resumes the conversation with a person, some with commas between, or a circle.
	Begin(ctx context.Context, whom string) (Conversation, error)
	Inbox(ctx context.Context) (Inbox, error)
	// SetReachable lets people write to the operator unasked, or stops them.
	SetReachable(ctx context.Context, on bool) error
	// Forget makes those whom Begin would reach forget the operator, or with "" everyone. It says what was done.
	Forget(ctx context.Context, whom string) (string, error)
	// Recall returns what a text would bring to somebody's mind from their conversations with the operator.
	Recall(ctx context.Context, who *world.Profile, text string, n int) ([]world.Match, error)
}

// Conversation is one talk, of any length, in a conversation that outlasts it.
type Conversation interface {
	// Title names those who are listening.
	Title() string
	// History returns the last n messages, oldest first. Any that were unread are marked so, this once.
	History(ctx context.Context, n int) ([]world.Message, error)
	// Say sends a message and waits for the replies.
	Say(ctx context.Context, text string) (Replies, error)
}

// Replies answer one message.
type Replies struct {
	Messages []world.Message
	// Trouble is why the offline mind stood in for a model, if it did.
	Trouble error
}

// ErrLongMessage refuses a message, of which nothing was sent.
var ErrLongMessage = fmt.Errorf("a message may have at most %d characters", world.MaxAsked)

// Inbox is how an operator stands with everyone whom they have talked to.
type Inbox struct {
	Reachable     bool             `json:"reach_out"`
	Conversations []Summary        `json:"conversations"` // the latest first
	Decisions     []world.Decision `json:"decisions"`     // oldest first
}

// Summary is one conversation in an inbox.
type Summary struct {
	With      string          `json:"with"` // as Begin takes it
	Title     string          `json:"title"`
	Bond      *world.Bond     `json:"bond,omitempty"` // for one person alone
	Rung      string          `json:"rung,omitempty"`
	Last      world.Message   `json:"last"`
	Unread    int             `json:"unread"`
	FollowUps []world.Message `json:"follow_ups,omitempty"`
}
