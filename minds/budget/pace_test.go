package budget_test

import (
	"testing"
	"time"

	"grokbox/minds/budget"
	"grokbox/minds/money"
)

// A town day in small: one letter a call, L for small talk, N for a plan and H
// for rumor talk or, at the end, the reflections. Talk is dense at noon and in the evening.
const townDay = "NN..L...LLHLLH..N..LLLLH.L...HHH"

type dayTally struct{ asked, served [3]int }

// live runs town days whose demand is 50 cents an hour.
func live(r *rig, days int) (tallies []dayTally) {
	const calls = 18
	const cost = 50 * cent / 10 / calls
	for range days {
		var tally dayTally
		for _, letter := range townDay {
			r.pass(6 * time.Minute / time.Duration(len(townDay)))
			priority, asks := map[rune]budget.Priority{'L': budget.Low, 'N': budget.Normal, 'H': budget.High}[letter]
			if !asks {
				continue
			}
			req := r.request(2 * cost)
			req.Priority = priority
			tally.asked[priority]++
			if call, err := r.Reserve(r.t.Context(), req); err == nil {
				call.Settle(answered(cost))
				tally.served[priority]++
			}
		}
		tallies = append(tallies, tally)
	}
	return tallies
}

func TestATownThatIsAlwaysWatchedSettlesToAnEvenPace(t *testing.T) {
	const firstHour = 11 // in which it spends what it had saved
	r := newRig(t, hourCap(25*cent))
	live(r, firstHour)
	capped := r.status().Refusals[budget.CapReached]
	var low, lowAsked int
	for day, tally := range live(r, soak(22, 600))[2:] {
		if tally.served[budget.High] != tally.asked[budget.High] {
			t.Errorf("day %d lost reflections or rumor talk: %+v", day, tally)
		}
		low, lowAsked = low+tally.served[budget.Low], lowAsked+tally.asked[budget.Low]
	}
	if low == 0 || low > lowAsked/2 {
		t.Errorf("%d of %d small talk calls went out, want some but under half", low, lowAsked)
	}
	s := r.status()
	if spent := s.Cap(budget.Hour).Spent; spent < 19*cent {
		t.Errorf("only %s of an hour's 25 cents was used", spent)
	}
	equal(t, "later calls that hit the cap itself", s.Refusals[budget.CapReached], capped)
	equal(t, "the cap shows as biting", s.Cap(budget.Hour).Biting, "")
}

func TestAConsoleLeftOpenDoesNotUseUpAMonth(t *testing.T) {
	r := newRig(t, budget.Config{Caps: budget.Caps{Month: new(30 * cent)}})
	live(r, 10)
	s := r.status()
	if spent := s.Cap(budget.Month).Spent; spent < 9*cent || spent > 11*cent || s.Watchable > time.Minute {
		t.Errorf("%s of 30 cents is spent, and %s of watching is left", spent, s.Watchable)
	}
	used, err := r.Usage(budget.Day, 1)
	r.must(err)
	equal(t, "the projected day and month", [2]money.Amount{used.PerDay, used.PerMonth}, [2]money.Amount{cent, 30 * cent})
}

func TestTheDefaultCapsRefuseNothingAtTheTargetCost(t *testing.T) {
	r := newRig(t, budget.Config{Watched: func() bool { return false }})
	live(r, soak(12, 600))
	equal(t, "refused", r.status().Refused, 0)
	equal(t, "saving", r.status().Saving, false)
}
