package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"iter"
	"slices"
	"strings"

	"grokbox/world"
)

// Setup is what a lab run ran with, from one tick until the next setup's.
type Setup struct {
	From    world.Tick `json:"from_tick"`
	Version string     `json:"version"`
	Pack    string     `json:"pack"`
	Digest  string     `json:"pack_digest,omitempty"` // of its files; a built-in pack follows the version

	Routes map[string]string `json:"routes"`           // the provider of each
	Models map[string]Model  `json:"models,omitempty"` // of each provider
	// The ceilings on a call, in a run that makes any.
	MaxInputTokens  int `json:"max_input_tokens,omitempty"`
	MaxOutputTokens int `json:"max_output_tokens,omitempty"`

	Overrides                 // as they were in force
	Chosen    Overrides       `json:"chosen"` // those of them that were not left to the pack
	Without   []world.Faculty `json:"without,omitempty"`
	Plants    []world.Plant   `json:"plants,omitempty"`
	Record    bool            `json:"record,omitempty"`
	NoCache   bool            `json:"no_cache,omitempty"`

	// For one of a group: all of its seeds, and the days that each is to have.
	Seeds []uint64 `json:"group_seeds,omitempty"`
	Days  int      `json:"group_days,omitempty"`
}

// Overrides are the settings that a pack has defaults for.
type Overrides struct {
	Talk     string `json:"talk,omitempty"`
	Memories int    `json:"memories,omitempty"`
}

// Model is what a provider was asked to run.
type Model struct {
	Name   string `json:"name"`
	Effort string `json:"effort,omitempty"`
}

// KeepSetup records a setup, in place of any from the same tick.
func (s *Store) KeepSetup(ctx context.Context, setup Setup) error {
	text, err := json.Marshal(setup)
	if err == nil {
		_, err = s.writer.ExecContext(ctx, `INSERT OR REPLACE INTO setups (tick, setup) VALUES (?, ?)`, setup.From, string(text))
	}
	return explain(s.path, err)
}

// Setups returns every setup that the town has had, oldest first, with struck words hidden.
func (v *View) Setups(ctx context.Context) ([]Setup, error) {
	strikes, err := v.phrases(ctx)
	if err != nil {
		return nil, explain(v.path, err)
	}
	setups, err := v.UnstruckSetups(ctx)
	for _, setup := range setups {
		for i := range setup.Plants {
			setup.Plants[i].Words = strikes.Text(setup.Plants[i].Words)
		}
	}
	return setups, err
}

// UnstruckSetups is [View.Setups] for a run that is to go on.
func (v *View) UnstruckSetups(ctx context.Context) (setups []Setup, err error) {
	err = v.each(ctx, func(rows *sql.Rows) (bool, error) {
		var text []byte
		if err := rows.Scan(&text); err != nil {
			return false, err
		}
		setup, err := decode[Setup](text)
		setups = append(setups, setup)
		return true, err
	}, `SELECT setup FROM setups ORDER BY tick`)
	return setups, explain(v.path, err)
}

// Call is one request that a lab run put to a model, or found in the cache.
type Call struct {
	ID                         int64
	Tick                       world.Tick // of its cue
	Who                        world.Key
	Kind, Provider, Model      string
	Outcome                    string
	Input, CachedInput, Output int
	Cost                       float64  // US dollars
	Wording                    *Wording // if the run recorded them
}

// Wording is the words of a call.
type Wording struct {
	System      string  `json:"system"`
	Prompt      string  `json:"prompt"`
	Schema      string  `json:"schema"`
	Temperature float64 `json:"temperature"`
	Reply       string  `json:"reply"`
}

func (s *Store) keepCalls(tx *sql.Tx, calls []Call) error {
	for _, c := range calls {
		var wording []byte
		if c.Wording != nil {
			text, err := json.Marshal(c.Wording)
			if err != nil {
				return err
			}
			wording = s.pack(text)
		}
		if _, err := tx.Exec(`INSERT INTO calls VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
			c.Tick, c.Who, c.Kind, c.Provider, c.Model, c.Outcome, c.Input, c.CachedInput, c.Output, c.Cost, wording); err != nil {
			return err
		}
	}
	return nil
}

// Calls yields those of a range of days and, if they are wanted, their words.
func (v *View) Calls(ctx context.Context, first, last int, words bool) iter.Seq2[Call, error] {
	return func(yield func(Call, error) bool) {
		strikes, err := v.phrases(ctx)
		if err == nil {
			err = v.each(ctx, func(rows *sql.Rows) (bool, error) {
				var c Call
				var packed []byte
				err := rows.Scan(&c.ID, &c.Tick, &c.Who, &c.Kind, &c.Provider, &c.Model, &c.Outcome, &c.Input, &c.CachedInput, &c.Output, &c.Cost, &packed)
				if err == nil && len(packed) > 0 {
					c.Wording, err = v.wording(packed, strikes)
				}
				return err == nil && yield(c, nil), err
			}, `SELECT id, tick, who, kind, provider, model, outcome, input, cached, output, cost, iif(?, wording, NULL)
				FROM calls WHERE tick >= ? AND tick < ? ORDER BY id`, words, world.DayStart(first), world.DayStart(last+1))
		}
		if err != nil {
			yield(Call{}, explain(v.path, err))
		}
	}
}

// wording hides the whole of a call that holds struck words, since a reply may spell them in escapes, or recast them.
func (v *View) wording(packed []byte, strikes world.Strikes) (*Wording, error) {
	text, err := v.unpack(packed)
	if err != nil {
		return nil, err
	}
	x, err := decode[Wording](text)
	if len(strikes) > 0 && slices.ContainsFunc(append(stringsIn(x.Reply), x.System, x.Prompt, x.Reply), func(part string) bool { return strikes.Text(part) != part }) {
		x.System, x.Prompt, x.Reply = world.Struck, world.Struck, world.Struck
	}
	return &x, err
}

// stringsIn returns the strings of the JSON in a text, as the town would have kept them.
func stringsIn(text string) (all []string) {
	for tokens := json.NewDecoder(strings.NewReader(text[max(strings.IndexByte(text, '{'), 0):])); ; {
		token, err := tokens.Token()
		if err != nil {
			return all
		}
		if s, ok := token.(string); ok {
			all = append(all, world.Clean(s))
		}
	}
}
