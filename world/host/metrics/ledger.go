package metrics

import (
	"github.com/prometheus/client_golang/prometheus"

	"grokbox/minds/budget"
)

var (
	killed   = describe("killed", "1 while the kill switch is on.")
	calls    = describe("calls_total", "Model calls let out.")
	refused  = describe("blocked_calls_total", "Model calls refused.", "reason")
	charged  = describe("charged_usd_total", "All that was ever charged.")
	spent    = describe("spent_usd", "The spend in a rolling window, calls in flight included.", "window")
	capped   = describe("cap_usd", "The cap on a rolling window. It is absent if there is none.", "window")
	breakers = describe("breaker", "0 if a breaker is ok, 1 if it is tripped, 2 if it is blocked until a reset.", "breaker")
)

var breakerLevels = map[budget.BreakerState]float64{budget.Tripped: 1, budget.Blocked: 2}

func describe(name, help string, labels ...string) *prometheus.Desc {
	return prometheus.NewDesc("grokbox_"+name, help, labels, nil)
}

// ledger reads the governor once for each scrape, so that its figures agree with each other.
type ledger struct{ governor *budget.Governor }

func (l ledger) Describe(out chan<- *prometheus.Desc) {
	for _, desc := range []*prometheus.Desc{killed, calls, refused, charged, spent, capped, breakers} {
		out <- desc
	}
}

func (l ledger) Collect(out chan<- prometheus.Metric) {
	status, err := l.governor.Status()
	if err != nil {
		out <- prometheus.NewInvalidMetric(calls, err)
		return
	}
	const counter, gauge = prometheus.CounterValue, prometheus.GaugeValue
	out <- prometheus.MustNewConstMetric(killed, gauge, oneIf(status.Killed))
	out <- prometheus.MustNewConstMetric(calls, counter, float64(status.Calls))
	out <- prometheus.MustNewConstMetric(charged, counter, status.Total.USD())
	for reason, count := range status.Refusals {
		out <- prometheus.MustNewConstMetric(refused, counter, float64(count), string(reason))
	}
	for _, c := range status.Caps {
		out <- prometheus.MustNewConstMetric(spent, gauge, c.Spent.USD(), string(c.Window))
		if c.Limit != budget.NoCap {
			out <- prometheus.MustNewConstMetric(capped, gauge, c.Limit.USD(), string(c.Window))
		}
	}
	for _, b := range status.Breakers {
		out <- prometheus.MustNewConstMetric(breakers, gauge, breakerLevels[b.State], string(b.Name))
	}
}
