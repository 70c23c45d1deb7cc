package store

// Event is how a strike finds its event.
var Event = (*View).event
