package pack_test

import (
	"fmt"
	"testing"

	"grokbox/world/worldtest"
)

func TestPeopleBeginByKnowingThoseWhomTheyName(t *testing.T) {
	toml := "name = 'Harbor'\npremise = 'A village.'\nacquainted = true\n"
	for _, p := range [][3]string{
		{"Ada Lin", "Ada is Rose's sister.", "Old Tom keeps the light."},
		{"Rose Lin", "Drinks at the Rose Crown.", "I met Ada Smith, and Sam, by a rose."},
		{"Old Tom", "Old, and fond of Sam Moore.", "花子さんは友達です。"},
		{"Sam Moore", "Old enough.", "Adam is a stranger."},
		{"Sam Park", "New here.", "Ada, Rose Lin and I."},
		{"花子", "New here.", "Nothing."},
	} {
		toml += fmt.Sprintf("[[people]]\nname = %q\nbio = %q\nmemories = [%q]\n", p[0], p[1], p[2])
	}
	var got string
	for _, c := range worldtest.Pack(t, toml).People {
		got += fmt.Sprint(c.Knows)
	}
	if want := "[rose-lin old-tom][][sam-moore 花子][][ada-lin rose-lin][]"; got != want {
		t.Errorf("they know %s, want %s", got, want)
	}
}
