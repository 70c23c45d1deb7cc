// Package store keeps a town in town.db: every event, the books as they stood at the start of each
// day, and the state that the rules go on from.
//
// A [Store] is the one writer and holds the folder's lock. A [View] only reads, from any process,
// whether or not a daemon is running. docs/storage.md describes the format.
package store
