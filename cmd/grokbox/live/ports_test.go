package live

import (
	"net"
	"net/netip"
	"testing"

	"grokbox/cmd/grokbox/config"
)

type boundTo struct {
	net.Listener
	address string
}

func (b boundTo) Addr() net.Addr { return net.TCPAddrFromAddrPort(netip.MustParseAddrPort(b.address)) }

func TestInvite(t *testing.T) {
	for _, c := range []struct{ bound, name, want string }{
		{"127.0.0.1:23234", "", "ssh -p 23234 localhost"},
		{"[::]:2222", "", "ssh -p 2222 localhost"},
		{"192.0.2.7:2222", "", "ssh -p 2222 192.0.2.7"},
		{"[::]:22", "grokbox.fun", "ssh grokbox.fun"},
		{"[::]:2222", "grokbox.fun", "ssh -p 2222 grokbox.fun"},
		{"[::]:2222", "grokbox.fun:22", "ssh grokbox.fun"},
	} {
		p := ports{cfg: &config.Config{PublicName: c.name}, public: boundTo{address: c.bound}}
		if got := p.invite(); got != c.want {
			t.Errorf("%s as %q: got %q, want %q", c.bound, c.name, got, c.want)
		}
	}
}
