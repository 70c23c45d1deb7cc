package folder

import "golang.org/x/sys/unix"

// ForbidCores keeps this process's memory, which holds keys, out of core files. A change of user
// undoes it. A limit would not do: Linux pipes a core to a crash reporter whatever the limit is.
func ForbidCores() { _ = unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0) }
