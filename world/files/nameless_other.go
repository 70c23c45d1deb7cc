//go:build !linux

package files

import "os"

func nameless(string, os.FileMode) (*os.File, func(string) error) { return nil, nil }
