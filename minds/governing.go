package minds

import (
	"errors"

	"grokbox/minds/budget"
	"grokbox/minds/money"
	"grokbox/minds/provider"
	"grokbox/world"
)

// priority says how late a cue goes when money is short: reflections and rumors last.
func priority(cue *world.Cue) budget.Priority {
	switch {
	case cue.Kind == world.CueReflect, cue.Kind == world.CueSeed, cue.Kind == world.CueChoose, cue.Kind == world.CueInterview, cue.Kind == world.CueConverse,
		len(cue.Present) > 0 && cue.Subject.Topic == world.AboutRumor:
		return budget.High
	case cue.Kind == world.CuePlan:
		return budget.Normal
	}
	return budget.Low
}

// inward reports whether a kind of cue asks for something other than a spoken line.
func inward(kind world.CueKind) bool {
	return kind == world.CuePlan || kind == world.CueReach || kind == world.CueSeed || kind == world.CueReflect || kind == world.CueChoose
}

// outcome tells the governor how a call ended and what is known of its cost.
func outcome(bill provider.Bill, err error) budget.Outcome {
	out := budget.Outcome{Result: result(bill, err)}
	if failure, failed := errors.AsType[*provider.Error](err); failed {
		out.RetryAfter = failure.RetryAfter
	}
	if bill.Known {
		out.Cost = &bill.Cost
	}
	if bill.Usage != (money.Tokens{}) {
		out.Usage = &bill.Usage
	}
	return out
}

func result(bill provider.Bill, err error) budget.Result {
	failure, failed := errors.AsType[*provider.Error](err)
	free := bill == provider.Bill{Known: true}
	switch {
	case err == nil:
		return budget.Answered
	case !failed, failure.Cause == provider.Empty, failure.Cause == provider.Blocked:
		return budget.Unusable
	case free && failure.Cause == provider.NoCredit:
		return budget.NoCredit
	case free:
		return budget.Rejected
	}
	return budget.Lost
}
