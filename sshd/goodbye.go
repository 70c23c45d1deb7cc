package sshd

import (
	"charm.land/ssh"
	"charm.land/wish/v2"

	"grokbox/sshd/command"
)

// goodbye is why a visit ended or never began, in a sentence meant for the visitor.
type goodbye string

func (g goodbye) Error() string { return string(g) }

const (
	errStopping       goodbye = "Grokbox is closing for now. Thanks for watching."
	errBusy           goodbye = "Grokbox has a long queue at the door. Please try again in a moment."
	errFull           goodbye = "Grokbox is full right now. Please try again in a few minutes."
	errCrowded        goodbye = "Too many viewers are watching from your address. Please close one and try again."
	errChannels       goodbye = "This connection has too many sessions open. Please close one and try again."
	errBanned         goodbye = "Your address has been banned from this town."
	errKicked         goodbye = "An operator has ended your visit."
	errUnlisted       goodbye = "Your key is no longer an operator's key."
	errFlooded        goodbye = "Your terminal sent more input than Grokbox accepts. You are welcome to connect again."
	errReplaysFull    goodbye = "Too many are watching replays right now. Please try again in a few minutes."
	errReplaysCrowded goodbye = "Too many replays are playing at your address. Please close one and try again."
	errNoReplays      goodbye = "This town plays no replays."
	errNoFiles        goodbye = "Grokbox is a town to watch: it has no files to transfer."
	errNoTunnels      goodbye = "Grokbox is a town to watch: it forwards nothing."
	errNoOperators    goodbye = "This server has no operators. Connect with any other user name to watch."
	errPanicked       goodbye = "Something went wrong with your visit. The town is fine: please connect again."
)

// exitInterrupted is how a shell reports Ctrl+C.
const exitInterrupted = 130

// refuse ends a session with a reason. Unlike a banner, standard error shows at every log level of the client.
func refuse(session ssh.Session, why error) { exit(session, command.ExitFailed, why) }

func exit(session ssh.Session, code int, why error) {
	if why != nil {
		wish.Errorln(session, why)
	}
	_ = session.Exit(code) // fails only if the visitor has gone
}
