package budget_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"testing"
	"time"

	"grokbox/minds/budget"
	"grokbox/minds/money"
)

func TestWindowsRoll(t *testing.T) {
	for _, window := range []budget.Window{budget.Hour, budget.Day, budget.Month} {
		t.Run(string(window), func(t *testing.T) {
			r := newRig(t, hourCap(money.Max))
			r.must(r.SetCaps("ann", []budget.CapChange{{Window: window, Limit: new(10 * cent)}}, false))
			r.pass(17 * time.Minute)
			r.spend(9 * cent)
			r.pass(window.Span() - time.Second)
			r.restart()
			r.refuses(r.request(2*cent), budget.CapReached)
			r.pass(time.Second)
			r.spend(2 * cent)
		})
	}
}

func TestSettingTheClockMovesNoWindow(t *testing.T) {
	const year = 365 * 24 * time.Hour
	for name, jump := range map[string]time.Duration{"forward": year, "back": -year} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, hourCap(10*cent))
			r.pass(time.Minute)
			r.spend(10 * cent)
			r.must(r.Close())
			r.instant.Wall = r.instant.Wall.Add(jump)
			r.open()
			r.refuses(r.request(cent), budget.CapReached)
			r.instant.Wall = r.instant.Wall.Add(jump)
			r.refuses(r.request(cent), budget.CapReached)
			r.pass(time.Hour)
			r.spend(cent)
		})
	}
}

func TestNoRebootOrMoveForgetsSpending(t *testing.T) {
	const day = 24 * time.Hour
	for name, c := range map[string]struct{ gap, uptime time.Duration }{
		"a host that has long been up": {time.Minute, 40 * day},
		"a boot with the clock ahead":  {365 * day, time.Minute},
		"a boot with the clock behind": {-365 * day, time.Minute},
		"both at once":                 {365 * day, 40 * day},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, hourCap(10*cent))
			r.spend(cent)
			r.pass(20 * time.Minute)
			r.must(r.Close())
			r.instant = budget.Instant{Wall: r.instant.Wall.Add(c.gap), Boot: "second", Uptime: c.uptime}
			r.open()
			r.pass(39 * time.Minute)
			equal(t, "spent after 59 minutes of uptime", r.status().Cap(budget.Hour).Spent, cent)
			r.pass(2 * time.Minute)
			equal(t, "spent after 61", r.status().Cap(budget.Hour).Spent, 0)
		})
	}
}

func TestTheLowestCapInForce(t *testing.T) {
	r := newRig(t, hourCap(200*cent))
	lowest := func(settings budget.Caps) money.Amount {
		orders, err := budget.ReadOrders(r.dir)
		r.must(err)
		return settings.Lowest(orders.Caps)
	}
	equal(t, "with no ledger", budget.Caps{Month: new(30 * cent)}.Lowest(nil), 30*cent)
	equal(t, "under laxer settings", lowest(hourCap(900*cent).Caps), 200*cent)
	r.must(r.SetCaps("ann", []budget.CapChange{{Window: budget.Hour, Limit: new(500 * cent)}}, true))
	equal(t, "after a raise", lowest(r.config.Caps), 500*cent)
	equal(t, "under changed settings", lowest(hourCap(300*cent).Caps), 300*cent)
	r.must(r.SetCaps("ann", []budget.CapChange{{Window: budget.Month, Limit: new(money.Amount)}}, true))
	equal(t, "with nothing for the month", lowest(r.config.Caps), 0)
}

