package servertest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/errand-chat/errand/internal/testenv"
)

// built is the one binary of a test run.
var built struct {
	once sync.Once
	dir  string
	err  error
}

// Binary returns the path of the server. The first call installs it with
// `go install ./cmd/web` into a temporary folder, which [RemoveBinary] deletes.
func Binary(t testing.TB) string {
	t.Helper()
	built.once.Do(func() {
		if built.dir, built.err = os.MkdirTemp("", "errand-bin-"); built.err != nil {
			return
		}
		cmd := exec.Command("go", "install", "-buildvcs=false", "-ldflags=-s -w", "./cmd/web")
		cmd.Dir = testenv.Root()
		cmd.Env = append(os.Environ(), "GOBIN="+built.dir)
		if out, err := cmd.CombinedOutput(); err != nil {
			built.err = fmt.Errorf("%w\n%s", err, out)
		}
	})
	if built.err != nil {
		t.Fatalf("go install ./cmd/web: %v", built.err)
	}
	return filepath.Join(built.dir, "web")
}

// RemoveBinary deletes what [Binary] built. Call it at the end of TestMain.
func RemoveBinary() {
	if built.dir != "" {
		_ = os.RemoveAll(built.dir)
	}
}
