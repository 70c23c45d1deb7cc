package palettes

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// swatch is one colour as chosen for each depth.
type swatch [depths]Color

// scheme is a palette with every colour worked out.
type scheme struct {
	name   string
	blends bool
	roles  [roles]swatch
	inks   [depths][lights]Colors
}

type schemeFile struct {
	Name, Base, Haze         string
	Names, Roles, Inks, Dyes map[string]string
}

func loadSchemes(fsys fs.FS) ([]*scheme, error) {
	paths, err := fs.Glob(fsys, "colors/*.toml")
	if err != nil {
		return nil, err
	}
	var all []*scheme
	earlier := map[string]schemeFile{"": {}}
	for _, path := range paths {
		file, err := readTOML[schemeFile](fsys, path)
		if err != nil {
			return nil, err
		}
		base, ok := earlier[file.Base]
		if !ok {
			return nil, fmt.Errorf("%s: base %q must be the name of a palette in an earlier file", path, file.Base)
		}
		file = file.over(base)
		s, err := file.resolve()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		earlier[file.Name] = file
		all = append(all, s)
	}
	return all, nil
}

// over fills in from base whatever f leaves out.
func (f schemeFile) over(base schemeFile) schemeFile {
	merge := func(under, over map[string]string) map[string]string {
		both := map[string]string{}
		maps.Copy(both, under)
		maps.Copy(both, over)
		return both
	}
	f.Haze = cmp.Or(f.Haze, base.Haze)
	f.Names, f.Roles, f.Inks = merge(base.Names, f.Names), merge(base.Roles, f.Roles), merge(base.Inks, f.Inks)
	f.Dyes = merge(base.Dyes, f.Dyes)
	return f
}

func (f schemeFile) resolve() (s *scheme, err error) {
	s = &scheme{name: f.Name, blends: f.Haze != ""}
	for r, name := range roleNames {
		if s.roles[r], err = f.swatch(f.Roles[name]); err != nil {
			return nil, fmt.Errorf("role %s: %w", name, err)
		}
	}
	var haze swatch
	if f.Haze != "" {
		if haze, err = f.swatch(f.Haze); err != nil {
			return nil, fmt.Errorf("haze: %w", err)
		}
	}
	unused := maps.Clone(f.Inks)
	for letter, ink := range inks[:letters] {
		if ink.name == "" || Ink(letter).blank() {
			continue
		}
		hours, err := f.hours(f.Inks[ink.name])
		if err != nil {
			return nil, fmt.Errorf("ink %s: %w", ink.name, err)
		}
		s.setInk(Ink(letter), hours, haze[TrueColor])
		delete(unused, ink.name)
	}
	if len(unused) > 0 {
		return nil, fmt.Errorf("inks.toml has no ink named %s", strings.Join(slices.Sorted(maps.Keys(unused)), " or "))
	}
	return s, f.dye(s)
}

// dye colours the dyes, which are the same at all hours.
func (f schemeFile) dye(s *scheme) error {
	for n, name := range dyeNames {
		light, shade, _ := strings.Cut(f.Dyes[name], " ")
		for i, text := range [...]string{light, shade} {
			color, err := f.swatch(strings.TrimSpace(text))
			if err != nil {
				return fmt.Errorf("dye %s takes a colour and its shade: %w", name, err)
			}
			s.setInk(nthDye(n)[i], [3]swatch{color, color, color}, Default)
		}
	}
	return nil
}

// setInk spreads an ink's day, dusk and night over all the lights. Only truecolor
// gets blends between them: at other depths every colour is a chosen one.
func (s *scheme) setInk(ink Ink, hours [3]swatch, haze Color) {
	for depth := range Depth(depths) {
		day, dusk, night := hours[0][depth], hours[1][depth], hours[2][depth]
		byLight := [lights]Color{Dawn: dusk, Day: day, Golden: day, Dusk: dusk, Twilight: night, Night: night}
		if depth == TrueColor && haze != Default && day != night {
			byLight[Dawn] = day.Mix(night, 0.4).Mix(haze, 0.14)
			byLight[Golden] = day.Mix(dusk, 0.5)
			byLight[Twilight] = dusk.Mix(night, 0.6)
		}
		for light, color := range byLight {
			s.inks[depth][light][ink] = color
		}
	}
}

func (f schemeFile) hours(text string) (hours [3]swatch, err error) {
	fields := strings.Fields(text)
	if len(fields) != 1 && len(fields) != len(hours) {
		return hours, fmt.Errorf("give one colour, or three for day, dusk and night, not %d", len(fields))
	}
	for i := range hours {
		if hours[i], err = f.swatch(fields[i%len(fields)]); err != nil {
			return hours, err
		}
	}
	return hours, nil
}

// swatch runs a thousand times at every start, so it does without fmt.Sscanf.
func (f schemeFile) swatch(text string) (swatch, error) {
	hex, numbers, _ := strings.Cut(cmp.Or(f.Names[text], text), "/")
	many, few, _ := strings.Cut(numbers, "/")
	rgb, badHex := strconv.ParseUint(hex, 16, 24)
	of256, badMany := strconv.ParseUint(many, 10, 8)
	of16, badFew := strconv.ParseUint(few, 10, 4)
	if len(hex) != len("rrggbb") || cmp.Or(badHex, badMany, badFew) != nil {
		return swatch{}, fmt.Errorf("%q is neither in [names] nor a colour like ffd64a/220/11", text)
	}
	return swatch{Default, Basic(uint8(of16)), Indexed(uint8(of256)), RGB(0, 0, 0) | Color(rgb)}, nil
}
