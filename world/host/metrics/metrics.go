// Package metrics serves a town's figures to Prometheus, and its health to anything that asks.
package metrics

import (
	"fmt"
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"grokbox/minds"
	"grokbox/minds/budget"
	"grokbox/world"
)

// Metrics is the handler of /metrics and /healthz.
type Metrics struct {
	http.ServeMux
	registry *prometheus.Registry
	with     promauto.Factory
}

// New returns the metrics of the process and of what it shows. Healthy returns what is wrong, if anything is.
func New(version string, shown func() *world.Snapshot, healthy func() error) *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	m := &Metrics{registry: registry, with: promauto.With(registry)}
	m.with.NewGauge(prometheus.GaugeOpts{
		Name: "grokbox_build_info", Help: "The running version.", ConstLabels: prometheus.Labels{"version": version},
	}).Set(1)
	m.Gauge("healthy", "1 if /healthz says ok.", func() float64 { return oneIf(healthy() == nil) })
	m.Gauge("tick", "The town's clock, which gains 10 a second.", func() float64 { return float64(shown().Tick) })
	m.Gauge("day", "The town's day.", func() float64 { return float64(shown().Tick.Day()) })
	m.Gauge("viewers", "How many are watching, relays included.", func() float64 { return float64(shown().Viewers) })

	m.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{ErrorHandling: promhttp.ContinueOnError}))
	m.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		if err := healthy(); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	})
	return m
}

// Gauge adds a figure that is read at each scrape.
func (m *Metrics) Gauge(name, help string, read func() float64) {
	m.with.NewGaugeFunc(prometheus.GaugeOpts{Namespace: "grokbox", Name: name, Help: help}, read)
}

// Ledger adds the figures of a governor.
func (m *Metrics) Ledger(g *budget.Governor) { m.registry.MustRegister(ledger{g}) }

// Thoughts adds the figures of the minds, and returns the function that must hear of each turn.
func (m *Metrics) Thoughts() func(minds.Thought) {
	turns := m.with.NewCounterVec(prometheus.CounterOpts{
		Name: "grokbox_turns_total", Help: "Turns, by where they came from: model, offline or fallback.",
	}, []string{"bot", "source"})
	took := m.with.NewHistogramVec(prometheus.HistogramOpts{
		Name: "grokbox_turn_seconds", Help: "How long a model's turn took.", Buckets: prometheus.ExponentialBuckets(0.25, 2, 8),
	}, []string{"provider"})
	return func(t minds.Thought) {
		turns.WithLabelValues(string(t.Who), string(t.Source)).Inc()
		if t.Source == world.FromModel {
			took.WithLabelValues(t.Provider).Observe(t.Took.Seconds())
		}
	}
}

func oneIf(yes bool) float64 {
	if yes {
		return 1
	}
	return 0
}
