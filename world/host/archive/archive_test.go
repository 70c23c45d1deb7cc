package archive

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"slices"
	"testing"

	"grokbox/minds/budget"
	"grokbox/sshd/keys"
	"grokbox/world/host/folder"
	"grokbox/world/store"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newTown(t *testing.T) folder.Folder {
	t.Helper()
	dir := folder.Folder(t.TempDir())
	town, err := store.Open(t.Context(), string(dir), 1)
	must(t, err)
	ledger, err := budget.Open(string(dir), budget.Config{})
	must(t, err)
	_, err = keys.Host(dir.Path(folder.HostKeyFile))
	must(t, errors.Join(err, town.Close(), ledger.Close()))
	return dir
}

func names(t *testing.T, dir folder.Folder) (names []string) {
	t.Helper()
	entries, err := os.ReadDir(string(dir))
	must(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func TestADamagedBackupChangesNothing(t *testing.T) {
	var backup bytes.Buffer
	must(t, Write(t.Context(), newTown(t), &backup))
	whole, into := backup.Bytes(), folder.Folder(t.TempDir())
	for _, at := range []int{0, 20, len(whole) / 2, len(whole) - 6} {
		flipped := slices.Clone(whole)
		flipped[at] ^= 0xff
		for _, damaged := range [][]byte{whole[:at], flipped} {
			if _, err := Restore(t.Context(), bytes.NewReader(damaged), into, false); !errors.Is(err, ErrNotBackup) || names(t, into) != nil {
				t.Errorf("damage at %d of %d: got %v, and the folder holds %v", at, len(damaged), err, names(t, into))
			}
		}
	}
	_, err := Restore(t.Context(), &backup, into, false)
	must(t, err)
}

func TestNothingIsUnpackedOutsideTheStage(t *testing.T) {
	var backup bytes.Buffer
	zipped := gzip.NewWriter(&backup)
	packed := tar.NewWriter(zipped)
	must(t, errors.Join(
		packed.WriteHeader(&tar.Header{Name: "link", Typeflag: tar.TypeSymlink, Linkname: ".."}),
		packed.WriteHeader(&tar.Header{Name: "link/operators"}),
		packed.WriteHeader(&tar.Header{Name: "../bans"}),
		packed.Close(), zipped.Close(),
	))
	into := folder.Folder(t.TempDir())
	if _, err := Restore(t.Context(), &backup, into, false); !errors.Is(err, ErrNotBackup) || names(t, into) != nil {
		t.Errorf("got %v, and the folder holds %v", err, names(t, into))
	}
}
