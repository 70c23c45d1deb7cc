package budget

import "golang.org/x/sys/unix"

// Linux stops CLOCK_MONOTONIC while the machine sleeps.
const uptimeClock = unix.CLOCK_BOOTTIME
