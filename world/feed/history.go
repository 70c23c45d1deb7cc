package feed

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"grokbox/world"
	"grokbox/world/share"
)

// A relay's viewers share an allowance of history from the origin, in bytes a second, so that no
// audience can take a relay's traffic past 20 KB/s.
const (
	historyRate  = 12_000
	historyBurst = 128_000 // more than the longest page
	historyWait  = 5 * time.Second
	askCost      = 400 // bytes for the question and the framing, so that empty pages are not free
	// byteCost puts the allowance on a viewer's share of work, of which the default buys about half.
	byteCost = 5 * time.Microsecond
)

// What a viewer is told. The cause goes to the relay's log.
var (
	errBusy        = errors.New("too many are reading the past just now: try again in a moment")
	errUnreachable = errors.New("the town's past is out of reach just now: try again in a moment")
)

// Log answers from the picture when it can, and otherwise asks the origin.
func (r *Relay) Log(ctx context.Context, query world.LogQuery) ([]world.Entry, error) {
	if shown := r.shown.Load(); shown != nil {
		if entries, all := shown.Answer(query); all {
			return entries, nil
		}
	}
	return askPast[[]world.Entry](ctx, r, r.subjects.log(), query)
}

// People implements [world.Directory] by asking the origin.
func (r *Relay) People(ctx context.Context, query world.PeopleQuery) (world.Found, error) {
	return askPast[world.Found](ctx, r, r.subjects.people(), query)
}

// Dossier implements [world.Directory] by asking the origin.
func (r *Relay) Dossier(ctx context.Context, who world.Key) (*world.Dossier, error) {
	return askPast[*world.Dossier](ctx, r, r.subjects.dossier(), who)
}

// Filed implements [world.Directory] by asking the origin.
func (r *Relay) Filed(ctx context.Context, query world.FileQuery) (world.Filed, error) {
	return askPast[world.Filed](ctx, r, r.subjects.filed(), query)
}

// askPast puts a question to the origin's record, and charges the viewer for the answer.
func askPast[A, Q any](ctx context.Context, r *Relay, subject string, query Q) (none A, err error) {
	question, err := json.Marshal(query)
	if err != nil {
		return none, err
	}
	reply, err := r.askInTurn(ctx, subject, question)
	if errors.Is(err, errBusy) {
		return none, err
	}
	var answer page[A]
	if err == nil {
		answer, err = unpack[page[A]](reply)
	}
	if r.trouble.report("cannot read the origin's history", err); err != nil || answer.Failed {
		return none, errUnreachable
	}
	return answer.Answer, share.Pay(ctx, time.Duration(askCost+len(reply))*byteCost)
}

// askInTurn asks one question at a time, within the relay's allowance.
func (r *Relay) askInTurn(ctx context.Context, subject string, question []byte) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, historyWait)
	defer cancel()
	select {
	case r.asking <- struct{}{}:
		defer func() { <-r.asking }()
	case <-ctx.Done():
		return nil, errBusy
	}
	if r.allowance.WaitN(ctx, askCost) != nil {
		return nil, errBusy
	}
	reply, err := r.ask(ctx, subject, question)
	// The size is known only now, so the next question waits for it.
	for part := range slices.Chunk(reply, historyBurst) {
		r.allowance.ReserveN(time.Now(), len(part))
	}
	return reply, err
}
