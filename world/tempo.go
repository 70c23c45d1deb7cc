package world

// Tempo is how quickly a mind answers. The zero Tempo is that of one that is never waited for.
type Tempo struct {
	Lag      Tick // from a cue to its turn, usually
	Patience Tick // how long a cue should stay open, if that is longer than usual
	// AtOnce, unless it is 0, is the most cues that are worth having open among all who think on Server.
	AtOnce int
	Server string
}
