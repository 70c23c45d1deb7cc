package tomlfile

import (
	"cmp"
	"reflect"
	"strings"
)

// typeAt returns the type that a key is decoded into.
func typeAt(t reflect.Type, key []string) (reflect.Type, bool) {
	for _, name := range key {
		if t = element(t); t.Kind() == reflect.Map {
			t = t.Elem()
			continue
		}
		field, ok := fieldsOf(t)[strings.ToLower(name)]
		if !ok {
			return t, false
		}
		t = field
	}
	return t, true
}

// element looks through pointers and lists.
func element(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	return t
}

func fieldsOf(t reflect.Type) map[string]reflect.Type {
	fields := map[string]reflect.Type{}
	if t = element(t); t.Kind() == reflect.Struct {
		for _, field := range reflect.VisibleFields(t) {
			if name := cmp.Or(field.Tag.Get("toml"), strings.ToLower(field.Name)); field.IsExported() && !field.Anonymous && name != "-" {
				fields[name] = field.Type
			}
		}
	}
	return fields
}

func keysOf(t reflect.Type) (keys []string) {
	for name := range fieldsOf(t) {
		keys = append(keys, name)
	}
	return keys
}

// describe completes "this key must be ...".
func describe(t reflect.Type, key []string) string {
	switch t.Kind() {
	case reflect.Pointer:
		return describe(t.Elem(), key)
	case reflect.String:
		return "text in quotes"
	case reflect.Bool:
		return "true or false, without quotes"
	case reflect.Float64:
		return "a number, without quotes"
	case reflect.Struct, reflect.Map:
		return "a table, as [" + strings.Join(key, ".") + "] or { name = value }"
	case reflect.Slice, reflect.Array:
		if t.Elem().Kind() == reflect.Struct {
			return "a list of tables, each headed [[" + strings.Join(key, ".") + "]]"
		}
		return "a list in [square brackets], each item " + describe(t.Elem(), key)
	}
	return "a whole number, without quotes"
}
