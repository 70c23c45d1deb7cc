package folder

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/adrg/xdg"
)

func TestDefaultPrefersTheServiceWhereItExists(t *testing.T) {
	home, root := t.TempDir(), t.TempDir()
	t.Cleanup(xdg.Reload)
	t.Setenv("XDG_DATA_HOME", home+"/data")
	t.Setenv("XDG_CONFIG_HOME", home+"/config")
	xdg.Reload()
	service := Places{root + "/lib", root + "/config.toml"}
	own := Places{home + "/data/grokbox", home + "/config/grokbox/config.toml"}

	for _, step := range []struct {
		made string
		want Places
	}{
		{home + "/unrelated", Places{own.Data, ""}},
		{own.Config, own},
		{service.Data, Places{service.Data, own.Config}},
		{service.Config, service},
	} {
		if err := os.MkdirAll(filepath.Dir(step.made), 0o700); err != nil {
			t.Fatal(err)
		}
		// Even a broken link counts: passing over it would drop the operator's caps.
		if err := os.Symlink("nowhere", step.made); err != nil {
			t.Fatal(err)
		}
		if got := Default(service); got != step.want {
			t.Errorf("with %s: got %v, want %v", step.made, got, step.want)
		}
	}
}
