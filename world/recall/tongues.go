package recall

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/arabic"
	"github.com/blevesearch/snowballstem/danish"
	"github.com/blevesearch/snowballstem/dutch"
	"github.com/blevesearch/snowballstem/english"
	"github.com/blevesearch/snowballstem/finnish"
	"github.com/blevesearch/snowballstem/french"
	"github.com/blevesearch/snowballstem/german"
	"github.com/blevesearch/snowballstem/hungarian"
	"github.com/blevesearch/snowballstem/irish"
	"github.com/blevesearch/snowballstem/italian"
	"github.com/blevesearch/snowballstem/norwegian"
	"github.com/blevesearch/snowballstem/portuguese"
	"github.com/blevesearch/snowballstem/romanian"
	"github.com/blevesearch/snowballstem/russian"
	"github.com/blevesearch/snowballstem/spanish"
	"github.com/blevesearch/snowballstem/swedish"
	"github.com/blevesearch/snowballstem/tamil"
	"github.com/blevesearch/snowballstem/turkish"

	"grokbox/world"
)

// tongue is what is known of one language.
type tongue struct {
	names string // by which a pack may call it
	stem  func(*snowballstem.Env) bool
}

var tongues = []tongue{
	{"english en", english.Stem},
	{"arabic ar العربية", arabic.Stem},
	{"danish da dansk", danish.Stem},
	{"dutch nl nederlands", dutch.Stem},
	{"finnish fi suomi", finnish.Stem},
	{"french fr français", french.Stem},
	{"german de deutsch", german.Stem},
	{"hungarian hu magyar", hungarian.Stem},
	{"irish ga gaeilge", irish.Stem},
	{"italian it italiano", italian.Stem},
	{"norwegian no nb norsk", norwegian.Stem},
	{"portuguese pt português", portuguese.Stem},
	{"romanian ro română", romanian.Stem},
	{"russian ru русский", russian.Stem},
	{"spanish es español castellano", spanish.Stem},
	{"swedish sv svenska", swedish.Stem},
	{"tamil ta", tamil.Stem},
	{"turkish tr türkçe", turkish.Stem},
}

func tongueOf(language string) *tongue {
	for _, word := range world.Terms(cmp.Or(language, "English")) {
		if i := slices.IndexFunc(tongues, func(t tongue) bool { return slices.Contains(world.Terms(t.names), word) }); i >= 0 {
			return &tongues[i]
		}
	}
	return &tongue{stem: func(*snowballstem.Env) bool { return false }}
}

// bare returns a word as the stemmer should get it, or "" if it says nothing of what a text is about.
// Outside English that is left to how common the word proves to be.
func (t *tongue) bare(word string) string {
	if t == &tongues[0] {
		if bare, odd := oddEnglish()[word]; odd {
			return bare
		}
	}
	return word
}

var oddEnglish = sync.OnceValue(func() map[string]string {
	odd := map[string]string{}
	for word := range strings.FieldsSeq(idleEnglish) {
		odd[word] = ""
	}
	for forms := range strings.FieldsSeq(irregularEnglish) {
		bare, others, _ := strings.Cut(forms, ":")
		for form := range strings.SplitSeq(others, ",") {
			odd[form] = bare
		}
	}
	return odd
})

const idleEnglish = `a about after again all also am an and any anything are aren as at be because been before being both but by
	can could couldn d did didn do does doesn doing don done down each ever for from had hadn has hasn have haven having he her
	here hers herself him himself his how i if in into is isn it its itself just ll m many me more most much my myself no nor not now
	of off on once only or other our ours out over re really s same she should so some something such t than that the their theirs
	them themselves then there these they this those through to too until up us ve very was wasn we were weren what when where
	whether which while who whom whose why will with would wouldn you your yours yourself`

// A stemmer knows only endings.
const irregularEnglish = `become:became begin:began,begun break:broke,broken bring:brought build:built buy:bought catch:caught
	child:children choose:chose,chosen come:came dig:dug draw:drew,drawn drink:drank drive:drove,driven eat:ate,eaten fall:fell,fallen
	feed:fed feel:felt fight:fought find:found fly:flew,flown foot:feet forget:forgot,forgotten get:got,gotten give:gave,given
	go:went,gone,goes grow:grew,grown hear:heard hide:hid,hidden hold:held keep:kept knife:knives know:knew,known lend:lent lose:lost
	make:made man:men meet:met mouse:mice pay:paid ride:rode,ridden run:ran say:said see:saw,seen sell:sold send:sent sing:sang,sung
	sit:sat sleep:slept speak:spoke,spoken spend:spent stand:stood steal:stole,stolen swim:swam take:took,taken teach:taught tell:told
	think:thought throw:threw,thrown tooth:teeth wake:woke wear:wore,worn wife:wives win:won woman:women write:wrote,written`
