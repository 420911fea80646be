package e2e

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/errand-chat/errand/internal/testkit/servertest"
	"github.com/errand-chat/errand/internal/testkit/testenv"
)

// A readerFolder is where a reader of the manual saves its examples and runs its commands. It holds the server, as errand.
type readerFolder struct {
	t         *testing.T
	dir, addr string
	// text is the part of the manual that is being followed.
	text string
	// env is given to the server, beside what the manual's commands set.
	env    []string
	errand *servertest.Server
}

// namedFile matches the first line of a block that is a file, or an addition to one.
var namedFile = regexp.MustCompile(`^(?:#|//) ([\w/-]+\.\w+)(, at the end)?\n`)

func newReaderFolder(t *testing.T) *readerFolder {
	t.Helper()
	f := &readerFolder{t: t, dir: t.TempDir(), addr: servertest.FreeAddr(t)}
	f.must(os.Symlink(servertest.Binary(t), f.path("errand")))
	return f
}

func (f *readerFolder) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

// quoted returns words, which the text must have.
func (f *readerFolder) quoted(words string) string {
	f.t.Helper()
	if !strings.Contains(f.text, words) {
		f.t.Fatalf("the manual no longer says %q", words)
	}
	return words
}

func (f *readerFolder) path(name string) string { return filepath.Join(f.dir, name) }

func (f *readerFolder) write(name, text string) {
	f.t.Helper()
	f.must(os.MkdirAll(filepath.Dir(f.path(name)), 0o700))
	f.must(os.WriteFile(f.path(name), []byte(text), 0o700))
}

// npmInstall gives the folder the repository's packages, of which name must be one.
func (f *readerFolder) npmInstall(name string) {
	f.t.Helper()
	f.must(os.Symlink(strings.TrimSuffix(testenv.NodeModule(f.t, name), "/"+name), f.path("node_modules")))
}

// startErrand runs shell commands, of which the last starts the server. It stops the one before.
func (f *readerFolder) startErrand(commands string) {
	f.t.Helper()
	if f.errand != nil {
		f.errand.Terminate()
	}
	lines := strings.Split(strings.TrimSpace(commands), "\n")
	last, _, _ := strings.Cut(lines[len(lines)-1], " # ")
	lines[len(lines)-1] = fmt.Sprintf(`exec env %s "$@"`, last)
	f.write("start.sh", fmt.Sprintf("#!/bin/sh -e\ncd %q\nPATH=$PWD:$PATH\n%s\n", f.dir, strings.Join(lines, "\n")))
	f.errand = servertest.Start(f.t, servertest.Options{Binary: f.path("start.sh"), Addr: f.addr, Env: f.env})
}

// startApp runs a program until stop is called or the test ends, and waits until it answers at url.
func (f *readerFolder) startApp(url, program string, args ...string) (stop func()) {
	f.t.Helper()
	app := exec.Command(program, args...)
	app.Dir, app.Stderr = f.dir, f.t.Output()
	f.must(app.Start())
	stop = func() {
		_ = app.Process.Kill() // It may have ended already.
		_ = app.Wait()
	}
	f.t.Cleanup(stop)
	servertest.Eventually(f.t, "the app to answer", func() bool {
		res, err := http.Get(url)
		return err == nil && res.Body.Close() == nil
	})
	return stop
}

// run returns what a program prints. It must succeed.
func (f *readerFolder) run(program string, args ...string) string {
	f.t.Helper()
	command := exec.CommandContext(f.t.Context(), program, args...)
	command.Dir, command.Stderr = f.dir, f.t.Output()
	out, err := command.Output()
	f.must(err)
	return string(out)
}
