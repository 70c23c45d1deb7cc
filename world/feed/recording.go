package feed

import (
	"context"
	"errors"
	"hash/crc32"

	"grokbox/world"
)

// openingLog fills a screen. A viewer who scrolls further back asks for the rest.
const openingLog = 40

// dayQuery asks for a day. A town's art is a quarter of the answer, so it is left out if the relay has it.
type dayQuery struct {
	Day int    `json:"day"`
	Art uint32 `json:"art"`
}

// recorded answers a dayQuery.
type recorded struct {
	Recording *world.Recording `json:"recording,omitempty"`
	Setting   *world.Setting   `json:"setting,omitempty"` // that of its opening
	SameArt   bool             `json:"same_art,omitempty"`
	Missing   world.NoDay      `json:"missing,omitempty"`
}

func checksum(art string) uint32 { return crc32.ChecksumIEEE([]byte(art)) }

// Recording asks the origin for a day. Its snapshots have no chronicle from before it.
func (r *Relay) Recording(ctx context.Context, day int) (*world.Recording, error) {
	shown := r.shown.Load()
	if shown == nil {
		return nil, errUnreachable
	}
	found, err := askPast[recorded](ctx, r, r.subjects.day(), dayQuery{day, checksum(shown.Setting.Art)})
	switch {
	case err != nil:
		return nil, err
	case found.Missing != "":
		return nil, found.Missing
	case found.Recording == nil || !whole(found.Recording.Opening, found.Setting):
		return nil, errUnreachable
	case found.SameArt:
		found.Setting.Art = shown.Setting.Art
	}
	found.Recording.Opening.Setting = found.Setting
	return found.Recording, nil
}

func recordedIn(history History) func(context.Context, dayQuery) (recorded, error) {
	return func(ctx context.Context, query dayQuery) (recorded, error) {
		recording, err := history.Recording(ctx, query.Day)
		if missing, ok := errors.AsType[world.NoDay](err); ok {
			return recorded{Missing: missing}, nil
		} else if err != nil {
			return recorded{}, err
		}
		lean, opening, setting := *recording, *recording.Opening, *recording.Opening.Setting
		lean.Opening, opening.Log, opening.Chronicle, opening.Majors = &opening, world.Newest(opening.Log, openingLog), nil, nil
		answer := recorded{Recording: &lean, Setting: &setting, SameArt: checksum(setting.Art) == query.Art}
		if answer.SameArt {
			setting.Art = ""
		}
		return answer, nil
	}
}
