package e2e

import (
	"os"
	"path/filepath"
	"testing"
)

// tempFile writes a file for a chooser to pick, and returns its path.
func tempFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
