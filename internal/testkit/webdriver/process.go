package webdriver

import (
	"bytes"
	"os"
	"os/exec"
	"sync"
	"testing"

	"github.com/errand-chat/errand/internal/testkit/servertest"
	"github.com/errand-chat/errand/internal/testkit/testenv"
)

// supervisor runs a program until its own input closes, and then ends its whole process group.
// The input closes even when a test panics or times out, so no browser is left behind.
const supervisor = `"$@" & read -r _; kill -s TERM -- -$$`

// output collects what a program and its children print.
type output struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(p)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

// startProcess runs a command until the test ends, with further NAME=value pairs in its environment.
func startProcess(t testing.TB, env []string, command ...string) *output {
	t.Helper()
	setsid := testenv.Program(t, "setsid, from the package util-linux", "setsid")
	printed := &output{}
	cmd := exec.Command(setsid, append([]string{"sh", "-c", supervisor, "sh"}, command...)...)
	cmd.Env = append(os.Environ(), env...)
	cmd.Stdout, cmd.Stderr = printed, printed
	cmd.WaitDelay = servertest.Patience
	input, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		input.Close()
		_ = cmd.Wait() // It ends by its own signal. This also waits for the children, which share its output.
		if t.Failed() {
			t.Logf("output of %s:\n%s", command[0], printed)
		}
	})
	return printed
}
