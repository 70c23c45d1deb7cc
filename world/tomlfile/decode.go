package tomlfile

import (
	"cmp"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
)

// Decode parses a file and lays it over a struct, whose keys may be in any letter case. It refuses
// each unknown key, wrong type and key given twice, and fills in the rest all the same. The file is
// nil if the text is not TOML. Its error is one or more of [Problem].
//
// An entry that a map already has is changed by a [heading], and replaced by { braces }.
func Decode[T any](name, text string, into *T) (*File, error) {
	f, err := Parse(name, text)
	if err != nil {
		return nil, err
	}
	d := decoder{name: name, top: reflect.TypeFor[T](), fields: map[reflect.Type]map[string][]int{}}
	d.fill(reflect.ValueOf(into).Elem(), f.Top, nil)
	return f, d.Err()
}

type decoder struct {
	Problems
	name   string
	top    reflect.Type
	fields map[reflect.Type]map[string][]int
}

func (d *decoder) fill(to reflect.Value, v *Value, key []string) {
	whole, isWhole := v.data.(int64)
	number, _ := v.data.(float64)
	truth, isTruth := v.data.(bool)
	switch kind := to.Kind(); {
	case kind == reflect.Pointer:
		if to.IsNil() {
			to.Set(reflect.New(to.Type().Elem()))
		}
		d.fill(to.Elem(), v, key)
	case kind == reflect.String && v.Kind == Text:
		if strings.Contains(v.Text(), "\ufffd") {
			d.Addf(Line(d.name, v.Line), "some letters here are not UTF-8: save the file as UTF-8 text")
		}
		to.SetString(v.Text())
	case kind == reflect.Bool && isTruth:
		to.SetBool(truth)
	case to.CanInt() && isWhole && !to.OverflowInt(whole):
		to.SetInt(whole)
	case to.CanFloat() && v.Kind == Number && !math.IsNaN(number) && !math.IsInf(number, 0):
		to.SetFloat(number + float64(whole))
	case kind == reflect.Struct && v.Kind == Table:
		d.fillStruct(to, v, key)
	case kind == reflect.Map && v.Kind == Table:
		d.fillMap(to, v, key)
	case v.Kind == List && (kind == reflect.Slice || kind == reflect.Array && len(v.Items) == to.Len()):
		if kind == reflect.Slice {
			to.Set(reflect.MakeSlice(to.Type(), len(v.Items), len(v.Items)))
		}
		for i, item := range v.Items {
			d.fill(to.Index(i), item, key)
		}
	default:
		path := strings.Join(key, ".")
		d.Addf(Line(d.name, v.Line), "%s must be %s", path, describe(to.Type(), path))
	}
}

func (d *decoder) fillMap(to reflect.Value, table *Value, key []string) {
	if to.IsNil() {
		to.Set(reflect.MakeMap(to.Type()))
	}
	for _, v := range table.Items {
		name, entry := reflect.ValueOf(v.Key).Convert(to.Type().Key()), reflect.New(to.Type().Elem()).Elem()
		if old := to.MapIndex(name); old.IsValid() && v.Written == "" {
			entry.Set(old)
		}
		d.fill(entry, v, append(key, v.Key))
		to.SetMapIndex(name, entry)
	}
}

func (d *decoder) fillStruct(to reflect.Value, table *Value, key []string) {
	fields := d.fieldsOf(to.Type())
	for i, v := range table.Items {
		if d.Full() && i > len(fields) {
			return
		}
		name, at := Tidy(v.Key), Line(d.name, v.Line)
		switch first := slices.IndexFunc(table.Items[:i], func(u *Value) bool { return Tidy(u.Key) == name }); {
		case first >= 0:
			d.Addf(at, "%s is already given at line %d: spell both alike, or keep one of the two", name, table.Items[first].Line)
		case fields[name] != nil:
			d.fill(to.FieldByIndex(fields[name]), v, append(key, name))
		case d.fieldsOf(d.top)[name] != nil:
			d.Addf(at, "there is no %s here: move it to the top of the file, above every [table]", name)
		default:
			known := slices.Collect(maps.Keys(fields))
			d.Addf(at, "there is no key %s: %s", strings.Join(append(key, name), "."), Suggest(name, known))
			// Taking the slip as meant spares the caller a second complaint, that the key is missing.
			if near, found := Nearest(name, known); found && to.FieldByIndex(fields[near]).IsZero() {
				(&decoder{top: d.top, fields: d.fields}).fill(to.FieldByIndex(fields[near]), v, nil)
			}
		}
	}
}

func (d *decoder) fieldsOf(t reflect.Type) map[string][]int {
	if d.fields[t] == nil {
		d.fields[t] = map[string][]int{}
		for _, field := range reflect.VisibleFields(t) {
			name, _, _ := strings.Cut(field.Tag.Get("toml"), ",")
			if field.IsExported() && !field.Anonymous && name != "-" {
				d.fields[t][cmp.Or(name, strings.ToLower(field.Name))] = field.Index
			}
		}
	}
	return d.fields[t]
}

// describe completes "this key must be ...".
func describe(t reflect.Type, key string) string {
	switch t.Kind() {
	case reflect.String:
		return "text in quotes"
	case reflect.Bool:
		return "true or false, without quotes"
	case reflect.Float64:
		return "a number, such as 6.5, without quotes"
	case reflect.Struct, reflect.Map:
		return "a table, as [" + key + "] or { name = value }"
	case reflect.Array:
		return "pairs, such as [[3, 4], [5, 6]]"
	case reflect.Slice:
		if t.Elem().Kind() == reflect.Struct {
			return "a list of tables, each headed [[" + key + "]]"
		}
		return "a list in [square brackets], each item " + describe(t.Elem(), key)
	}
	return "a whole number, without quotes"
}
