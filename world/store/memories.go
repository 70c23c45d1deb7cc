package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"grokbox/world"
	"grokbox/world/recall"
)

// filed returns the memories of an event that go on file.
func filed(e *world.Event, setting *world.Setting) []filing {
	switch m := e.Memory; {
	case m == nil:
		return world.Mapped(e.Past, func(m world.Memory) filing { return filing{e.Who, m} })
	case e.Kind == world.KindShare:
		return []filing{{circlesFile(m.Of), *m}}
	case m.Of == "" && setting.MemoryCap == 0 && m.Tag != world.TagSighting && m.Tag != world.TagPast:
		return []filing{{e.Who, *m}}
	}
	return nil
}

// circlesFile returns the key under which a circle's memories are filed, which is no person's.
func circlesFile(circle string) world.Key { return world.Key(world.Party{Circle: circle}.String()) }

// filing is a memory on its way to somebody's file.
type filing struct {
	who world.Key
	world.Memory
}

// file adds memories, which come in the order of their IDs.
func (s *Store) file(tx *sql.Tx, language string, memories []filing) error {
	insert, err := tx.Prepare(`INSERT INTO memories (id, who, nth, tick, kind, tag, importance, circle, about, place, text)
		VALUES (?1, ?2, 1 + coalesce((SELECT nth FROM memories WHERE who = ?2 ORDER BY id DESC LIMIT 1), 0), ?, ?, ?, ?, ?, ?, ?, ?)`) // it ends with tx
	if err != nil {
		return err
	}
	for _, m := range memories {
		circle := strings.Join(world.Mapped(m.Circle.Without(m.who), func(other world.Key) string { return string(other) }), " ")
		if _, err := insert.Exec(int64(m.ID), string(m.who), int64(m.Tick), string(m.Kind), string(m.Tag), m.Importance, circle, string(m.About), string(m.Place), m.Text); err != nil {
			return err
		}
	}
	return s.index(tx, language, memories)
}

// index lists memories under their stems, in one statement so that the index takes them as one batch.
func (s *Store) index(tx *sql.Tx, language string, memories []filing) error {
	if s.lexicon == nil || s.language != language {
		s.lexicon, s.language = recall.NewLexicon(language), language
	}
	batch := []byte{'{'}
	for _, m := range memories {
		batch = append(strconv.AppendInt(append(batch, '"'), int64(m.ID), 10), `":"`...)
		batch = append(appendTokens(batch, m.who, s.lexicon.Stems(m.Text)), `",`...)
	}
	batch[len(batch)-1] = '}'
	_, err := tx.Exec(`INSERT INTO memory_stems (docid, stems) SELECT CAST(key AS INTEGER), value FROM json_each(?)`, string(batch))
	return err
}

// appendTokens writes stems as words of the index. Each person has their own, so that a search reads nobody else's.
func appendTokens(text []byte, who world.Key, stems []world.Stem) []byte {
	owner := uint64(crc32.ChecksumIEEE([]byte(who))) << 32
	for _, stem := range stems {
		text = append(strconv.AppendUint(text, owner|uint64(stem), 36), ' ')
	}
	return text
}

// reindex lists every memory under its stems in another language. The old ones stay, and match little.
func (s *Store) reindex(tx *sql.Tx, language string) error {
	const atOnce = 10_000
	for after := world.ID(0); ; {
		var memories []filing
		rows, err := tx.Query(`SELECT id, who, text FROM memories WHERE id > ? ORDER BY id LIMIT ?`, after, atOnce)
		if err != nil {
			return err
		}
		err = eachRow(rows, func(rows *sql.Rows) (bool, error) {
			memories = append(memories, filing{})
			m := &memories[len(memories)-1]
			return true, rows.Scan(&m.ID, &m.who, &m.Text)
		})
		if err != nil || len(memories) == 0 {
			return cmp.Or(err, reindexMessages(tx, language))
		}
		if err := s.index(tx, language, memories); err != nil {
			return err
		}
		after = memories[len(memories)-1].ID
	}
}

// Past returns the memories that the pack has given somebody.
func (v *View) Past(ctx context.Context, who world.Key) (texts []string, err error) {
	err = v.each(ctx, func(rows *sql.Rows) (bool, error) {
		texts = append(texts, "")
		return true, rows.Scan(&texts[len(texts)-1])
	}, `SELECT text FROM memories WHERE who = ? AND tag = 'past'`, who)
	return texts, explain(v.path, err)
}

// eachFiled reads the filed memories that a condition picks, with nothing struck.
func (v *View) eachFiled(ctx context.Context, see func(world.Key, world.Memory), where string, args ...any) error {
	return v.each(ctx, func(rows *sql.Rows) (bool, error) {
		var m world.Memory
		var who, others string
		err := rows.Scan((*int64)(&m.ID), &who, (*int64)(&m.Tick), (*string)(&m.Kind), (*string)(&m.Tag), &m.Importance,
			&others, (*string)(&m.About), (*string)(&m.Place), &m.Text)
		for key := range strings.FieldsSeq(others) {
			m.Circle = append(m.Circle, world.Key(key))
		}
		if m.Of = world.PartyOf(who).Circle; m.Of == "" {
			m.Circle = append(m.Circle, world.Key(who))
		}
		see(world.Key(who), m)
		return true, err
	}, `SELECT id, who, tick, kind, tag, importance, circle, about, place, text FROM memories WHERE `+where, args...)
}

