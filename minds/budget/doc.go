// Package budget stands between the minds and the operator's money.
//
// A [Governor] decides whether a model call may go out. [Governor.Reserve]
// either returns a [Refusal] or records the most that the call can cost in
// ledger.db; [Call.Settle] then replaces that with the real charge. Whatever
// the governor cannot read or record, it refuses.
//
// The package knows nothing of the town: bots, providers and kinds of cue are
// only names. docs/budget.md states the rules.
package budget
