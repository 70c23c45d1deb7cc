package sqlite

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mattn/go-sqlite3"
)

// readOlder reads a file as if it had been migrated, without changing or copying it. Temporary views,
// which outrank tables of the same name, give a table that it lacks no rows and a column that it lacks
// its default. So one query serves every version, for as long as migrations only add tables and columns.
func (f Format) readOlder(ctx context.Context, path string, version int) (*File, error) {
	stored, latest := Connect(path, readOnly), Connect(":memory:", "")
	latest.SetMaxOpenConns(1)
	views, err := "", f.Migrate(ctx, latest)
	if err == nil {
		views, err = standIns(ctx, stored, latest)
	}
	if err := errors.Join(err, stored.Close(), latest.Close()); err != nil {
		return nil, err
	}
	db := connect(path, readOnly, func(conn *sqlite3.SQLiteConn) error {
		if now, err := versionOn(conn); err != nil || now != int64(version) {
			return err
		}
		_, err := conn.Exec(`PRAGMA temp_store = MEMORY;`+views, nil)
		return err
	})
	db.SetMaxIdleConns(0) // each query looks afresh, since a writer may start and migrate the file
	return &File{db, version}, nil
}

func versionOn(conn *sqlite3.SQLiteConn) (driver.Value, error) {
	rows, err := conn.Query(selectVersion, nil)
	if err != nil {
		return nil, err
	}
	row := make([]driver.Value, 1)
	err = errors.Join(rows.Next(row), rows.Close())
	return row[0], err
}

// standIns returns the SQL for the views that make stored look like latest.
func standIns(ctx context.Context, stored, latest *sql.DB) (string, error) {
	has, err := columns(ctx, stored)
	if err != nil {
		return "", err
	}
	wants, err := columns(ctx, latest)
	if err != nil {
		return "", err
	}
	var views strings.Builder
	for table, wanted := range wants {
		if len(has[table]) == len(wanted) {
			continue
		}
		var values []string
		for _, c := range wanted {
			if slices.ContainsFunc(has[table], func(had column) bool { return had.name == c.name }) {
				values = append(values, c.name)
			} else {
				values = append(values, c.byDefault+" AS "+c.name)
			}
		}
		from := "FROM main." + table
		if has[table] == nil {
			from = "WHERE false"
		}
		fmt.Fprintf(&views, "CREATE TEMP VIEW %s AS SELECT %s %s;", table, strings.Join(values, ", "), from)
	}
	return views.String(), nil
}

// column is a quoted name and an expression.
type column struct{ name, byDefault string }

// columns lists the columns of each table, by its quoted name.
func columns(ctx context.Context, db *sql.DB) (map[string][]column, error) {
	rows, err := db.QueryContext(ctx, `
		SELECT format('"%w"', t.name), format('"%w"', c.name), coalesce(c.dflt_value, 'NULL')
		FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' AND t.name NOT GLOB 'sqlite_*' ORDER BY c.cid`)
	if err != nil {
		return nil, err
	}
	defer rows.Close() //nolint:errcheck // rows.Err reports it
	tables := map[string][]column{}
	for rows.Next() {
		var table string
		var c column
		if err := rows.Scan(&table, &c.name, &c.byDefault); err != nil {
			return nil, err
		}
		tables[table] = append(tables[table], c)
	}
	return tables, rows.Err()
}
