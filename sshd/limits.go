package sshd

import (
	"cmp"
	"fmt"
	"time"
)

// Limits bound what the public port gives to strangers. Start from [DefaultLimits].
type Limits struct {
	Viewers              int           // visits at once, operators apart
	ViewersPerAddress    int           // the same from one IPv4 address or IPv6 /64
	Handshakes           int           // connections at once that have no visit yet
	HandshakesPerAddress int           // the same from one address
	ConnectionRate       int           // handshakes begun each second from one address
	WorkPercent          int           // of a core, for what one address asks for
	HandshakeTime        time.Duration // how long a connection may go without a visit
	Channels             int           // sessions at once on one connection
	InputRate            int           // bytes a second from one connection, as they arrive on the wire
	ResizeRate           int           // window changes applied each second
	WindowColumns        int           // a wider window is drawn this wide
	WindowRows           int           // a taller window is drawn this tall
	CommandLength        int           // bytes in a command line
	LogLines             int           // lines that a spectator may ask of the log at once
	Replays              int           // spectators' replays at once
	ReplaysPerAddress    int           // the same from one address
	StallTime            time.Duration // how long a write may wait for a viewer to read
	Keepalive            time.Duration // how often a link is probed, and how long it has to answer
}

const (
	defaultViewers              = 5000             // two cores carry them, in about 1 GiB
	defaultViewersPerAddress    = 64               // a classroom behind one router
	defaultHandshakes           = 1024             // seconds of the fastest arrivals, even if each stops at the host key prompt
	defaultHandshakesPerAddress = 64               // that classroom, all at the prompt together
	defaultConnectionRate       = 10               // about as fast as a script can run ssh
	defaultWorkPercent          = 5                // dozens of keys a second
	defaultHandshakeTime        = 2 * time.Minute  // as OpenSSH: it covers reading that prompt and typing a passphrase
	defaultChannels             = 4                // a console and a few commands over a shared connection
	defaultInputRate            = 16 << 10         // a spun trackpad sends about 10 KiB a second, framing included
	defaultResizeRate           = 20               // twice the frame rate, so a dragged window still looks attached
	defaultWindowColumns        = 512              // a 4K screen in a small font
	defaultWindowRows           = 200              // the same screen on its side
	defaultCommandLength        = 1024             // ten times the longest useful command
	defaultLogLines             = 1000             // a few town days
	defaultReplays              = 32               // which take about a tenth of a core
	defaultReplaysPerAddress    = 4                // which fit its share of work
	defaultStallTime            = 30 * time.Second // outlasts a tunnel or a change of Wi-Fi
	defaultKeepalive            = 30 * time.Second // under the idle time of common load balancers
)

// DefaultLimits are set above what real visitors need.
func DefaultLimits() Limits {
	return Limits{
		Viewers:              defaultViewers,
		ViewersPerAddress:    defaultViewersPerAddress,
		Handshakes:           defaultHandshakes,
		HandshakesPerAddress: defaultHandshakesPerAddress,
		ConnectionRate:       defaultConnectionRate,
		WorkPercent:          defaultWorkPercent,
		HandshakeTime:        defaultHandshakeTime,
		Channels:             defaultChannels,
		InputRate:            defaultInputRate,
		ResizeRate:           defaultResizeRate,
		WindowColumns:        defaultWindowColumns,
		WindowRows:           defaultWindowRows,
		CommandLength:        defaultCommandLength,
		LogLines:             defaultLogLines,
		Replays:              defaultReplays,
		ReplaysPerAddress:    defaultReplaysPerAddress,
		StallTime:            defaultStallTime,
		Keepalive:            defaultKeepalive,
	}
}

const (
	// keptDescriptors are for the disk, the minds, the feed, metrics and the host.
	keptDescriptors = 128
	// spareConnections are for operators, who take no seat.
	spareConnections = 16
)

// connections is the most that the public can hold: seated, in the lobby, and being turned away.
func (l Limits) connections() int { return l.Viewers + 2*l.Handshakes + spareConnections }

// Within lowers the limits until they fit a process that may open so many files.
func (l Limits) Within(descriptors int) Limits {
	room := descriptors - min(keptDescriptors, descriptors/2)
	if l.connections() > room {
		l.Handshakes = min(l.Handshakes, max(room/8, (room-spareConnections-l.Viewers)/2, 1))
		l.Viewers = min(l.Viewers, max(room-spareConnections-2*l.Handshakes, 0))
	}
	return l
}

// LimitError reports a limit that is too low for anyone to get in.
type LimitError struct {
	Name  string // the field of [Limits] in snake case, such as "viewers_per_address"
	Least string // the lowest value that works
}

func (e *LimitError) Error() string { return fmt.Sprintf("%s must be at least %s", e.Name, e.Least) }

// Check returns a [*LimitError] for the first impossible limit. None can be turned off.
func (l Limits) Check() error {
	return cmp.Or(
		atLeast("viewers", l.Viewers, 0), // a town for its operators alone
		atLeast("viewers_per_address", l.ViewersPerAddress, 1),
		atLeast("handshakes", l.Handshakes, 1),
		atLeast("handshakes_per_address", l.HandshakesPerAddress, 1),
		atLeast("connection_rate", l.ConnectionRate, 1),
		atLeast("work_percent", l.WorkPercent, 1),
		atLeast("handshake_time", l.HandshakeTime, 100*time.Millisecond),
		atLeast("channels", l.Channels, 1),
		atLeast("input_rate", l.InputRate, 1024),
		atLeast("resize_rate", l.ResizeRate, 1),
		atLeast("window_columns", l.WindowColumns, 80),
		atLeast("window_rows", l.WindowRows, 24),
		atLeast("command_length", l.CommandLength, 64),
		atLeast("log_lines", l.LogLines, 1),
		atLeast("replays", l.Replays, 0), // a town with none
		atLeast("replays_per_address", l.ReplaysPerAddress, 1),
		atLeast("stall_time", l.StallTime, 100*time.Millisecond),
		atLeast("keepalive", l.Keepalive, 100*time.Millisecond),
	)
}

func atLeast[N int | time.Duration](name string, value, least N) error {
	if value < least {
		return &LimitError{name, fmt.Sprint(least)}
	}
	return nil
}
