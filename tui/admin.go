package tui

func newAdmin(Controls) panel { return nil }
