// Package control joins the host's commands to a running town: SSH over a Unix socket in the
// private data folder. Whoever can open that socket is the operator "host".
package control

import (
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"sync"
)

// maxSocketPath fits a socket address everywhere: Linux has 108 bytes, and macOS 104, with a closing zero.
const maxSocketPath = 103

// Listen opens the control socket at a path of any length, replacing one that a crash left behind.
// Closing the listener removes it.
func Listen(path string) (net.Listener, error) {
	if conn, err := dial(path); err == nil {
		return nil, errors.Join(fmt.Errorf("a town is already running on %s", path), conn.Close())
	}
	if err := os.Remove(path); err != nil && !os.IsNotExist(err) {
		return nil, err
	}
	socket, err := byShortPath(path, func(address *net.UnixAddr) (*net.UnixListener, error) {
		return net.ListenUnix("unix", address)
	})
	if err != nil {
		return nil, fmt.Errorf("open the control socket %s: %w", path, err)
	}
	socket.SetUnlinkOnClose(false) // it knows only the short path
	l := &listener{socket, sync.OnceValue(func() error { return errors.Join(os.Remove(path), socket.Close()) })}
	if err := os.Chmod(path, 0o600); err != nil {
		return nil, errors.Join(err, l.Close())
	}
	return l, nil
}

type listener struct {
	net.Listener
	close func() error
}

func (l *listener) Close() error { return l.close() }

func dial(path string) (*net.UnixConn, error) {
	return byShortPath(path, func(address *net.UnixAddr) (*net.UnixConn, error) {
		return net.DialUnix("unix", nil, address)
	})
}

// byShortPath calls open with the socket's address, going through a passing link to its folder
// when the real path is too long for one.
func byShortPath[T any](path string, open func(*net.UnixAddr) (*T, error)) (*T, error) {
	path, err := filepath.Abs(path) // a leading @ would name a socket that has no permissions
	if err != nil {
		return nil, err
	}
	if len(path) <= maxSocketPath {
		return open(&net.UnixAddr{Name: path})
	}
	detour, err := os.MkdirTemp("/tmp", "grokbox") // $TMPDIR may be too long itself
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(detour) //nolint:errcheck // only a link is left behind
	link := filepath.Join(detour, "data")
	if err := os.Symlink(filepath.Dir(path), link); err != nil {
		return nil, err
	}
	return open(&net.UnixAddr{Name: filepath.Join(link, filepath.Base(path))})
}
