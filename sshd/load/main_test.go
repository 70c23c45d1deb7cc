package load_test

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"grokbox/minds"
	"grokbox/sshd/load"
	"grokbox/world"
	"grokbox/world/daemon"
	"grokbox/world/pack"
	"grokbox/world/store"
)

var (
	viewers = flag.Int("viewers", 1000, "the size of a crowd; the largest is five times this")
	window  = flag.Duration("window", 10*time.Second, "how long each crowd is measured")
	runs    = flag.Int("runs", 3, "how many runs each median is taken over")
	samples = flag.Int("samples", 200, "how many arrivals and key presses are timed in a run")
	day     = flag.Duration("day", time.Duration(world.TicksPerDay)*world.TickLength, "how much of a day the whole-day figures cover")

	binary = flag.String("binary", "", "a grokbox to measure in place of this source's")

	// The test binary is also the baselines and the probe, each in a process of its own.
	role   = flag.String("role", "", "be a baseline or a probe, described by JSON on standard input")
	listen = flag.String("listen", "", "a baseline's address")
)

func TestMain(m *testing.M) {
	flag.Parse()
	switch *role {
	case "baseline":
		log.Fatal(described[load.Baseline]().Serve(*listen))
	case "probe":
		must(0, json.NewEncoder(os.Stdout).Encode(must(described[load.Probe]().Run())))
	default:
		m.Run()
		printTable(os.Stdout)
	}
}

func described[T load.Baseline | load.Probe]() (child T) {
	return must(child, json.NewDecoder(os.Stdin).Decode(&child))
}

func child[T load.Baseline | load.Probe](role string, description T) *exec.Cmd {
	cmd := exec.Command(must(os.Executable()), "-role", role)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(must(json.Marshal(description))), os.Stderr
	return cmd
}

func probe(server *load.Process, epoch time.Time) (waits load.Waits) {
	found := must(child("probe", load.Probe{Address: server.Address, Samples: *samples, Epoch: epoch}).Output())
	return must(waits, json.Unmarshal(found, &waits))
}

// grokbox is the path of the real program.
type grokbox string

func build(b *testing.B) grokbox {
	if *binary != "" {
		return grokbox(*binary)
	}
	path := filepath.Join(b.TempDir(), "grokbox")
	if said, err := exec.Command("go", "build", "-o", path, "grokbox/cmd/grokbox").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, said)
	}
	return grokbox(path)
}

// start runs a command on a data folder with the default settings, whatever this machine's own are.
func (g grokbox) start(data string, args ...string) *load.Process {
	cmd := exec.Command(string(g), append(args, "--data", data, "--config", os.DevNull)...)
	cmd.Env = []string{}
	return must(load.Start(cmd))
}

// hour is a time at which the town is measured, on its second day.
type hour struct {
	name string
	tick world.Tick
}

var (
	noon  = hour{"day", world.DayStart(2) + world.Opening}
	night = hour{"night", world.DayStart(2) + 22*world.TicksPerHour}
	hours = []hour{noon, night}
)

// town returns the data folder of a town that was founded just long enough ago for it to be that hour now.
func town(b *testing.B, p *pack.Pack, seed int, at hour) string {
	data := b.TempDir()
	record := must(store.Open(context.Background(), data, uint64(seed)))
	must(daemon.New(context.Background(), daemon.Config{
		Pack: p, Store: record, Minds: must(minds.New(minds.Config{Pack: p})), Publish: func(*world.Snapshot) {}, Logger: slog.New(slog.DiscardHandler),
		Now: func() time.Time { return time.Now().Add(-time.Duration(at.tick-world.Opening) * world.TickLength) },
	}))
	return must(data, record.Close())
}

// must ends the run, stopping its servers on the way out: a figure from half a run would mislead.
func must[T any](value T, err error) T {
	if err != nil {
		panic(fmt.Sprint("load: ", err))
	}
	return value
}
