package budget

import (
	"time"

	"grokbox/minds/money"
)

// Request describes a model call before it is made.
type Request struct {
	// Cue names the cue. Each cue gets one call, so a review or a retry needs
	// a name of its own.
	Cue string
	// Parent is the cue whose reply led to this one, such as the line that a
	// review screens. It is empty for a cue that came from the town.
	Parent string
	// Retry counts the earlier attempts that failed.
	Retry int
	// Key is the content hash under which the reply will be cached. To ask for
	// a reservation is to say that the cache has just missed it.
	Key string
	// Speakers is how many bots take part in the talk, or 0 outside one.
	Speakers int
	// Talk names the talk that the call is for, if any. Inward says that the call is for no spoken line.
	Talk   string
	Inward bool
	// Attended says that a human awaits the reply, which counts as watching.
	Attended bool

	Bot, Kind, Provider string
	Priority            Priority
	Tier                money.Tier
	Price               money.Prices
	// Fee is what the service is known to charge, whatever the tokens, if it blocks the request.
	Fee money.Amount

	// InputTokens is the size of the request, as held against the ceiling, and
	// OutputTokens the limit that it puts on the reply.
	InputTokens, OutputTokens int
	// InputBound is the most that any service could count the input as, where
	// InputTokens is an estimate. The larger of the two is reserved.
	InputBound int
}

// Priority says which calls go first when money is short.
type Priority int

// The priorities, first to go first.
const (
	Low    Priority = iota // small talk, reaching out
	Normal                 // plans
	High                   // reflections, seeds and rumor talk
)

func (r Request) paid() bool { return r.limit() > 0 || r.Tier > money.Free }

// limit is the most that the request's token limits let it cost.
func (r Request) limit() money.Amount {
	dearest := r.Price
	dearest.Input = max(dearest.Input, dearest.Cached)
	return dearest.Cost(money.Tokens{Input: max(r.InputTokens, r.InputBound), Output: r.OutputTokens})
}

// Outcome is how a call ended. The zero value is a call lost without a trace,
// which costs its whole reservation.
type Outcome struct {
	Result Result
	// Cost is the charge that the service reported, if it reported one.
	Cost *money.Amount
	// Usage is the count that the service reported, if it reported one.
	Usage *money.Tokens
	// RetryAfter is how long the service asked to be left alone.
	RetryAfter time.Duration
}

// Result sorts the ways in which a call can end.
type Result int

// The results.
const (
	Lost     Result = iota // timed out, cut off or failed in a way that may still be billed
	Answered               // gave a usable reply, which is now cached
	Unusable               // gave a reply that could not be used
	Rejected               // definitely not served: a 4xx status, or no connection
	NoCredit               // rejected because the account is empty
)

// charge returns what the call cost and what that figure rests on.
func (o Outcome) charge(price money.Prices, reserved money.Amount) (cost money.Amount, basis string) {
	switch {
	case o.Cost != nil && *o.Cost >= 0:
		return o.Cost.Bounded(), "reported"
	case o.tokens() != money.Tokens{}: // a count of nothing is a missing count
		return price.Cost(o.tokens()), "usage"
	case o.Result == Rejected || o.Result == NoCredit:
		return 0, "rejected"
	default:
		return reserved, "reservation"
	}
}

func (o Outcome) tokens() money.Tokens {
	if o.Usage == nil {
		return money.Tokens{}
	}
	return o.Usage.Bounded()
}
