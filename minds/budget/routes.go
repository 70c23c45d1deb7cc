package budget

import "database/sql"

// Route is an operator's choice of provider for some cues. It decides what is spent as much as a
// cap does, so the ledger keeps it. What it means is for the minds to say.
type Route struct {
	Cues, Provider string
	SetBy          string
	// Configured stands for the configured routes at the time, so that a change in them can be seen.
	Configured string
}

func (r Route) String() string { return "an operator has routed " + r.Cues + " to " + r.Provider }

// Routes returns the operators' routes, in order of name.
func (g *Governor) Routes() (routes []Route, err error) {
	err = g.read(func(t *tx) { routes = t.routes() })
	return routes, err
}

// SetRoutes replaces the operators' routes, and audits that as the given change.
func (g *Governor) SetRoutes(actor, change string, routes []Route) error {
	return g.change(func(t *tx) {
		t.exec(`DELETE FROM routes`)
		for _, r := range routes {
			t.exec(`INSERT INTO routes VALUES (?, ?, ?, ?)`, r.Cues, r.Provider, r.SetBy, r.Configured)
		}
		t.record(actor, "route", change)
	})
}

func (t *tx) routes() (routes []Route) {
	t.each(func(row *sql.Rows) error {
		var r Route
		err := row.Scan(&r.Cues, &r.Provider, &r.SetBy, &r.Configured)
		routes = append(routes, r)
		return err
	}, `SELECT cues, provider, chosen_by, configured FROM routes ORDER BY cues`)
	return routes
}
