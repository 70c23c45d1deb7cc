package folder

import (
	"net"
	"os"
	"slices"
	"strings"
)

// addressesFile lists what the last daemon bound, one address a line.
const addressesFile = "addresses"

// NoteAddresses records what a daemon has bound, for `check` and for scripts that asked for port 0.
func (f Folder) NoteAddresses(addresses []string) error {
	return os.WriteFile(f.Path(addressesFile), []byte(strings.Join(addresses, "\n")+"\n"), 0o600)
}

// Addresses returns what the last daemon bound.
func (f Folder) Addresses() []string {
	noted, _ := os.ReadFile(f.Path(addressesFile)) // without the file there are none
	return strings.Fields(string(noted))
}

// Listens reports whether the last daemon bound the port of address.
func (f Folder) Listens(address string) bool {
	_, port, _ := net.SplitHostPort(address)
	return slices.ContainsFunc(f.Addresses(), func(bound string) bool { return strings.HasSuffix(bound, ":"+port) })
}
