package budget

import (
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

// Linux stops CLOCK_MONOTONIC while the machine sleeps.
const uptimeClock = unix.CLOCK_BOOTTIME

func bootID() string {
	id, _ := os.ReadFile("/proc/sys/kernel/random/boot_id")
	return strings.TrimSpace(string(id))
}
