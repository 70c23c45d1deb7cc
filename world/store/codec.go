package store

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/klauspost/compress/zstd"

	"grokbox/world"
)

// maxUnpacked bounds what a damaged blob can make us allocate. A pack's list of people may be this large.
const maxUnpacked = 1 << 30

func newPacker() (*zstd.Encoder, error) {
	return zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(1<<20), zstd.WithZeroFrames(true))
}

func newUnpacker() (*zstd.Decoder, error) {
	return zstd.NewReader(nil, zstd.WithDecoderMaxMemory(maxUnpacked))
}

// pack gives the encoder a likely room, or it would take as much as the plain text has.
func (s *Store) pack(plain []byte) []byte {
	return s.packer.EncodeAll(plain, make([]byte, 0, len(plain)/4))
}

func (v *View) unpack(blob []byte) ([]byte, error) {
	plain, err := v.unpacker.DecodeAll(blob, nil)
	if err != nil {
		return nil, unreadable{err}
	}
	return plain, nil
}

func decode[T any](data []byte) (value T, err error) {
	if err := json.Unmarshal(data, &value); err != nil {
		return value, unreadable{err}
	}
	return value, nil
}

// encodeEvents writes events as JSON, one a line.
func encodeEvents(events []world.Event) ([]byte, error) {
	const usual = 320 // bytes of an event, and some to spare
	var lines bytes.Buffer
	lines.Grow(usual * len(events))
	encoder := json.NewEncoder(&lines)
	for i := range events {
		if err := encoder.Encode(&events[i]); err != nil {
			return nil, err
		}
	}
	return lines.Bytes(), nil
}

// decodeEvents reads the events of the given kinds, or all of them if none is given. Passing over
// the others unparsed is what makes a log query or a report quick.
func decodeEvents(lines []byte, kinds []world.Kind, decode func([]byte) (world.Event, error)) ([]world.Event, error) {
	var events []world.Event
	for line := range bytes.Lines(lines) {
		if len(kinds) > 0 && !isOneOf(line, kinds) {
			continue
		}
		event, err := decode(line)
		if err != nil {
			return nil, err
		}
		events = append(events, event)
	}
	return events, nil
}

// isOneOf goes by the first "kind" in the line, which is the event's own: only numbers come before it.
func isOneOf(line []byte, kinds []world.Kind) bool {
	_, rest, _ := bytes.Cut(line, []byte(`"kind":"`))
	name, _, _ := bytes.Cut(rest, []byte(`"`))
	return slices.ContainsFunc(kinds, func(kind world.Kind) bool { return string(kind) == string(name) })
}
