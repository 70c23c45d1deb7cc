//go:build !linux

package budget

import "golang.org/x/sys/unix"

const uptimeClock = unix.CLOCK_MONOTONIC

func bootID() string {
	id, _ := unix.Sysctl("kern.bootsessionuuid") // macOS has it
	return id
}
