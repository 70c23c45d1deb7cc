package pack

import (
	"fmt"
	"io/fs"

	"grokbox/world"
	"grokbox/world/tomlfile"
)

// Identity is what tells one town from another, whatever has been edited.
type Identity struct {
	Builtin string
	Dir     string // the absolute path of the pack's folder
	Name    string
	Open    bool
}

// Identity returns which town the pack is.
func (p *Pack) Identity() Identity { return Identity{p.Builtin, p.Dir, p.Name, p.Open} }

// NameIn returns the name of the town in a folder, or "" if it cannot be read.
func NameIn(folder fs.FS) string {
	var named struct{ Name string }
	file, _ := readFile(folder, MainFile, maxTOML)
	_, _ = tomlfile.Decode(MainFile, file.Text, &named) // the other keys are unknown to it
	return world.Clean(named.Name)
}

// Namesake reports whether two towns are called alike.
func (i Identity) Namesake(other Identity) bool {
	return world.KeyOf(i.Name) == world.KeyOf(other.Name) && (world.KeyOf(i.Name) != world.Nobody || i.Name == other.Name)
}

// Admit refuses a pack that is not an edit of the town kept in a place. An edit keeps its folder or its
// name. Anyone can copy a name, so only the pack in the town's own folder may unseal it.
func (i Identity) Admit(next Identity, place string) error {
	advice := "choose another folder with --data, or leave that out and each town has its own"
	switch {
	case i.Builtin == next.Builtin && (i.Builtin != "" || i.Dir == next.Dir):
		return nil
	case i.Builtin != next.Builtin || !i.Namesake(next):
	case next.Open && !i.Open:
		advice = "only its own pack can open a sealed town, so if that has moved, run it once from there without open = true"
	default:
		return nil
	}
	return tomlfile.Problem{Where: "--town", Advice: fmt.Sprintf("%s holds %s, and %s is a different town: %s", place, i, next, advice)}
}

func (i Identity) String() string {
	switch {
	case i.Builtin != "":
		return "the built-in " + i.Builtin
	case i.Dir == "":
		return i.Name
	}
	return fmt.Sprintf("%s (%s)", i.Name, i.Dir)
}