// Filed implements [world.Directory]. It leaves out what is struck, which would show by what it matches.
func (v *View) Filed(ctx context.Context, q world.FileQuery) (world.Filed, error) {
	if q.Limit < 1 || q.Limit > world.MaxFileQuery || utf8.RuneCountInString(q.Text) > world.MaxAsked {
		return world.Filed{}, fmt.Errorf("a text of up to %d characters recalls 1 to %d memories", world.MaxAsked, world.MaxFileQuery)
	}
	if err := v.logTurns.Acquire(ctx, 1); err != nil {
		return world.Filed{}, err
	}
	defer v.logTurns.Release(1)
	found, err := v.Recollect(ctx, q)
	if err != nil {
		return world.Filed{}, err
	}
	strikes, err := v.phrases(ctx)
	found.Matches = world.Only(found.Matches, func(m world.Match) bool { return strikes.Text(m.Text) != world.Struck })
	return found, explain(v.path, err)
}

// Recollect is [View.Filed] with nothing struck, for giving a mind what it knows. Its time hardly grows with the file.
func (v *View) Recollect(ctx context.Context, q world.FileQuery) (world.Filed, error) {
	found, err := v.recollect(ctx, q)
	return found, explain(v.path, err)
}

func (v *View) recollect(ctx context.Context, q world.FileQuery) (found world.Filed, err error) {
	f := personsFile{View: v, owners: world.Group{q.Who}, readers: q.Readers.With(q.Who), upTo: cmp.Or(q.UpTo, math.MaxInt64)}
	r, err := v.resident(ctx, `key = ? ORDER BY number`, q.Who)
	if err != nil {
		return found, err
	}
	if f.size, err = f.countTo(ctx, f.upTo); err != nil {
		return found, err
	}
	var unfiled []world.Memory // those of one who has never been on stage
	if f.size == 0 && r != nil {
		unfiled = r.Unnumbered()
	}
	if q.Text == "" {
		newest := world.Newest(unfiled, q.Limit)
		slices.Reverse(newest)
		err = v.eachFiled(ctx, func(_ world.Key, m world.Memory) { newest = append(newest, m) }, `who = ? AND id <= ? ORDER BY id DESC LIMIT ?`, q.Who, f.upTo, q.Limit)
		return world.Filed{Size: f.size + len(unfiled), Matches: world.Mapped(newest, func(m world.Memory) world.Match { return world.Match{Memory: m} })}, err
	}
	if r != nil && len(r.Circles) > 0 && len(f.readers) == 1 { // any other reader may not be a member
		f.owners = f.owners.With(world.Mapped(r.Circles, circlesFile)...)
		if f.size, err = f.countTo(ctx, f.upTo); err != nil {
			return found, err
		}
	}
	if f.size+len(unfiled) == 0 {
		return found, nil
	}
	setting, err := v.latestSetting(ctx)
	if err != nil {
		return found, err
	}
	lexicon := recall.NewLexicon(setting.Language)
	if len(unfiled) > 0 {
		return lexicon.Among(unfiled, q), nil
	}
	return lexicon.Search(ctx, f, f.size, q)
}

// personsFile is the [recall.Index] of the memories of one person and their circles, up to an event.
type personsFile struct {
	*View
	owners, readers world.Group
	upTo            world.ID
	size            int
}

func (f personsFile) countTo(ctx context.Context, id world.ID) (count int, err error) {
	err = f.db.QueryRowContext(ctx, `SELECT coalesce(sum((SELECT nth FROM memories WHERE who = owner.value AND memories.id <= ? ORDER BY memories.id DESC LIMIT 1)), 0)
		FROM json_each(?) owner`, id, listed(f.owners)).Scan(&count)
	return count, err
}

func (f personsFile) Holding(ctx context.Context, few int, stems ...world.Stem) ([]world.ID, int, error) {
	match := world.Mapped(f.owners, func(owner world.Key) string { return "(" + string(appendTokens(nil, owner, stems)) + ")" })
	ids, err := f.ids(ctx, `SELECT docid AS id FROM memory_stems WHERE stems MATCH ? AND docid <= ? ORDER BY docid DESC LIMIT ?`, strings.Join(match, " OR "), f.upTo, few)
	if err != nil || len(ids) < few {
		return ids, len(ids), err
	}
	older, err := f.countTo(ctx, slices.Min(ids)-1) // they are taken to have the stems as often as the newer do
	return ids, few * f.size / max(f.size-older, 1), err
}

func (f personsFile) Read(ctx context.Context, ids []world.ID) (memories []world.Memory, err error) {
	err = f.eachFiled(ctx, func(_ world.Key, m world.Memory) {
		if m.Of != "" {
			m.Circle = f.readers
		}
		memories = append(memories, m)
	}, `id IN (SELECT value FROM json_each(?)) AND +who IN (SELECT value FROM json_each(?)) AND +id <= ? ORDER BY id`, listed(ids), listed(f.owners), f.upTo)
	return memories, err
}

// ids returns the column `id` of a query as one value, which is far quicker than a row for each.
func (v *View) ids(ctx context.Context, query string, args ...any) (ids []world.ID, err error) {
	var list string
	err = v.db.QueryRowContext(ctx, `SELECT coalesce(group_concat(id, ' '), '') FROM (`+query+`)`, args...).Scan(&list)
	for number := range strings.FieldsSeq(list) {
		id, _ := strconv.ParseInt(number, 10, 64) // SQLite has just written it
		ids = append(ids, world.ID(id))
	}
	return ids, err
}

// listed returns a list for json_each.
func listed[T ~int64 | ~uint32 | ~string](list []T) string {
	text, _ := json.Marshal(append([]T{}, list...)) // it is plain data
	return string(text)
}
