package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"grokbox/minds/mindstest"
	"grokbox/minds/provider/providertest"
	"grokbox/world"
	"grokbox/world/lab"
	"grokbox/world/pack"
	"grokbox/world/worldtest"
)

var smallville = flag.String("smallville", "", "a folder with the personas, memories and maze of Generative Agents")

// party is the experiment of docs/lab.md, on Smallville or else on 25 people of our own.
type party struct {
	timed
	plant string
}

func newParty(b *testing.B) party {
	p := party{timed{built(b), b.TempDir()}, "Isabella Rodriguez=there is a Valentine's Day party at Hobbs Cafe; when=day 2 17:00"}
	if *smallville != "" {
		p.output(b, nil, "new", "ville", "--from", *smallville)
		return p
	}
	p.write(b, "ville/"+pack.MainFile, worldtest.TOML(world.MaxStage))
	p.plant = "Ada=there is a party in the square; when=day 2 17:00"
	return p
}

func (t timed) output(b *testing.B, env []string, args ...string) []byte {
	var notes strings.Builder
	cmd := t.command(b, "")
	cmd.Args, cmd.Env, cmd.Stderr = append(cmd.Args, args...), append(cmd.Env, env...), &notes
	out, err := cmd.Output()
	if err != nil {
		b.Fatalf("grokbox %q: %v\n%s", args, err, &notes)
	}
	return out
}

func (p party) hold(b *testing.B, group string, env []string, flags ...string) {
	_ = os.RemoveAll(filepath.Join(p.home, group))
	p.output(b, env, append([]string{"simulate", "--town", "./ville", "--days", "2", "--seeds", "1-20", "--plant", p.plant, "--data", group}, flags...)...)
}

func (p party) figures(b *testing.B, group string) (g lab.Group) {
	if err := json.Unmarshal(p.output(b, nil, "report", "--json", "--data", group), &g); err != nil {
		b.Fatal(err)
	}
	return g
}

// onAModel returns the means of a run with every turn a stand-in's, at grok's prices.
func (p party) onAModel(b *testing.B) (calls, tokens, dollars, perPersonDay float64) {
	service := providertest.New(mindstest.Actor)
	defer service.Close()
	p.hold(b, "paid", []string{"XAI_API_KEY=" + providertest.Key, "GROKBOX_PROVIDERS_GROK_BASE_URL=" + service.URL}, "--mind", "grok", "--max-usd", "100", "--no-cache")
	g := p.figures(b, "paid")
	if fell := g.Estimate("fallback_share").Mean; fell > 0.01 {
		b.Fatalf("%.0f%% of the turns fell back", 100*fell)
	}
	lived := float64(world.DayStart(3)-world.Opening) / float64(world.TicksPerDay)
	tokens = g.Estimate("tokens").Mean
	return g.Estimate("calls").Mean, tokens, g.Estimate("cost_usd").Mean, tokens / lived / world.MaxStage
}

// withCPU also reports the processor time of the commands that it times, which a busy machine changes less.
func withCPU(b *testing.B, commands func()) {
	used := func() time.Duration {
		var usage syscall.Rusage
		if err := syscall.Getrusage(syscall.RUSAGE_CHILDREN, &usage); err != nil {
			b.Fatal(err)
		}
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	before := used()
	for b.Loop() {
		commands()
	}
	b.ReportMetric((used()-before).Seconds()/float64(b.N), "cpu-s")
}

// BenchmarkLab has three targets: 10 s for the group, 12,000 tokens a person-day, and 3 s for the tables.
func BenchmarkLab(b *testing.B) {
	p := newParty(b)
	b.Run("20-runs", func(b *testing.B) {
		withCPU(b, func() { p.hold(b, "group", nil) })
	})
	b.Run("tokens", func(b *testing.B) {
		for b.Loop() {
			_, _, _, perPersonDay := p.onAModel(b)
			b.ReportMetric(perPersonDay, "tokens/person/day")
		}
		b.ReportMetric(0, "ns/op")
	})
	p.run(b, "simulate --seed 1 --days 1000 --quiet --data old")
	b.Run("csv-1000-days", func(b *testing.B) {
		withCPU(b, func() { p.output(b, nil, "report", "--data", "old", "--csv", b.TempDir()) })
	})
}

// BenchmarkStudy prints the table and the costs of docs/lab.md.
func BenchmarkStudy(b *testing.B) {
	if *smallville == "" {
		b.Skip("it needs -smallville")
	}
	p := newParty(b)
	for b.Loop() {
		table := "\n| | Knew, of 25 | Invited | Accepted | Came | Density |\n|---|---|---|---|---|---|\n| Park et al. | 13 | 12 | | 5 | 0.17 to 0.74 |\n"
		for _, part := range append([]world.Faculty{"none"}, world.Faculties...) {
			p.hold(b, "group", nil, "--without", string(part))
			g := p.figures(b, "group")
			table += "| " + strings.Replace("Without "+string(part), "Without none", "Whole minds", 1)
			for _, key := range []string{"knew", "invited", "accepted", "came"} {
				e := g.Estimate("plant1_" + key)
				table += fmt.Sprintf(" | %.1f ± %.1f", e.Mean, *e.Margin)
			}
			table += fmt.Sprintf(" | %.2f to %.2f |\n", g.Estimate("density_start").Mean, g.Estimate("density_end").Mean)
		}
		calls, tokens, dollars, perPersonDay := p.onAModel(b)
		fmt.Printf("%s\nOne run over HTTP: %.0f calls, %.0f tokens (%.0f a person-day), $%.2f\n", table, calls, tokens, perPersonDay, dollars)
	}
}
