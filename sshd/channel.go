package sshd

import (
	"slices"
	"sync/atomic"

	gossh "golang.org/x/crypto/ssh"
)

// maxPacket is the most that, once framed, leaves x/crypto's 4 KiB buffer in one system call. It
// also keeps small the two buffers that x/crypto grows to a viewer's largest packet and never frees.
const maxPacket = 4096 - 128

// channel is a session's output. It notices a write that does not return without a timer for each.
type channel struct {
	gossh.Channel
	more   *atomic.Bool  // the link's
	edges  atomic.Uint64 // odd during a write
	looked uint64        // edges at the last look
	broken atomic.Bool
}

func (c *channel) Write(p []byte) (written int, err error) {
	defer c.more.Store(false)
	for packet := range slices.Chunk(p, maxPacket) {
		c.more.Store(written+len(packet) < len(p))
		c.edges.Add(1)
		n, err := c.Channel.Write(packet)
		c.edges.Add(1)
		if written += n; err != nil {
			c.broken.Store(true)
			return written, err
		}
	}
	return written, nil
}

// stalled reports whether one write has been waiting since it was last asked.
func (c *channel) stalled() bool {
	before := c.looked
	c.looked = c.edges.Load()
	return c.looked == before && before%2 == 1
}
