package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"grokbox/world/pack"
	"grokbox/world/worldtest"
)

// used runs a command line, and returns its processor time and the most memory that it held, in MiB on Linux.
func (t timed) used(b *testing.B, line string) (cpu time.Duration, memory float64) {
	cmd := t.command(b, line)
	if out, err := cmd.CombinedOutput(); err != nil {
		b.Fatalf("grokbox %s: %v\n%s", line, err, out)
	}
	return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), peakMiB(cmd.ProcessState)
}

func peakMiB(ended *os.ProcessState) float64 {
	usage, _ := ended.SysUsage().(*syscall.Rusage)
	return float64(usage.Maxrss) / 1024
}

// BenchmarkSociety times the real binary on 5,000 people and on a million, generated and from a CSV.
func BenchmarkSociety(b *testing.B) {
	const days, million = 200, 1_000_000
	binary := built(b)
	for _, town := range []struct{ name, flags, search, somebody string }{
		{"5000", "--town junction", "baker bees", "june-harker"},
		{"million", fmt.Sprint("--town junction --population ", million), "baker bees", "june-harker"},
		{"million-csv", "--town ./pack", "accordions choir", "yara-1000000"},
	} {
		b.Run(town.name, func(b *testing.B) {
			t := timed{binary, b.TempDir()}
			if town.name == "million-csv" {
				t.write(b, "pack/"+pack.MainFile, worldtest.Unpeopled)
				t.writePeople(b, million)
			}
			// Each of these has only one first time.
			began := time.Now()
			effort, making := t.used(b, "simulate --seed 1 --quiet --data town "+town.flags)
			made := time.Since(began)
			cpu, running := t.used(b, fmt.Sprint("simulate --quiet --data town --days ", days))
			b.Run("make", func(b *testing.B) {
				b.ReportMetric(float64(made), "ns/op")
				b.ReportMetric(effort.Seconds(), "cpu-s")
				b.ReportMetric(making, "MiB")
			})
			b.Run("day-cpu", func(b *testing.B) {
				b.ReportMetric(float64(cpu/days), "ns/op")
				b.ReportMetric(running, "MiB")
			})
			b.Run("start", func(b *testing.B) {
				for b.Loop() {
					_, stop := t.serve(b, town.flags)
					b.StopTimer()
					b.ReportMetric(peakMiB(stop()), "MiB")
					b.StartTimer()
				}
			})
			reading := []string{"people " + town.search, "mind " + town.somebody}
			b.Run("stopped", func(b *testing.B) { t.each(b, reading...) })
			_, stop := t.serve(b, town.flags)
			defer stop()
			b.Run("running", func(b *testing.B) { t.each(b, reading...) })
		})
	}
	b.Run("new-junction-opens", func(b *testing.B) {
		for b.Loop() {
			_, stop := timed{binary, b.TempDir()}.serve(b, "--town junction")
			b.StopTimer()
			stop()
			b.StartTimer()
		}
	})
}

func (t timed) write(b *testing.B, name, text string) {
	path := filepath.Join(t.home, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		b.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		b.Fatal(err)
	}
}

// writePeople holds little, since a child's peak memory counts what its parent had.
func (t timed) writePeople(b *testing.B, people int) {
	file, err := os.Create(filepath.Join(t.home, "pack", pack.PeopleFile))
	if err != nil {
		b.Fatal(err)
	}
	buffered := bufio.NewWriter(file)
	worldtest.WriteCSV(buffered, people)
	if err := errors.Join(buffered.Flush(), file.Close()); err != nil {
		b.Fatal(err)
	}
}
