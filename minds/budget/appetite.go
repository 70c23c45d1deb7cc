package budget

import (
	"math"
	"time"

	"grokbox/minds/money"
)

// appetite measures what the town would spend if every paid cue had its call.
type appetite struct {
	guess  money.Amount // an hour; it stands in for whatever part of a town day has not been seen yet
	usual  map[callSort]money.Amount
	wanted [uses]float64 // lately, with what is older counting for less
	span   float64       // the hours that those sums cover, faded alike
	at     time.Duration
	fee    money.Amount // the last request's
}

type callSort struct{ provider, kind string }

// use sorts calls by how well the town can do without them.
type use int

const (
	speaking use = iota
	planning
	reflecting // and seeding rumors
	uses
)

// usualShares divide a guess among the uses.
var usualShares = [uses]float64{0.8, 0.12, 0.08}

func (r Request) use() use {
	switch {
	case !r.Inward:
		return speaking
	case r.Priority == High:
		return reflecting
	}
	return planning
}

// longestLull is more than ever passes between a running town's cues of one kind.
const longestLull = townDay * 3 / 2

// usualCost is what calls like req have cost or, before any, what one would with most of its input cached.
func (a *appetite) usualCost(req Request) money.Amount {
	const usualOutput = 55
	if cost, known := a.usual[callSort{req.Provider, req.Kind}]; known {
		return cost
	}
	return req.Price.Cost(money.Tokens{Input: req.InputTokens, Cached: req.InputTokens * 2 / 3, Output: usualOutput})
}

func (a *appetite) paid(req Request, cost money.Amount) {
	const weight = 8
	a.usual[callSort{req.Provider, req.Kind}] = (a.usualCost(req)*(weight-1) + cost) / weight
}

// want counts a request, whether or not it goes out.
func (a *appetite) want(req Request, now time.Duration) {
	passed := min(now-a.at, longestLull).Hours()
	kept := math.Exp(-passed)
	for u := range a.wanted {
		a.wanted[u] *= kept
	}
	a.wanted[req.use()] += float64(a.usualCost(req))
	a.span, a.at, a.fee = a.span*kept+1-kept, now, req.Fee
}

// hourlyFor returns what one use wants in an hour.
func (a *appetite) hourlyFor(u use) float64 {
	unseen := max(townDay.Hours()-a.span, 0)
	return (a.wanted[u] + unseen*usualShares[u]*float64(a.guess)) / (a.span + unseen)
}

// hourly returns what the town wants in an hour, which is nothing once it has stopped asking.
func (a *appetite) hourly(now time.Duration) (sum float64) {
	if now-a.at > longestLull {
		return 0
	}
	for u := range uses {
		sum += a.hourlyFor(u)
	}
	return sum
}
