package sshd

import (
	"net"
	"net/netip"
	"slices"
	"time"

	"github.com/pires/go-proxyproto"
)

// proxyHeaderTime is ample for a load balancer, which sends its header as soon as it connects.
const proxyHeaderTime = 5 * time.Second

// unproxy gives a connection from a trusted load balancer the address of the client behind it.
func (s *Server) unproxy(conn net.Conn) (net.Conn, error) {
	peer := addressOf(conn)
	if !slices.ContainsFunc(s.config.Proxies, func(proxy netip.Prefix) bool { return proxy.Contains(peer) }) {
		return conn, nil
	}
	proxied := proxyproto.NewConn(conn, proxyproto.WithPolicy(proxyproto.REQUIRE), proxyproto.SetReadHeaderTimeout(proxyHeaderTime))
	if proxied.ProxyHeader() == nil {
		return nil, proxyproto.ErrNoProxyProtocol
	}
	return proxied, nil
}

// addressOf returns the far end's IP address, or the zero address if it has none.
func addressOf(conn net.Conn) netip.Addr {
	remote, _ := conn.RemoteAddr().(*net.TCPAddr)
	return remote.AddrPort().Addr().Unmap().WithZone("")
}
