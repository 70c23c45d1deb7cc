// Package feed carries a town over NATS, from the [Origin] that runs it to each [Relay] that shows it.
//
// The origin publishes one small update a tick: the time, and the events since the last one. A relay
// asks once for the whole picture and then folds the updates into it, with the same code as the
// origin, so it costs the origin the same whatever its audience. It asks again after any gap.
// All of it but the digests of the bans is made from snapshots,
// which hold only what a spectator may see.
package feed

import (
	"encoding/json"
	"fmt"
	"sync"

	"github.com/klauspost/compress/zstd"

	"grokbox/world"
)

// Version numbers the messages below and the world's records inside them. A relay follows only an
// origin of its own version.
const Version = 2

// subjects names what goes where under one prefix. A relay needs to publish only under "ask".
type subjects string

func (s subjects) feed() string    { return string(s) + ".feed" }
func (s subjects) picture() string { return string(s) + ".ask.picture" }
func (s subjects) log() string     { return string(s) + ".ask.log" }
func (s subjects) day() string     { return string(s) + ".ask.day" }
func (s subjects) people() string  { return string(s) + ".ask.people" }
func (s subjects) dossier() string { return string(s) + ".ask.dossier" }
func (s subjects) filed() string   { return string(s) + ".ask.filed" }
func (s subjects) count() string   { return string(s) + ".ask.count" }
func (s subjects) bans() string    { return string(s) + ".ask.bans" }
func (s subjects) replies() string { return string(s) + ".reply" }

// mark is a place in the feed. An update follows from the one with the same Run and the Seq before.
type mark struct {
	Version int   `json:"v"`
	Run     int64 `json:"run"` // the snapshots' edition
	Seq     int64 `json:"seq"`
}

// update is one tick.
type update struct {
	mark
	Tick    world.Tick    `json:"tick"`
	Live    bool          `json:"live"`
	Viewers int           `json:"viewers"`
	Source  world.Source  `json:"source"`
	Events  []world.Event `json:"events,omitempty"`
}

// picture is the whole town at one mark.
type picture struct {
	mark
	Snapshot *world.Snapshot `json:"snapshot"`
	Setting  *world.Setting  `json:"setting"` // the snapshot's
}

// page answers a question about the record.
type page[A any] struct {
	Answer A    `json:"answer"`
	Failed bool `json:"failed,omitempty"` // the reason is the origin's own business
}

// count is all that a relay reports.
type count struct {
	Relay   uint64 `json:"relay"`
	Viewers int    `json:"viewers"`
	AtTitle int    `json:"at_title,omitempty"` // those of them who are still on the title screen
}

// maxReply bounds an unpacked reply at many times the largest real one.
const maxReply = 8 << 20

// Replies are packed, since a picture is mostly repeated words. Neither constructor can fail with
// these options.
var (
	packer = sync.OnceValue(func() *zstd.Encoder {
		encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(1<<18))
		return encoder
	})
	unpacker = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(maxReply))
		return decoder
	})
)

func pack[T any](reply T) ([]byte, error) {
	text, err := json.Marshal(reply)
	return packer().EncodeAll(text, nil), err
}

func unpack[T any](data []byte) (reply T, err error) {
	text, err := unpacker().DecodeAll(data, nil)
	if err == nil {
		err = json.Unmarshal(text, &reply)
	}
	if err != nil {
		return reply, fmt.Errorf("the origin's reply is garbled: %w", err)
	}
	return reply, nil
}
