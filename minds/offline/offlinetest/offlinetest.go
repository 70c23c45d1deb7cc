// Package offlinetest gives tests the original town's offline mind, with its script read once.
package offlinetest

import (
	"sync"

	"grokbox/minds/offline"
	"grokbox/world"
	"grokbox/world/towns"
)

var mind = sync.OnceValue(func() *offline.Mind {
	m, err := offline.New(towns.Grokbox())
	if err != nil {
		panic(err)
	}
	return m
})

// Think answers a cue of the original town.
func Think(cue world.Cue) world.Turn { return mind().Think(cue) }
