package budget

import "fmt"

// Reason names the rule or breaker that refused a call.
type Reason string

// The rules, in the order in which they are applied. The breakers come between
// TierGate and CapReached.
const (
	KillSwitch   Reason = "kill-switch"
	Saving       Reason = "saving" // which is neither counted nor audited
	OnePerCue    Reason = "one-call-per-cue"
	Unwatched    Reason = "unwatched"
	TokenCeiling Reason = "token-ceiling"
	TierGate     Reason = "tier-gate"
	CapReached   Reason = "spend-cap"
	Paced        Reason = "pacing"
	LedgerFault  Reason = "ledger-fault"
)

// Refusal is the error of a call that may not go out.
type Refusal struct {
	Reason Reason
	// Detail is for the operator. It is the same for like refusals, so that a
	// run of them makes one audit row.
	Detail string
	// MidTalk says that the call was for a talk whose earlier calls went out.
	MidTalk bool
}

// Thrifty reports whether the call was refused to save money, and not for any fault.
func (r *Refusal) Thrifty() bool {
	return r.Reason == Saving || r.Reason == Unwatched || r.Reason == Paced || r.Reason == CapReached
}

func (r *Refusal) Error() string { return r.Detail }

// ErrKilled is the refusal of the kill switch, and the cause of a call's
// context when the switch cancels it.
var ErrKilled = refuse(KillSwitch, "the kill switch is on")

func refuse(reason Reason, format string, args ...any) *Refusal {
	return &Refusal{Reason: reason, Detail: fmt.Sprintf(format, args...)}
}
