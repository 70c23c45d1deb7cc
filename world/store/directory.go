package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"slices"
	"unicode/utf8"

	"grokbox/world"
)

// People implements [world.Directory]. Its time goes with the words asked for, and hardly with the population.
func (v *View) People(ctx context.Context, q world.PeopleQuery) (world.Found, error) {
	if q.Limit < 1 || q.Limit > world.MaxPeopleQuery || q.Skip < 0 || utf8.RuneCountInString(q.Words) > world.MaxSearch {
		return world.Found{}, fmt.Errorf("a search has up to %d characters, and lists 1 to %d people", world.MaxSearch, world.MaxPeopleQuery)
	}
	if err := v.logTurns.Acquire(ctx, 1); err != nil {
		return world.Found{}, err
	}
	defer v.logTurns.Release(1)
	numbers, total, err := v.search(ctx, q)
	if err != nil {
		return world.Found{}, explain(v.path, err)
	}
	strikes, err := v.phrases(ctx)
	if err != nil {
		return world.Found{}, explain(v.path, err)
	}
	found := world.Found{Total: total}
	list, _ := json.Marshal(numbers) // they are numbers
	err = v.each(ctx, func(rows *sql.Rows) (bool, error) {
		var text sql.RawBytes
		if err := rows.Scan(&text); err != nil {
			return false, err
		}
		r, err := decodeResident(text)
		found.People = append(found.People, strikes.Hide().Profile(r.Profile))
		return true, err
	}, `SELECT resident FROM json_each(?) listed CROSS JOIN people ON number = listed.value ORDER BY listed.key`, string(list))
	return found, explain(v.path, err)
}

// search returns the numbers of a query's page, and how many there are on all pages.
func (v *View) search(ctx context.Context, q world.PeopleQuery) (page []int, total int, err error) {
	c, err := v.census(ctx)
	terms := slices.Compact(slices.Sorted(slices.Values(world.Terms(q.Words))))
	if err != nil || len(terms) == 0 {
		for n := q.Skip; n < c.total() && len(page) < q.Limit; n++ {
			page = append(page, c.number(n))
		}
		return page, c.total(), err
	}
	others, err := v.having(ctx, c, "", terms)
	if err != nil || len(others) == 0 {
		return nil, 0, err
	}
	named, err := v.having(ctx, c, nameMark, terms)
	if err != nil {
		return nil, 0, err
	}
	others.keep(named, false)
	take := func(number int) {
		if total++; total > q.Skip && len(page) < q.Limit {
			page = append(page, number)
		}
	}
	first := 0
	if r, err := v.resident(ctx, `key = ? ORDER BY number`, world.KeyOf(q.Words)); err != nil {
		return nil, 0, err
	} else if r != nil {
		first = r.Number
		take(first)
	}
	for _, set := range []numberSet{named, others} {
		for number := range set.all() {
			if number != first {
				take(number)
			}
		}
	}
	return page, total, nil
}

// Dossier implements [world.Directory].
func (v *View) Dossier(ctx context.Context, who world.Key) (*world.Dossier, error) {
	d, err := v.Unstruck(ctx, who)
	if d == nil || err != nil {
		return nil, err
	}
	strikes, err := v.phrases(ctx)
	return new(strikes.Hide().Dossier(*d)), explain(v.path, err)
}

// Unstruck is [View.Dossier] with nothing struck, for giving a mind what it knows.
func (v *View) Unstruck(ctx context.Context, who world.Key) (*world.Dossier, error) {
	r, err := v.Resident(ctx, who)
	if err != nil {
		return nil, err
	}
	d, err := v.Dormant(ctx, who)
	switch {
	case err != nil || d == nil && r == nil:
		return nil, err
	case d == nil:
		d = &world.Dossier{Person: r.Person()}
	case r != nil: // the pack may have been edited since they left
		d.Profile = r.Profile
	}
	return d, v.addTogether(ctx, d)
}
