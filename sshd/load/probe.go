package load

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"grokbox/sshd/sshdtest"
	"grokbox/world"
)

const (
	// The help key toggles a large overlay, which alone holds these words.
	helpKey, helpWords = "?", "mute the bell"
	// probeAddress numbers the first of the probe's loopback addresses, beyond those of any crowd.
	probeAddress = 30_000
	// clockReadings fall all over a tick.
	clockReadings = 30
)

// Probe is one more viewer, who times the server. Run it in a process of its own, or it would
// mostly time its wait behind the crowd's own goroutines.
type Probe struct {
	Address string
	Samples int       // of arrivals, and of key presses
	Epoch   time.Time // from [Epoch], before the crowd came
}

// Waits is what a probe found.
type Waits struct {
	FirstFrame time.Duration // from dialling, at the 99th percentile
	Key        time.Duration // from a press to its result on the screen, at the 99th percentile
	ClockLate  time.Duration // the most that a tick was overdue
}

// Run takes the probe's samples.
func (p Probe) Run() (w Waits, err error) {
	if w.FirstFrame, err = p.arrivals(); err != nil {
		return w, err
	}
	client, err := sshdtest.Guest{}.Dial(p.Address)
	if err != nil {
		return w, err
	}
	defer client.Close() //nolint:errcheck // only hangs up
	if w.Key, err = p.presses(client); err != nil {
		return w, err
	}
	epochs, err := readClock(client)
	if err != nil {
		return w, err
	}
	w.ClockLate = max(0, slices.MaxFunc(epochs, time.Time.Compare).Sub(p.Epoch)-world.TickLength)
	return w, nil
}

// sample takes n readings, each at a random point of a tick.
func sample[T time.Duration | time.Time](n int, read func() (T, error)) (readings []T, err error) {
	readings = make([]T, n)
	for i := 0; i < n && err == nil; i++ {
		time.Sleep(rand.N(world.TickLength))
		readings[i], err = read()
	}
	return readings, err
}

func (p Probe) arrivals() (time.Duration, error) {
	from := probeAddress
	times, err := sample(p.Samples, func() (time.Duration, error) {
		from++ // one address may not connect this often
		v, err := arrive(p.Address, from, Watcher(120, 36), false)
		if err != nil {
			return 0, err
		}
		return v.firstFrame, v.client.Close()
	})
	return Percentile(99, times), err
}

func (p Probe) presses(client *gossh.Client) (time.Duration, error) {
	terminal, err := Watcher(120, 36).Terminal(client)
	if err != nil {
		return 0, err
	}
	if err := terminal.Press(watchKey); err != nil {
		return 0, err
	}
	next, after := sshdtest.Shows(helpWords), sshdtest.Lacks(helpWords)
	times, err := sample(p.Samples, func() (time.Duration, error) {
		pressed := time.Now()
		if err := terminal.Press(helpKey); err != nil {
			return 0, err
		}
		shown, err := terminal.Await(next)
		next, after = after, next
		return shown.Sub(pressed), err
	})
	return Percentile(99, times), err
}

// Epoch returns the wall time of a town's tick zero, as its server tells it while on time.
func Epoch(address string) (time.Time, error) {
	client, err := sshdtest.Guest{}.Dial(address)
	if err != nil {
		return time.Time{}, err
	}
	defer client.Close() //nolint:errcheck // only hangs up
	epochs, err := readClock(client)
	if err != nil {
		return time.Time{}, err
	}
	return slices.MinFunc(epochs, time.Time.Compare), nil
}

// readClock returns the epoch that each of several readings implies: the later, the older the tick that was shown.
func readClock(client *gossh.Client) ([]time.Time, error) {
	return sample(clockReadings, func() (time.Time, error) {
		asked := time.Now()
		answer, err := sshdtest.Run(client, "status --json")
		if err != nil {
			return asked, err
		}
		var status struct{ Tick world.Tick }
		err = json.Unmarshal([]byte(answer.Output), &status)
		return asked.Add(-time.Duration(status.Tick) * world.TickLength), err
	})
}
