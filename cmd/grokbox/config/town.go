package config

import (
	"os"
	"strings"

	"grokbox/world/files"
	"grokbox/world/tomlfile"
	"grokbox/world/towns"
)

// town reads a pack's folder, which like any path is beside the file, or else a town's name.
func (c *Config) town(v value) (string, error) {
	path, err := c.path(v)
	if _, absent := os.Stat(path); towns.IsBuiltin(v.text) || absent != nil && !strings.Contains(v.text, "/") {
		return v.text, err
	}
	return path, err
}

// TownIn returns the town that a file names, whatever else is wrong in it: no slip in a setting may
// keep `kill` or `budget` from finding their town.
func TownIn(file string) (town string) {
	text, _ := files.Read(file, maxFile) // a file that cannot be read names none
	for _, line := range files.Lines(text) {
		if strings.HasPrefix(strings.TrimSpace(line), "[") {
			break
		}
		if alone, err := tomlfile.Parse(file, line); err == nil && alone.Has("town") {
			town, _ = (&Config{File: file}).town(flatten(file, nil, alone.Top)[0].value)
		}
	}
	return town
}
