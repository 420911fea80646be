// Package testenv finds the outside programs that some tests need.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// Missing skips the test and says what to install. Under CI=true it fails instead.
func Missing(t testing.TB, install string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("this test needs %s", install)
	}
	t.Skipf("this test needs %s", install)
}

// Program returns the path of the first candidate that exists. A candidate is a
// name on PATH or a glob of paths. If there is none, the test ends through [Missing].
func Program(t testing.TB, install string, candidates ...string) string {
	t.Helper()
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
		if paths, _ := filepath.Glob(candidate); filepath.IsAbs(candidate) && len(paths) > 0 {
			return paths[len(paths)-1]
		}
	}
	Missing(t, install)
	return ""
}

// Root returns the repository's top folder.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// NodeModule returns the folder of a package that `npm ci` installs in the repository.
func NodeModule(t testing.TB, name string) string {
	t.Helper()
	dir := filepath.Join(Root(), "node_modules", name)
	if _, err := os.Stat(dir); err != nil {
		Missing(t, "the npm package "+name+": run `npm ci` in the repository")
	}
	return dir
}
