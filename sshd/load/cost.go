package load

import (
	"cmp"
	"errors"
	"slices"
	"time"
)

// settling lets the arrivals' first screens and garbage pass before anything is counted.
const settling = 2 * time.Second

// Cost is what a crowd cost its server, for each viewer, and how well it was served.
type Cost struct {
	CPU        time.Duration // each second, user and system
	Memory     float64       // resident bytes
	Bytes      float64       // of terminal output each second
	Frames     float64       // each second
	Lost       int           // viewers whose stream ended
	LongestGap time.Duration // between frames, for the viewer at the 99th percentile
	Tape       Tape          // what the first viewer saw
}

// Measure watches the crowd for a while.
func (c *Crowd) Measure(window time.Duration) (Cost, error) {
	time.Sleep(settling)
	first, errFirst := c.server.Usage()
	began := time.Now()
	for _, v := range c.viewers {
		v.count()
	}
	time.Sleep(window)
	last, errLast := c.server.Usage()
	viewerSeconds := float64(len(c.viewers)) * time.Since(began).Seconds()

	cost := Cost{
		CPU:    time.Duration(float64(last.CPU-first.CPU) / viewerSeconds),
		Memory: float64(last.Memory-c.before.Memory) / float64(len(c.viewers)),
	}
	var gaps []time.Duration
	for _, v := range c.viewers {
		seen := v.count()
		cost.Bytes += float64(seen.bytes) / viewerSeconds
		cost.Frames += float64(seen.frames) / viewerSeconds
		gaps = append(gaps, seen.longestGap)
		if seen.lost {
			cost.Lost++
		}
	}
	cost.LongestGap, cost.Tape = Percentile(99, gaps), c.viewers[0].cut(began)
	return cost, errors.Join(errFirst, errLast)
}

// cut ends a viewer's recording and returns the part from began on.
func (v *viewer) cut(began time.Time) Tape {
	v.mu.Lock()
	defer v.mu.Unlock()
	tape := Tape{Began: began, Length: time.Since(began)}
	for _, frame := range v.tape {
		if frame.At.Before(began) {
			tape.Opening = append(tape.Opening, frame.Bytes...)
		} else {
			tape.Frames = append(tape.Frames, frame)
		}
	}
	v.tape = nil
	return tape
}

// Percentile returns the least of the values that p percent of them do not exceed.
func Percentile[N cmp.Ordered](p int, values []N) N {
	return slices.Sorted(slices.Values(values))[(p*len(values)-1)/100]
}
