package lab

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"grokbox/world"
)

// Figure is one number that sums a run up.
type Figure struct {
	Key   string
	Value float64
}

// Figures returns the numbers by which runs are compared.
func (r *Report) Figures() (figures []Figure) {
	add := func(key string, value float64) { figures = append(figures, Figure{key, value}) }
	for i, p := range r.Plants {
		plant := fmt.Sprintf("plant%d_", i+1)
		add(plant+"knew", float64(len(p.Knew)))
		if invited, accepted, came := p.Guests(); p.Due != nil {
			add(plant+"invited", float64(invited))
			add(plant+"accepted", float64(accepted))
			add(plant+"came", float64(came))
		}
		add(plant+"versions", float64(len(p.Versions)))
	}
	add("density_start", r.Network[0].Density)
	add("density_end", r.Network[len(r.Network)-1].Density)
	var reach, mutations int
	for _, rumor := range r.Rumors {
		reach, mutations = reach+rumor.Reach, mutations+rumor.Mutations
	}
	add("rumors", float64(len(r.Rumors)))
	add("rumor_reach", Share(reach, len(r.Rumors)))
	add("rumor_mutations", Share(mutations, len(r.Rumors)))
	add("lines", float64(r.Talk.Lines))
	add("repeat_share", Share(r.Talk.Repeats, r.Talk.Lines))
	for _, answer := range r.Questions {
		for _, figure := range answer.Figures {
			add(answer.Key+"_"+figure.Name, float64(figure.Count))
		}
	}
	add("fallback_share", Share(r.Talk.Turns.Fallback, r.Talk.Turns.Total()))
	add("calls", float64(r.Calls.Made))
	add("tokens", float64(r.Calls.Input+r.Calls.Output))
	add("cost_usd", r.CostUSD)
	return figures
}

// Group is runs that differ in their seeds. Its JSON form is what `report --json` prints for one.
type Group struct {
	Name     string   `json:"group"`
	Seeds    []uint64 `json:"seeds"`
	LeftOut  []uint64 `json:"unfinished_seeds"` // which count for nothing below
	FirstDay int      `json:"first_day"`
	LastDay  int      `json:"last_day"`
	// Setup has each value that a fact has had in any of the runs.
	Setup     []Fact      `json:"setup"`
	Estimates []*Estimate `json:"figures"`
}

// Estimate is one figure over a group's runs.
type Estimate struct {
	Key string `json:"key"`
	Interval
	Versus *Difference `json:"versus,omitempty"` // this group's, less the first group's
	Runs   []Sample    `json:"runs"`
}

// Sample is one run's figure.
type Sample struct {
	Seed  uint64  `json:"seed"`
	Value float64 `json:"value"`
}

// Interval is a mean, and the margin on each side of it for 95% confidence. A single run has none.
type Interval struct {
	Mean   float64  `json:"mean"`
	Margin *float64 `json:"margin_95"`
}

// Difference is that of two means. It is taken seed by seed if the seeds are the same, and else by Welch's method.
type Difference struct {
	Interval
	Paired bool `json:"paired"`
}

// Add takes in a run.
func (g *Group) Add(r *Report) {
	g.Seeds, g.FirstDay, g.LastDay = append(g.Seeds, r.Seed), r.FirstDay, r.LastDay
	for _, setup := range r.Setups {
		for i, fact := range Facts(setup.Setup) {
			const between = " | "
			if i == len(g.Setup) {
				g.Setup = append(g.Setup, fact)
			} else if known := &g.Setup[i].Value; !strings.Contains(between+*known+between, between+fact.Value+between) {
				*known += between + fact.Value
			}
		}
	}
	for _, figure := range r.Figures() {
		e := g.Estimate(figure.Key)
		if e == nil {
			e = &Estimate{Key: figure.Key}
			g.Estimates = append(g.Estimates, e)
		}
		e.Runs = append(e.Runs, Sample{r.Seed, figure.Value})
	}
}

// Estimate returns one by its key, or nil.
func (g *Group) Estimate(key string) *Estimate {
	e, _ := world.Find(g.Estimates, func(e *Estimate) bool { return e.Key == key })
	return e
}

// Compare works out the estimates of groups that have all of their runs, each against the first.
func Compare(groups ...*Group) {
	for i, g := range groups {
		for _, e := range g.Estimates {
			e.Interval = intervalOf(e.Runs)
			if base := groups[0].Estimate(e.Key); i > 0 && base != nil {
				e.Versus = differenceOf(e.Runs, base.Runs)
			}
		}
	}
}

// moments returns the mean of some samples, and the variance of that mean.
func moments(samples []Sample) (mean, variance float64) {
	n := float64(len(samples))
	for _, s := range samples { // from the first, so that a figure that never varies has no error at all
		mean += (s.Value - samples[0].Value) / n
	}
	mean += samples[0].Value
	for _, s := range samples {
		variance += (s.Value - mean) * (s.Value - mean)
	}
	return mean, variance / max(n-1, 1) / n
}

func intervalOf(samples []Sample) Interval {
	mean, variance := moments(samples)
	if len(samples) < 2 {
		return Interval{Mean: mean}
	}
	return Interval{mean, new(studentT(float64(len(samples)-1)) * math.Sqrt(variance))}
}

func differenceOf(a, b []Sample) *Difference {
	if slices.EqualFunc(a, b, func(x, y Sample) bool { return x.Seed == y.Seed }) {
		gaps := slices.Clone(a)
		for i := range gaps {
			gaps[i].Value -= b[i].Value
		}
		return &Difference{intervalOf(gaps), true}
	}
	meanA, varA := moments(a)
	meanB, varB := moments(b)
	d := &Difference{Interval: Interval{Mean: meanA - meanB}}
	switch variance := varA + varB; {
	case len(a) < 2 || len(b) < 2:
	case variance == 0:
		d.Margin = new(0.0)
	default:
		freedom := variance * variance / (varA*varA/float64(len(a)-1) + varB*varB/float64(len(b)-1))
		d.Margin = new(studentT(freedom) * math.Sqrt(variance))
	}
	return d
}

// studentT returns the t that leaves 2.5% in each tail. With t = √ν·tan θ the density goes as cos θ to the ν-1.
func studentT(freedom float64) float64 {
	const steps = 20_000
	const step = math.Pi / 2 / steps
	upper, _ := math.Lgamma((freedom + 1) / 2)
	lower, _ := math.Lgamma(freedom / 2)
	left := 0.475 * math.SqrtPi * math.Exp(lower-upper)
	for theta := 0.0; ; theta += step {
		slice := math.Pow(math.Cos(theta+step/2), freedom-1) * step
		if left <= slice {
			return math.Sqrt(freedom) * math.Tan(theta+step*left/slice)
		}
		left -= slice
	}
}
