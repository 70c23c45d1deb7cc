package budget

import (
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

// Instant is one reading of the machine's clocks.
type Instant struct {
	Wall time.Time
	// Boot identifies the present boot, where the system can.
	Boot string
	// Uptime counts from the boot, through sleep, and cannot be set.
	Uptime time.Duration
}

// since returns the time that has really passed. The wall clock is believed
// only across a reboot, where nothing else knows, so setting it cannot empty a
// window or freeze one.
func (i Instant) since(earlier Instant) time.Duration {
	if i.Boot == earlier.Boot && i.Uptime >= earlier.Uptime {
		return i.Uptime - earlier.Uptime
	}
	return max(i.Wall.Sub(earlier.Wall), i.Uptime)
}

// ledgerClock gives the ledger's own time: how long it has existed.
type ledgerClock struct {
	age  time.Duration
	read Instant
}

// now advances the ledger's time and returns it.
func (g *Governor) now() time.Duration {
	read := g.config.Clock()
	g.clock = ledgerClock{age: g.clock.age + read.since(g.clock.read), read: read}
	return g.clock.age
}

func machineClock() Instant {
	var uptime unix.Timespec
	_ = unix.ClockGettime(uptimeClock, &uptime) // fails only for an unknown clock
	return Instant{Wall: time.Now(), Boot: bootID(), Uptime: time.Duration(uptime.Nano())}
}

var bootID = sync.OnceValue(func() string {
	id, _ := os.ReadFile("/proc/sys/kernel/random/boot_id") // without it, a shorter uptime shows a reboot
	return strings.TrimSpace(string(id))
})
