package world

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Directory is everyone in a town, on stage or not, as the public may see them.
type Directory interface {
	People(context.Context, PeopleQuery) (Found, error)
	// Dossier returns nil for a key that is nobody's. Of one who is on stage, the state has the newer mind.
	Dossier(context.Context, Key) (*Dossier, error)
	Filed(context.Context, FileQuery) (Filed, error)
}

// The most people that one query returns, and the most characters that it searches for.
const (
	MaxPeopleQuery = 200
	MaxSearch      = 80
)

// PeopleQuery asks for those who have all of some words in their name, trade, bio, interests, roles
// or circles. Those who have them in their name come first. With no words it asks for everyone.
type PeopleQuery struct {
	Words string `json:"words,omitempty"`
	Skip  int    `json:"skip,omitempty"`
	Limit int    `json:"limit"` // 1 to MaxPeopleQuery
}

// Found is one page of the answer to a [PeopleQuery].
type Found struct {
	People []*Profile `json:"people"`
	Total  int        `json:"total"` // on all pages
}

// Dossier is all that is on file about one person.
type Dossier struct {
	*Person
	Left      Tick       `json:"left,omitempty"`      // when they last went off stage; 0 if they never have
	Nights    int        `json:"nights,omitempty"`    // how many the town had lived by then
	Landmarks []Landmark `json:"landmarks,omitempty"` // the newest few, oldest first
	Shared    []Memory   `json:"shared,omitempty"`    // the newest few of each of their circles
}

// Terms returns the words of a text as a search compares them: with no case or accents.
func Terms(text string) []string {
	if strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		text = strings.Map(func(r rune) rune {
			if unicode.Is(unicode.Mn, r) {
				return -1
			}
			return r
		}, norm.NFKD.String(text))
	}
	return Words(text)
}

// Begins reports whether a term also finds the words that begin with it. A short one would find most.
func Begins(term string) bool { return len(term) >= 3 }

// Searched returns the text of a profile that a search looks through.
func (p *Profile) Searched() string {
	return strings.Join(slices.Concat([]string{p.Name, p.Badge, p.Trade, p.Bio}, p.Interests, p.Roles, p.Circles), " ")
}

func hasTerms(text string, terms []string) bool { return among(Terms(text), terms) }

func among(words, terms []string) bool {
	return !slices.ContainsFunc(terms, func(term string) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return word == term || Begins(term) && strings.HasPrefix(word, term) })
	})
}

// Search answers a query from the stage, if that is everyone, and else from a directory, which may be nil.
func (s *State) Search(ctx context.Context, d Directory, q PeopleQuery) (Found, error) {
	if s.Population > 0 && d != nil {
		return d.People(ctx, q)
	}
	var named, others []*Profile
	terms := Terms(q.Words)
	for _, p := range s.Stage {
		if hasTerms(p.Name, terms) {
			named = append(named, p.Profile)
		} else if hasTerms(p.Searched(), terms) {
			others = append(others, p.Profile)
		}
	}
	all := slices.Concat(named, others)
	return Found{all[min(q.Skip, len(all)):min(q.Skip+q.Limit, len(all))], len(all)}, nil
}

// UnknownName is the error of a name that means nobody, or more than one person.
type UnknownName struct{ error }

// Identify returns whom a typed key, name or badge means, on stage or not. A part of a name will do
// if only one person on stage, or else only one person at all, has it. The directory may be nil.
func (s *State) Identify(ctx context.Context, d Directory, name string) (*Dossier, error) {
	if key := KeyOf(name); utf8.RuneCountInString(string(key)) <= MaxSearch {
		if found, err := s.Dossier(ctx, d, key); found != nil || err != nil {
			return found, err
		}
	}
	p, notHere := s.Called(name)
	switch {
	case notHere == nil:
		return s.Dossier(ctx, d, p.Key)
	case s.Population == 0 || d == nil:
		return nil, UnknownName{notHere}
	}
	const offered = 8
	terms := Terms(name)
	found, err := d.People(ctx, PeopleQuery{Words: Clip(name, MaxSearch), Limit: offered})
	named := Only(found.People, func(p *Profile) bool { return len(terms) > 0 && hasTerms(p.Name+" "+p.Badge, terms) })
	if whole, ok := Find(named, func(p *Profile) bool { return slices.Equal(Terms(p.Name), terms) }); ok {
		named = []*Profile{whole}
	}
	switch {
	case err != nil:
		return nil, err
	case len(named) == 0:
		return nil, UnknownName{fmt.Errorf("nobody is called %q: `people WORDS` searches everyone", name)}
	case len(named) > 1:
		keys := strings.Join(Mapped(named, func(p *Profile) string { return string(p.Key) }), ", ")
		return nil, UnknownName{fmt.Errorf("%q could be %s, or others that `people` lists: give the key", name, keys)}
	}
	if only, err := s.Dossier(ctx, d, named[0].Key); only != nil || err != nil {
		return only, err
	}
	return nil, UnknownName{notHere}
}

// Dossier returns all that the state and a directory, which may be nil, hold on somebody, or nil.
func (s *State) Dossier(ctx context.Context, d Directory, who Key) (filed *Dossier, err error) {
	p := s.Person(who)
	if d != nil && (p == nil || s.Population > 0 || len(p.Circles) > 0) {
		if filed, err = d.Dossier(ctx, who); err != nil {
			return nil, err
		}
	}
	if p == nil {
		return filed, nil
	}
	return s.DossierOf(p).With(filed), nil
}

// With returns the dossier of one who is on stage, filled out from an older one, which may be nil.
func (d Dossier) With(filed *Dossier) *Dossier {
	if filed != nil {
		older := Only(filed.Landmarks, func(l Landmark) bool { return !slices.ContainsFunc(d.Landmarks, l.Same) })
		d.Landmarks, d.Shared = append(older, d.Landmarks...), filed.Shared
	}
	return &d
}

// DossierOf returns what the state alone holds on somebody.
func (s *State) DossierOf(p *Person) *Dossier {
	return &Dossier{Person: p, Landmarks: Only(s.Landmarks, func(l Landmark) bool { return l.Pair.Has(p.Key) })}
}
