package command_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"grokbox/sshd/command"
	"grokbox/tui"
	"grokbox/world"
	"grokbox/world/pack"
	"grokbox/world/rules"
	"grokbox/world/store"
	"grokbox/world/worldtest"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// remembering returns a pack in which Ada starts with some memories.
func remembering(tb testing.TB, language string, memories ...string) *pack.Pack {
	return worldtest.Pack(tb, fmt.Sprintf("language = %q\n%smemories = %s\n[[people]]\nname = 'Ben'\nbio = 'Fishes.'", language, worldtest.TOML(1), must(json.Marshal(append([]string{}, memories...)))))
}

// filedTown is a stored town whose people keep their thoughts to themselves.
type filedTown struct {
	*store.Store
	tb    testing.TB
	rules *rules.Town
}

func newFiledTown(tb testing.TB, p *pack.Pack) *filedTown {
	town := &filedTown{must(store.Open(tb.Context(), tb.TempDir(), 1)), tb, rules.New(p, 1, rules.Settings{})}
	tb.Cleanup(func() { _ = town.Close() })
	return town.record(town.rules.Step())
}

func (t *filedTown) record(events []world.Event, _ []world.Cue) *filedTown {
	if err := t.Commit(store.Commit{Events: events, Tick: t.rules.Now(), Checkpoint: t.rules.Checkpoint()}); err != nil {
		t.tb.Fatal(err)
	}
	return t
}

// pile gives Ada fresher and weightier memories, a day's worth at a time, of which she keeps few in mind.
func (t *filedTown) pile(count int, text func(int) string) *filedTown {
	state, _, _ := t.End(t.tb.Context())
	var events []world.Event
	for i := range count {
		id, now := state.Last+world.ID(1+3*i), world.DayStart(500+i/100)
		m := &world.Memory{ID: id, Kind: world.Observed, Tag: world.TagNote, Tick: now, Importance: 9, Circle: world.Group{"ada"}, Text: text(i)}
		if events = append(events, world.Event{ID: id, Tick: now, Kind: world.KindRemember, Who: "ada", Memory: m, Drop: id - 3*world.DefaultStreamCap}); i%100 == 99 || i == count-1 {
			if err := t.Commit(store.Commit{Events: events, Tick: now}); err != nil {
				t.tb.Fatal(err)
			}
			events = nil
		}
	}
	return t
}

func (t *filedTown) spectator() command.Caller {
	studio := tui.NewStudio(tui.Options{History: t.Store, Directory: t.Store})
	studio.Show(must(t.Latest(t.tb.Context())))
	return command.Caller{Town: studio, LogLines: 1000}
}

func recalled(tb testing.TB, caller command.Caller, text string) []string {
	code, out, errs := run(caller, "recall ada -n 6 --json -- "+text)
	var memories []world.Memory
	if err := json.Unmarshal([]byte(out), &memories); err != nil || code != command.ExitOK {
		tb.Fatalf("%q: exit %d, %s", text, code, errs)
	}
	return world.Mapped(memories, func(m world.Memory) string { return m.Text })
}

func TestRecallMatchesWordsInAnyFormAndScript(t *testing.T) {
	for language, asked := range map[string]map[string]string{
		"English":  {"corn": "The corn is ripe.", "sky": "Two skies at once.", "Who bought it?": "Tom will buy a boat.", "cafe": "The Café shut.", "morning": "A grey morning."},
		"French":   {"le cheval": "Les chevaux sont partis.", "chanter": "Elle chantait hier.", "ecole": "L'école est fermée."},
		"Русский":  {"собака": "Я гулял с собакой.", "лодки": "Лодка утонула."},
		"Japanese": {"犬はどこ？": "トムの犬を見つけた。", "ﾗｰﾒﾝ": "昨日ラーメンを食べた。", "灯台": "灯台の火が消えた。"},
		"Thai":     {"สุนัข": "ฉันพบสุนัขของทอม", "เรือ": "เรือจมเมื่อวาน"},
	} {
		var memories []string
		for _, memory := range asked {
			memories = append(memories, memory)
		}
		caller := newFiledTown(t, remembering(t, language, memories...)).pile(70, func(i int) string { return fmt.Sprint("Net ", i) }).spectator()
		for text, want := range asked {
			if got := recalled(t, caller, text); got[0] != want {
				t.Errorf("%s: %q brings %q", language, text, got)
			}
		}
	}
}

