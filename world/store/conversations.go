package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"grokbox/world"
	"grokbox/world/recall"
	"grokbox/world/sqlite"
)

// Conversations is one human's part of a town's file, and reaches no other's. It takes no lock, so
// the town may be running or not.
type Conversations struct {
	*View
	human  string
	writer *sql.DB
}

// OpenConversations opens a human's conversations in the town in dir. The error for a town that
// can never have had any is [ErrSealed].
func OpenConversations(ctx context.Context, dir, human string) (*Conversations, error) {
	v, err := OpenView(ctx, dir)
	if err != nil {
		return nil, err
	}
	if v.Version() < Version {
		return nil, errors.Join(ErrSealed, v.Close())
	}
	writer := sqlite.Connect(v.path, writing+"&_secure_delete=on")
	writer.SetMaxOpenConns(1)
	return &Conversations{v, human, writer}, nil
}

// Close lets go of the file.
func (c *Conversations) Close() error { return errors.Join(c.View.Close(), c.writer.Close()) }

// Conversation is one that a human has had.
type Conversation struct {
	ID world.ID
	world.Party
}

// List returns them all, oldest first.
func (c *Conversations) List(ctx context.Context) ([]Conversation, error) {
	return collect(ctx, c.View, func(rows *sql.Rows) (found Conversation, err error) {
		var party string
		err = rows.Scan(&found.ID, &party)
		found.Party = world.PartyOf(party)
		return found, err
	}, `SELECT id, party FROM conversations WHERE human = ? ORDER BY id`, c.human)
}

// collect returns what scan makes of each row of a query.
func collect[T any](ctx context.Context, v *View, scan func(*sql.Rows) (T, error), query string, args ...any) (all []T, err error) {
	err = v.each(ctx, func(rows *sql.Rows) (bool, error) {
		item, err := scan(rows)
		all = append(all, item)
		return true, err
	}, query, args...)
	return all, explain(v.path, err)
}

// Hearing is the messages that some people may have in mind: those of some conversations, after an ID.
type Hearing struct {
	Conversations []world.ID
	After         world.ID
}

// Forgotten returns the last message that any of some people has been made to forget.
func (c *Conversations) Forgotten(ctx context.Context, people world.Group) (last world.ID, err error) {
	err = c.db.QueryRowContext(ctx, `SELECT coalesce(max(message), 0) FROM forgotten WHERE human = ? AND who IN (SELECT value FROM json_each(?))`,
		c.human, listed(people)).Scan(&last)
	return last, explain(c.path, err)
}

// heard is the SQL for the conversations of a hearing, given the human and their list.
const heard = `conversation IN (SELECT id FROM conversations WHERE human = ?1 AND id IN (SELECT value FROM json_each(?2)))`

func (c *Conversations) messages(ctx context.Context, h Hearing, where string, args ...any) ([]world.Message, error) {
	return collect(ctx, c.View, func(rows *sql.Rows) (m world.Message, err error) {
		var at int64
		err = rows.Scan(&m.ID, &m.Tag, &m.Who, &m.Name, &m.Text, &m.Thought, &m.Source, &m.Pending, &m.Tick, &at, &m.Shape)
		m.At = time.UnixMilli(at)
		return m, err
	}, `SELECT id, tag, who, name, text, thought, source, pending, tick, at, shape FROM messages WHERE `+heard+` AND id > ?3 AND `+where,
		append([]any{c.human, listed(h.Conversations), h.After}, args...)...)
}

// Newest returns the last n messages that have one of some tags, oldest first.
func (c *Conversations) Newest(ctx context.Context, h Hearing, n int, tags ...world.Tag) (all []world.Message, err error) {
	for _, tag := range tags { // each is then read from the end of an index
		some, err := c.messages(ctx, h, `tag = ?4 ORDER BY id DESC LIMIT ?5`, tag, n)
		if err != nil {
			return nil, err
		}
		all = append(all, some...)
	}
	slices.SortFunc(all, func(a, b world.Message) int { return cmp.Compare(a.ID, b.ID) })
	return world.Newest(all, n), nil
}

// Pending returns the open follow-ups and unread replies, oldest first.
func (c *Conversations) Pending(ctx context.Context, h Hearing) ([]world.Message, error) {
	return c.messages(ctx, h, `pending ORDER BY id`)
}

// Recollect returns the messages that best match a text, as memories.
func (c *Conversations) Recollect(ctx context.Context, h Hearing, q world.FileQuery) (world.Filed, error) {
	setting, err := c.latestSetting(ctx)
	if err != nil {
		return world.Filed{}, explain(c.path, err)
	}
	var size int
	err = c.db.QueryRowContext(ctx, `SELECT count(*) FROM messages WHERE `+heard+` AND tag != ?3`, c.human, listed(h.Conversations), world.TagReply).Scan(&size)
	if err != nil || size == 0 {
		return world.Filed{}, explain(c.path, err)
	}
	found, err := recall.NewLexicon(setting.Language).Search(ctx, hearingIndex{c, h, q.Readers}, size, q)
	return found, explain(c.path, err)
}

// hearingIndex is the [recall.Index] of a hearing.
type hearingIndex struct {
	*Conversations
	hearing Hearing
	readers world.Group
}

