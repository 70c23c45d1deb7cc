package minds

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"time"

	"grokbox/minds/budget"
	"grokbox/minds/cache"
	"grokbox/minds/money"
	"grokbox/minds/provider"
	"grokbox/world"
)

// question is one request to one provider, with all that the pipeline needs to know of it.
type question struct {
	client   *provider.Client
	request  provider.Request
	key      cache.Key
	asked    budget.Request
	deadline time.Duration
	private  bool // a human's, whose reply no cache may keep
	check    func(reply string) error

	// What came of it.
	sent  bool
	reply provider.Reply
	cost  money.Amount
}

func (m *Minds) question(cue *world.Cue, client *provider.Client, request provider.Request) *question {
	inputCeiling, outputCeiling := m.governor.Ceilings()
	request.MaxOutput = outputCeiling
	q := &question{client: client, request: request, key: keyOf(cue, client.Spec, request), deadline: m.deadline(client, cue.Kind)}
	q.asked = budget.Request{
		// The number alone would not do: a restored town gives old numbers out again.
		Cue:      fmt.Sprintf("%s-%d-%x", cue.Kind, cue.ID, cue.Seed),
		Key:      hex.EncodeToString(q.key[:]),
		Bot:      string(m.account(cue.Who)),
		Kind:     string(cue.Kind),
		Provider: client.Name,
		Priority: priority(cue),
		Inward:   inward(cue.Kind),
		Tier:     client.Tier,
		Price:    client.Prices,
		Fee:      client.Fee(),

		InputTokens:  request.Tokens(),
		OutputTokens: outputCeiling,
		// No tokenizer makes more than a token of a byte.
		InputBound: max(inputCeiling, len(request.Prefix)+len(request.Schema)+len(request.Prompt)),
	}
	q.private = cue.Kind == world.CueConverse
	q.asked.Attended = q.private
	if len(cue.Present) > 0 {
		q.asked.Speakers = 1 + len(cue.Present)
	}
	if cue.Talk != 0 {
		q.asked.Talk = fmt.Sprint(cue.Talk)
	}
	if cue.Kind == world.CueInterview { // no town has numbered it
		q.asked.Cue = fmt.Sprintf("%s-%x", cue.Kind, q.key[:8])
	}
	return q
}

// keyOf hashes all that decides a reply. With the cue's tick and seed in it, a key matches
// only the same moment of the same town, so the cache cannot make anyone say a thing twice.
func keyOf(cue *world.Cue, to provider.Spec, r provider.Request) cache.Key {
	return sha256.Sum256(fmt.Appendf(nil, "%d %d %q %g %d", cue.Tick, cue.Seed,
		[]string{to.BaseURL, to.Model, to.Effort, r.Prefix, r.Prompt, string(r.Schema)}, r.Temperature, r.MaxOutput))
}

// retry is the same question as a new cue, which the governor audits.
func (q question) retry() *question {
	q.asked.Cue += "-retry"
	q.asked.Retry++
	return &q
}

// asReview marks the question as following from its cue's reply. The line is paid for by
// then, so its review is the last thing to be paced away.
func (q question) asReview() *question {
	q.asked.Parent, q.asked.Cue = q.asked.Cue, q.asked.Cue+"-review"
	q.asked.Kind, q.asked.Priority = string(Review), budget.High
	return &q
}

func (q *question) checked(reply string) error {
	if err := q.check(reply); err != nil {
		return &unusableError{q.client.Name, err}
	}
	return nil
}

// unusableError is a reply that came, and was paid for, but failed its check.
type unusableError struct {
	provider string
	why      error
}

// Unusable reports whether a fallback's cause is a reply that came and could not be used.
func Unusable(err error) bool {
	_, unusable := errors.AsType[*unusableError](err)
	return unusable
}

func (e *unusableError) Error() string {
	return fmt.Sprintf("%s: %v: if this is frequent, use a more capable model", e.provider, e.why)
}

func (e *unusableError) Unwrap() error { return e.why }