func TestAClearMatchWinsHoweverOldAndHoweverCommonItsWords(t *testing.T) {
	const old = "The boat hit the pier."
	town := newFiledTown(t, remembering(t, "English", old, "Lost a thimble.")).pile(4000, func(i int) string {
		return fmt.Sprintf("Painted the %s, coat %d.", []string{"boat", "pier"}[i%2], i)
	})
	caller := town.spectator()
	for text, want := range map[string]string{"boat pier": old, "Where did you lose that thimble?": "Lost a thimble.", "pier": "Painted the pier, coat 3999."} {
		if got := recalled(t, caller, text); got[0] != want || len(got) != 6 {
			t.Errorf("%q brings %q", text, got)
		}
	}
	if _, mind, _ := run(caller, "mind ada"); !strings.Contains(mind, "4002 in all") || strings.Count(mind, "\n") > 200 {
		t.Errorf("a long file reads as:\n%s", mind)
	}
	if err := town.Check(t.Context()); err != nil {
		t.Error(err)
	}
	for query, want := range map[*world.FileQuery]int{
		{Text: "thimble"}: 1, {Text: "thimble", Readers: world.Group{"ada", "ben"}}: 0, {Text: "painted", UpTo: 5}: 0, {Text: "thimble", Who: "ben"}: 0,
	} {
		query.Who, query.Limit = world.Group{}.With(query.Who, "ada").First(), 6
		if got := must(town.Recollect(t.Context(), *query)).Matches; len(got) != want {
			t.Errorf("%+v brings %v", query, got)
		}
	}
}

func TestRecallSparesWhatIsStruck(t *testing.T) {
	town := newFiledTown(t, remembering(t, "English", "I shouted gadzooks at the sea.")).pile(70, func(i int) string { return fmt.Sprint("Net ", i) })
	id := must(town.Recollect(t.Context(), world.FileQuery{Who: "ada", Text: "gadzooks", Limit: 1})).Matches[0].ID
	if err := town.Strike(t.Context(), id); err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{"recall ada the sea", "mind ada --json"} {
		if code, out, _ := run(town.spectator(), line); code != command.ExitOK || strings.Contains(out, "gadzooks") {
			t.Errorf("%s: exit %d, %s", line, code, out)
		}
	}
}

func TestTheFileFollowsAChangeOfLanguage(t *testing.T) {
	const horses = "Les chevaux sont partis."
	town := newFiledTown(t, remembering(t, "English", horses))
	state, checkpoint, _ := town.End(t.Context())
	town.rules = must(rules.Resume(remembering(t, "French"), state, checkpoint, nil, rules.Settings{}))
	town.record(town.rules.Step())
	if got := must(town.Recollect(t.Context(), world.FileQuery{Who: "ada", Text: "cheval", Limit: 6})).Matches; len(got) != 1 || town.Check(t.Context()) != nil {
		t.Errorf("found %v", got)
	}
}

var locomo = flag.String("locomo", "", "the `path` of LoCoMo's conversations, as JSON")

// BenchmarkLoCoMo gives the share of each question's evidence that is among the first six recalled,
// with each turn of a conversation as one starting memory. Category 5 has no answers, and is left out.
func BenchmarkLoCoMo(b *testing.B) {
	if *locomo == "" {
		b.Skip("name the data with -locomo")
	}
	var samples []struct {
		Conversation map[string]json.RawMessage
		QA           []struct {
			Question string
			Evidence []string
			Category int
		}
	}
	if err := json.Unmarshal(must(os.ReadFile(*locomo)), &samples); err != nil {
		b.Fatal(err)
	}
	var found, questions float64
	for _, sample := range samples {
		var memories []string
		turns := map[string]string{}
		for session := 1; sample.Conversation[fmt.Sprint("session_", session)] != nil; session++ {
			var said []struct {
				Speaker, Text string
				ID            string `json:"dia_id"`
			}
			_ = json.Unmarshal(sample.Conversation[fmt.Sprint("session_", session)], &said) // then nothing is found
			for _, turn := range said {
				turns[turn.ID] = world.Clean(turn.Speaker + ": " + turn.Text)
				memories = append(memories, turns[turn.ID])
			}
		}
		caller := newFiledTown(b, remembering(b, "English", memories...)).spectator()
		for _, qa := range sample.QA {
			evidence := regexp.MustCompile(`D\d+:\d+`).FindAllString(strings.Join(qa.Evidence, " "), -1)
			if qa.Category == 5 || len(evidence) == 0 {
				continue
			}
			got := recalled(b, caller, qa.Question)
			questions++
			found += float64(len(world.Only(evidence, func(id string) bool { return slices.Contains(got, turns[id]) }))) / float64(len(evidence))
		}
	}
	b.ReportMetric(found/questions, "recall@6")
	b.ReportMetric(questions, "questions")
}

// BenchmarkRecall asks eight words of one person who has 100,000 memories of twelve. The words come
// as often as those of a language do, so most questions have some that thousands of memories share.
func BenchmarkRecall(b *testing.B) {
	zipf := rand.NewZipf(rand.New(rand.NewPCG(1, 1)), 1.1, 3, 20_000)
	words := func(n int) (text string) {
		for range n {
			text += fmt.Sprintf("w%dx ", zipf.Uint64())
		}
		return text
	}
	caller := newFiledTown(b, remembering(b, "English")).pile(100_000, func(int) string { return words(12) }).spectator()
	for b.Loop() {
		recalled(b, caller, words(8))
	}
}
