package store

// Event is how a strike finds its event.
var Event = (*View).event

// InstallSteps lets a test stop a restore wherever a kill could.
var InstallSteps = installSteps
