package budget

import (
	"cmp"
	"crypto/rand"
	"database/sql"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

// Instant is one reading of the machine's clocks.
type Instant struct {
	// Wall only dates the audit trail and the charges. No window runs on it, since it may be wrong.
	Wall time.Time
	// Boot identifies the present boot of this machine.
	Boot string
	// Uptime counts from the boot, through sleep, and cannot be set.
	Uptime time.Duration
}

// ledgerClock gives the ledger's own time: the uptime that it has seen pass.
type ledgerClock struct {
	age  time.Duration
	read Instant
}

// now advances the ledger's time and returns it.
func (g *Governor) now() time.Duration {
	read := g.config.Clock()
	g.clock = ledgerClock{age: g.clock.age + max(read.Uptime-g.clock.read.Uptime, 0), read: read}
	return g.clock.age
}

func (t *tx) saveClock(c ledgerClock) {
	t.exec(`UPDATE state SET age = ?, boot = ?, uptime = ?`, c.age, c.read.Boot, c.read.Uptime)
}

// loadClock returns the clock as last saved. After a reboot or a move to another machine nothing
// can be trusted to say how long that took, so the ledger's time goes on from where it stopped.
func (t *tx) loadClock(now Instant) (c ledgerClock) {
	t.exec(`INSERT INTO state (id, age, boot, uptime) VALUES (1, 0, ?1, ?2)
		ON CONFLICT DO UPDATE SET boot = ?1, uptime = ?2 WHERE boot <> ?1`, now.Boot, now.Uptime)
	t.each(func(r *sql.Rows) error { return r.Scan(&c.age, &c.read.Uptime) }, `SELECT age, uptime FROM state`)
	return c
}

func machineClock() Instant {
	var uptime unix.Timespec
	_ = unix.ClockGettime(uptimeClock, &uptime) // fails only for an unknown clock
	return Instant{Wall: time.Now(), Boot: thisBoot(), Uptime: time.Duration(uptime.Nano())}
}

// thisBoot takes each process for a new boot where the system names none.
var thisBoot = sync.OnceValue(func() string { return cmp.Or(bootID(), rand.Text()) })
