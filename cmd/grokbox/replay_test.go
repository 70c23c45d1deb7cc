package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"grokbox/sshd/sshdtest"
	"grokbox/world"
	"grokbox/world/feed/feedtest"
)

func TestASpectatorLooksBackAndAFriendOnARelayFollows(t *testing.T) {
	h, nats := newHost(t), feedtest.Start(t, nil).URL()
	h.run("simulate", "--days", "4", "--seed", "1", "--quiet", "--data", "town")
	h.run("prune", "--keep", "3")
	h.must(os.WriteFile(filepath.Join(h.home, "roomy.toml"), []byte("[limits]\nwork_percent = 100\n"), 0o600)) // everyone here has one address
	origin, relay := h.station("serve", "town", nats), h.station("relay", "relay", nats, "--config", "roomy.toml")
	defer h.stop(origin)
	defer h.stop(relay)
	h.await(relay.viewer.Screen, "LIVE")
	press := func(viewer *sshdtest.Terminal, keys, want string) {
		t.Helper()
		h.must(viewer.Press(keys))
		h.await(viewer.Screen, want)
	}
	follow := func(s station, command string) *sshdtest.Terminal {
		viewer, err := sshdtest.Guest{Command: command}.Terminal(s.client)
		h.must(err)
		return viewer
	}

	var told []world.Entry
	h.must(json.Unmarshal([]byte(h.ask(relay, "digest --since all --json").Output), &told))
	if got := h.ask(origin, "digest").Output; len(told) < 3 || !strings.Contains(got, told[0].Text) || !strings.Contains(got, " minutes ago ") {
		t.Errorf("the relay tells %+v, and the origin:\n%s", told, got)
	}

	press(origin.viewer, "h1\r", "day 1 of 5")
	press(origin.viewer, "\r", "it was pruned")
	press(origin.viewer, "\x1b[F", "of 5")
	press(origin.viewer, "\r", "share: ssh -t town.example replay")
	command := regexp.MustCompile(`replay \d \d\d:\d\d`).FindString(origin.viewer.Text())
	friend := follow(relay, command)
	h.await(friend.Screen, "REPLAY")
	h.await(friend.Screen, command)
	press(origin.viewer, "l", "LIVE")
	press(friend, "l", "LIVE")
	if h.must(friend.Press("q")); friend.Wait() != 0 || len(friend.Unrestored()) > 0 {
		t.Errorf("the friend was left with:\n%s", friend.Text())
	}

	var line world.Entry
	for text := range strings.Lines(h.ask(relay, "log --day 3 --json").Output) {
		if json.Unmarshal([]byte(text), &line) == nil && line.Kind == world.KindSay && line.Time > "12:00" {
			break
		}
	}
	friend = follow(relay, "replay 3 "+(line.Tick+40).Clock())
	press(friend, "", "REPLAY")
	h.run("strike", fmt.Sprint(line.ID))
	_, err := friend.Await(func(screen string) bool {
		return strings.Contains(screen, "REPLAY") && strings.Contains(screen, world.Struck)
	})
	h.must(err)

	for command, want := range map[string]string{
		"replay 1 12:00": "it was pruned", "replay 5 23:00": "has not come yet", "replay 99999999999999999": "has not come yet",
		"replay 3 25:00": "not a time of day", "replay -- -1": "not a day", "replay": "name a day",
	} {
		if viewer := follow(relay, command); viewer.Wait() < 1 || !strings.Contains(viewer.Text(), want) {
			t.Errorf("%s shows:\n%s", command, viewer.Text())
		}
	}
	for command, want := range map[string]string{"replay 3": "ssh -t", "digest --since soon": "such as 90m"} {
		if got := h.ask(relay, command); got.Code != 2 || !strings.Contains(got.Errors, want) {
			t.Errorf("%s gives %+v", command, got)
		}
	}
}
