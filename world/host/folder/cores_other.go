//go:build !linux

package folder

import "syscall"

// ForbidCores keeps this process's memory, which holds keys, out of core files.
func ForbidCores() { _ = syscall.Setrlimit(syscall.RLIMIT_CORE, &syscall.Rlimit{}) }