func (x hearingIndex) Holding(ctx context.Context, few int, stems ...world.Stem) ([]world.ID, int, error) {
	const withStem = `SELECT message AS id FROM message_stems WHERE ` + heard + ` AND message > ?3 AND stem = ?`
	args := []any{x.human, listed(x.hearing.Conversations), x.hearing.After}
	for _, stem := range stems {
		args = append(args, stem)
	}
	ids, err := x.ids(ctx, strings.Join(slices.Repeat([]string{withStem}, len(stems)), " INTERSECT ")+` ORDER BY id DESC LIMIT ?`, append(args, few+1)...)
	return world.Mapped(ids[:min(len(ids), few)], func(id world.ID) world.ID { return id + world.FirstMessageID }), len(ids), err
}

func (x hearingIndex) Read(ctx context.Context, ids []world.ID) ([]world.Memory, error) {
	messages, err := x.messages(ctx, x.hearing, `id IN (SELECT value - ?4 FROM json_each(?5)) ORDER BY id`, world.FirstMessageID, listed(ids))
	return world.Mapped(world.Only(messages, memorable), func(m world.Message) world.Memory { return m.Memory(x.readers) }), err
}

// memorable is false of a script's reply, which only repeats what its speaker already remembers.
func memorable(m world.Message) bool { return m.Tag != world.TagReply || m.Source == world.FromModel }

func indexMessage(tx *sql.Tx, lexicon *recall.Lexicon, conversation world.ID, m world.Message) error {
	if !memorable(m) {
		return nil
	}
	_, err := tx.Exec(`INSERT OR IGNORE INTO message_stems (conversation, stem, message) SELECT ?, value, ? FROM json_each(?)`, conversation, m.ID, listed(lexicon.Stems(m.Text)))
	return err
}

// reindexMessages lists every message under its stems in another language.
func reindexMessages(tx *sql.Tx, language string) error {
	if _, err := tx.Exec(`PRAGMA secure_delete = on; DELETE FROM message_stems`); err != nil {
		return err
	}
	rows, err := tx.Query(`SELECT conversation, id, tag, source, text FROM messages`)
	if err != nil {
		return err
	}
	lexicon := recall.NewLexicon(language)
	return eachRow(rows, func(rows *sql.Rows) (bool, error) {
		var conversation world.ID
		var m world.Message
		if err := rows.Scan(&conversation, &m.ID, &m.Tag, &m.Source, &m.Text); err != nil {
			return false, err
		}
		return true, indexMessage(tx, lexicon, conversation, m)
	})
}

// Standings returns how each of some people stands toward the human, or with none given everyone who knows them.
func (c *Conversations) Standings(ctx context.Context, people ...world.Key) ([]world.Standing, error) {
	return decodeAll[world.Standing](ctx, c.View,
		`SELECT json FROM standings WHERE human = ?1 AND (?2 = '[]' OR who IN (SELECT value FROM json_each(?2))) ORDER BY who`, c.human, listed(people))
}

// Exchange is a step forward in a conversation.
type Exchange struct {
	Party     world.Party
	Messages  []world.Message // Keep numbers them
	Settled   []world.ID      // messages that are no longer pending
	Standings []world.Standing
	Decisions []world.Decision
}

// Keep records all of an exchange or none of it. It is the only way in for a human's words, and a sealed town refuses it.
func (c *Conversations) Keep(ctx context.Context, x Exchange) error {
	setting, err := c.latestSetting(ctx)
	if err == nil && !setting.Open {
		return ErrSealed
	}
	if err == nil {
		err = transact(c.writer, func(tx *sql.Tx) error { return c.keep(tx, recall.NewLexicon(setting.Language), x) })
	}
	return explain(c.path, err)
}

func (c *Conversations) keep(tx *sql.Tx, lexicon *recall.Lexicon, x Exchange) error {
	for i := range x.Messages {
		var conversation world.ID
		err := tx.QueryRow(`INSERT INTO conversations (human, party) VALUES (?, ?) ON CONFLICT DO UPDATE SET party = party RETURNING id`, c.human, x.Party.String()).Scan(&conversation)
		m := &x.Messages[i]
		if err == nil {
			err = tx.QueryRow(`INSERT INTO messages (conversation, tag, who, name, text, thought, source, pending, tick, at, shape) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
				conversation, m.Tag, m.Who, m.Name, m.Text, m.Thought, m.Source, m.Pending, m.Tick, m.At.UnixMilli(), m.Shape).Scan(&m.ID)
		}
		if err == nil {
			err = indexMessage(tx, lexicon, conversation, *m)
		}
		if err != nil {
			return err
		}
	}
	for _, a := range x.Standings {
		text, _ := json.Marshal(a) // it is plain data
		if _, err := tx.Exec(`INSERT OR REPLACE INTO standings (human, who, json) VALUES (?, ?, ?)`, c.human, a.Who, string(text)); err != nil {
			return err
		}
	}
	if err := c.keepDecisions(tx, x.Decisions); err != nil {
		return err
	}
	_, err := tx.Exec(`UPDATE messages SET pending = 0 WHERE id IN (SELECT value FROM json_each(?2)) AND +conversation IN (SELECT id FROM conversations WHERE human = ?1)`, c.human, listed(x.Settled))
	return err
}