func TestWhoSetACap(t *testing.T) {
	const none = budget.NoCap
	for name, c := range map[string]struct {
		operator, newFile, want money.Amount
		origin                  budget.Origin
	}{
		"a raise outlasts a restart":          {500 * cent, 200 * cent, 500 * cent, budget.FromOperator},
		"a lowered file beats a raise":        {500 * cent, 50 * cent, 50 * cent, budget.FromFile},
		"an edited file beats a higher raise": {500 * cent, 300 * cent, 300 * cent, budget.FromFile},
		"a raised file lifts no cut":          {10 * cent, 900 * cent, 10 * cent, budget.FromOperator},
		"a lost file lifts no cut":            {10 * cent, none, 10 * cent, budget.FromOperator},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, hourCap(200*cent))
			r.must(r.SetCaps("ann", []budget.CapChange{{Window: budget.Hour, Limit: &c.operator}}, true))
			if r.config.Caps.Hour = &c.newFile; c.newFile == none {
				r.config.Caps.Hour = nil
			}
			r.restart()
			got := r.status().Cap(budget.Hour)
			equal(t, "limit", got.Limit, c.want)
			equal(t, "origin", got.Origin, c.origin)
			equal(t, "names the operator", got.SetBy == "ann", c.origin == budget.FromOperator)

			r.must(r.SetCaps("ann", []budget.CapChange{{Window: budget.Hour}}, true))
			equal(t, "limit handed back", r.status().Cap(budget.Hour).Limit, got.Configured)
		})
	}
}

func TestCapsChangeTogetherOrNotAtAll(t *testing.T) {
	r := newRig(t, budget.Config{})
	lower := budget.CapChange{Window: budget.Hour, Limit: new(cent)}
	if err := r.SetCaps("ann", []budget.CapChange{lower, {Window: budget.Day, Limit: new(99 * money.Dollar)}}, false); !errors.Is(err, budget.ErrRaise) {
		t.Fatalf("an unconfirmed raise gave %v", err)
	}
	if err := r.SetCaps("ann", []budget.CapChange{lower, {Window: budget.Day, Limit: new(budget.NoCap)}}, true); err == nil {
		t.Fatal("the day cap was removed")
	}
	s := r.status()
	equal(t, "hour", s.Cap(budget.Hour).Limit, budget.DefaultHourCap)
	equal(t, "origin", s.Cap(budget.Hour).Origin, budget.FromDefault)
	equal(t, "most a day", budget.Most(s.Caps, budget.Day), 15*money.Dollar)
	equal(t, "most a month", budget.Most(s.Caps, budget.Month), 450*money.Dollar)
	equal(t, "audit rows", len(r.trail()), 0)
}

func soak(quick, long int) int {
	if os.Getenv("GROKBOX_SOAK") != "" {
		return long
	}
	return quick
}

// The test keeps its own books, on true time, of what a service would have billed.
func TestNoCapIsEverCrossed(t *testing.T) {
	for seed := range uint64(soak(3, 200)) {
		random := rand.New(rand.NewPCG(seed, 1))
		limits := map[budget.Window]money.Amount{budget.Hour: 20 * cent, budget.Day: 150 * cent}
		r := newRig(t, budget.Config{Caps: budget.Caps{Hour: new(limits[budget.Hour]), Day: new(limits[budget.Day])}})
		type bill struct {
			at   time.Duration
			cost money.Amount
			call *budget.Call
		}
		var bills, inFlight []bill
		for range 300 {
			switch roll := random.IntN(100); {
			case roll < 50:
				limit := money.Amount(1+random.IntN(12)) * cent
				if call, err := r.Reserve(t.Context(), r.request(limit)); err == nil {
					b := bill{r.instant.Uptime, money.Amount(random.Int64N(int64(limit)) + 1), call}
					bills, inFlight = append(bills, b), append(inFlight, b)
				}
			case roll < 70 && len(inFlight) > 0:
				inFlight[0].call.Settle(answered(inFlight[0].cost))
				inFlight = inFlight[1:]
			case roll < 73:
				inFlight = nil
				r.restart()
			case roll < 78:
				r.instant.Wall = r.instant.Wall.Add(time.Duration(random.IntN(200)-100) * time.Hour)
			default:
				r.pass(time.Duration(random.IntN(50)) * time.Minute)
			}
		}
		if len(bills) < 10 {
			t.Fatalf("seed %d: only %d calls went out", seed, len(bills))
		}
		for window, limit := range limits {
			for i, first := range bills {
				var sum money.Amount
				for _, b := range bills[i:] {
					if b.at-first.at < window.Span() {
						sum += b.cost
					}
				}
				if sum > limit {
					t.Fatalf("seed %d: %s was billed within one %s, over the cap of %s", seed, sum, window, limit)
				}
			}
		}
	}
}
