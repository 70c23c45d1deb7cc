package pack

import (
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"grokbox/world"
	"grokbox/world/tomlfile"
)

// Column is one that a CSV of people may have.
type Column int

// The columns.
const (
	Name Column = iota
	Bio
	Key
	Age
	Trade
	Voice
	Temper
	Roles
	Circles
	Interests
	Home
	Work
	Memories

	firstName
	lastName
	columnCount
	noColumn Column = -1
)

// headings gives each column's own heading, and then what other people's files call it.
var headings = [columnCount][]string{
	Name:      {"name", "names", "fullname", "displayname", "person", "character", "charactername", "nom", "nombre", "名前", "姓名"},
	Bio:       {"bio", "biography", "description", "about", "backstory", "background", "persona", "summary", "biographie", "biografía"},
	Key:       {"key"},
	Age:       {"age", "ageyears", "ageinyears", "yearsold", "âge", "alter", "edad", "idade", "età", "年齢", "年龄"},
	Trade:     {"trade", "job", "jobtitle", "occupation", "profession", "métier", "beruf"},
	Voice:     {"voice", "speakingstyle", "personality", "traits", "voix"},
	Temper:    {"temperament"},
	Roles:     {"roles", "role"},
	Circles:   {"circles", "circle", "groups", "group"},
	Interests: {"interests", "interest", "hobbies"},
	Home:      {"home"},
	Work:      {"work", "workplace"},
	Memories:  {"memories", "memory", "whisper"},
	firstName: {"firstname", "givenname", "forename", "prénom", "vorname"},
	lastName:  {"lastname", "surname", "familyname", "nachname"},
}

func (c Column) String() string { return headings[c][0] }

func columnOf(heading string) Column {
	word := strings.ReplaceAll(string(world.KeyOf(heading)), "-", "")
	return Column(slices.IndexFunc(headings[:], func(known []string) bool { return slices.Contains(known, word) }))
}

// blanks are what other programs write in an empty cell.
var blanks = []string{"-", "?", "n/a", "na", "#n/a", "nan", "null", "none", "unknown", `\n`}

func (c Column) tidy(cell string) string {
	if c >= Roles && c <= Interests || c == Memories {
		cell = strings.ReplaceAll(cell, "\n", "|")
	}
	cell = world.Clean(cell)
	if c > Key && c < firstName && slices.ContainsFunc(blanks, func(blank string) bool { return strings.EqualFold(cell, blank) }) {
		return ""
	}
	return cell
}

// Row is one person of a CSV.
type Row struct {
	At    tomlfile.Spot
	Cells [columnCount]string // clean text, by column
}

// years takes 34, 34.0, 17,5, 3.4E+01 and "34 years", but not 1,200 or "18 months".
var years = regexp.MustCompile(`(?i)^'?\+?(\d{1,5}(?:,\d\d?|\.\d+)?(?:e\+?0?[0-3])?) ?(y|yo|yrs?|years?( old)?)?$`)

// readAge leaves the age in whole years. A baby counts as 1, since 0 stands for an age that is not known.
func (r *Row) readAge() error {
	if r.Cells[Age] == "" {
		return nil
	}
	match := years.FindStringSubmatch(norm.NFKC.String(r.Cells[Age]))
	if match == nil {
		return r.At.Problem("the age %q is not a number of years: write it like 34, or leave it empty", r.Cells[Age])
	}
	age, _ := strconv.ParseFloat(strings.Replace(match[1], ",", ".", 1), 64) // the pattern has made sure
	r.Cells[Age] = strconv.Itoa(max(int(age), 1))
	return nil
}

// Items returns a cell as a list. Bars divide any list, and commas and semicolons all but memories.
func (r *Row) Items(c Column) []string {
	if r.Cells[c] == "" {
		return nil
	}
	return listed(strings.FieldsFunc(r.Cells[c], func(r rune) bool { return r == '|' || c != Memories && (r == ',' || r == ';') }), strings.TrimSpace)
}

func (r *Row) person() person {
	c := &r.Cells
	age, _ := strconv.Atoi(c[Age]) // readAge has left digits, or nothing
	return person{
		at: r.At, Name: c[Name], Bio: c[Bio], Key: world.Key(c[Key]), Age: age, Trade: c[Trade], Voice: c[Voice], Temperament: c[Temper],
		Roles: r.Items(Roles), Circles: r.Items(Circles), Interests: r.Items(Interests), Memories: r.Items(Memories),
		Home: world.Place(c[Home]), Work: world.Place(c[Work]),
	}
}

// readCSV hands each row of people.csv to take, for as long as that wants more.
func (l *loader) readCSV(text io.Reader, take func(person) bool) {
	if l.census.csv.Name == "" {
		return
	}
	file, err := OpenCSV(PeopleFile, text)
	if l.Add(err); err != nil {
		return
	}
	if !file.Has(Bio) {
		l.Addf(file.Header, "there is no column called bio, among %s: add one, with a sentence about each person", strings.Join(file.headings, ", "))
		return
	}
	for _, heading := range file.Unused {
		known := world.Mapped(headings[:firstName], func(names []string) string { return names[0] })
		l.doubt(file.Header, "the column %q is not used: %s", heading, tomlfile.Suggest(heading, known))
	}
	for row, err := range file.Rows() {
		if l.Add(err); l.Full() || err == nil && !take(row.person()) {
			return
		}
	}
}
