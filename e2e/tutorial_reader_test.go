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

	"github.com/errand-chat/errand/internal/testkit/browsertest"
	"github.com/errand-chat/errand/internal/testkit/doctest"
	"github.com/errand-chat/errand/internal/testkit/servertest"
	"github.com/errand-chat/errand/internal/testkit/testenv"
)

// A tutorialReader does what docs/tutorial.md says in a copy of examples/tutorial, on free ports.
type tutorialReader struct {
	t *testing.T
	// step is the text of the section that is being followed, and steps are those after it.
	step  string
	steps []string

	dir                            string
	appURL, errandAddr, publicAddr string
	modelURL                       string
	app                            *exec.Cmd
	errand                         *servertest.Server

	browser *browsertest.Browser
	tab     *browsertest.Tab
	chat    *browsertest.Page
}

// newTutorialReader does the set-up before the first step. The model at modelURL stands in for the real one of the last.
func newTutorialReader(t *testing.T, modelURL string) *tutorialReader {
	t.Helper()
	testenv.Program(t, "OpenSSL", "openssl")
	appAddr := servertest.FreeAddr(t)
	r := &tutorialReader{
		t: t, dir: t.TempDir(), modelURL: modelURL, browser: browsertest.Launch(t, "--ignore-certificate-errors"),
		appURL: "http://" + appAddr, errandAddr: servertest.FreeAddr(t), publicAddr: servertest.FreeAddr(t),
	}
	text := strings.NewReplacer(
		"http://127.0.0.1:3000", r.appURL, "https://shop.example.com", r.appURL,
		"127.0.0.1:8080", r.errandAddr, "chat.example.com", r.publicAddr, "openai-responses/", "openai-chat/",
	).Replace(doctest.Read(t, "docs/tutorial.md"))
	r.steps = strings.Split(text, "\n## ")[1:]

	for _, name := range []string{"package.json", "data.js", "router.js", "server.js", "layout.html", "public/orders.js"} {
		source := doctest.Read(t, "examples/tutorial/"+name)
		r.write(name, strings.Replace(source, "listen(3000)", "listen("+strings.TrimPrefix(appAddr, "127.0.0.1:")+")", 1))
	}
	r.must(os.Symlink(servertest.Binary(t), filepath.Join(r.dir, "errand")))
	r.must(os.Symlink(filepath.Dir(testenv.NodeModule(t, "jose")), filepath.Join(r.dir, "node_modules")))

	t.Cleanup(r.stopApp)
	r.restartApp()
	r.tab = r.browser.Open(r.appURL)
	r.chat = r.tab.Frame("errand-chat")
	return r
}

func (r *tutorialReader) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *tutorialReader) write(name, text string) {
	r.t.Helper()
	path := filepath.Join(r.dir, name)
	r.must(os.MkdirAll(filepath.Dir(path), 0o700))
	r.must(os.WriteFile(path, []byte(text), 0o700))
}

// follow applies the blocks of the next step, which must have this heading, and reloads the page.
func (r *tutorialReader) follow(heading string) {
	r.t.Helper()
	r.step, r.steps = r.steps[0], r.steps[1:]
	if !strings.HasPrefix(r.step, heading+"\n") {
		r.t.Fatalf("the next step is not %q but: %.40s", heading, r.step)
	}
	appChanged := false
	for _, block := range doctest.Blocks(r.step) {
		if block.Language == "sh" {
			r.restartErrand(block.Code)
			continue
		}
		name := r.edit(block)
		appChanged = appChanged || filepath.Dir(name) == "." && filepath.Ext(name) == ".js"
	}
	if appChanged {
		r.restartApp()
	}
	r.tab.Reload()
}

var tutorialFileLine = regexp.MustCompile(`^(?:#|//) ([\w./-]+)(, at the end)?\n`)

// edit writes, extends or patches the file that a block's first line names, and returns that name.
func (r *tutorialReader) edit(block doctest.Block) string {
	r.t.Helper()
	first := tutorialFileLine.FindStringSubmatch(block.Code)
	if first == nil {
		r.t.Fatalf("this block names no file:\n%s", block.Code)
	}
	name, extends := first[1], first[2] != ""
	path := filepath.Join(r.dir, name)
	switch {
	case block.Language == "diff":
		r.write(name, r.patch(textOf(r.t, path), strings.TrimPrefix(block.Code, first[0])))
	case extends:
		r.write(name, textOf(r.t, path)+block.Code)
	default:
		r.write(name, block.Code)
	}
	return name
}

func (r *tutorialReader) patch(text, diff string) string {
	r.t.Helper()
	var before, after strings.Builder
	for line := range strings.Lines(diff) {
		if line[0] != '+' {
			before.WriteString(line[1:])
		}
		if line[0] != '-' {
			after.WriteString(line[1:])
		}
	}
	if count := strings.Count(text, before.String()); count != 1 {
		r.t.Fatalf("this diff fits in %d places:\n%s", count, diff)
	}
	return strings.Replace(text, before.String(), after.String(), 1)
}

// restartErrand runs a block of commands, of which the last starts the server.
func (r *tutorialReader) restartErrand(commands string) {
	r.t.Helper()
	if r.errand != nil {
		r.errand.Terminate()
	}
	lines := strings.Split(strings.TrimSpace(commands), "\n")
	lines[len(lines)-1] = fmt.Sprintf(`exec env %s "$@"`, lines[len(lines)-1])
	r.write("start.sh", fmt.Sprintf("#!/bin/sh -e\ncd %q\n%s\n", r.dir, strings.Join(lines, "\n")))
	r.errand = servertest.Start(r.t, servertest.Options{
		Binary: filepath.Join(r.dir, "start.sh"), Addr: r.errandAddr, Env: []string{"OPENAI_BASE_URL=" + r.modelURL},
	})
}

// restartApp does what `node --watch` does for a reader, at a known moment.
func (r *tutorialReader) restartApp() {
	r.t.Helper()
	r.stopApp()
	app := exec.Command(testenv.Program(r.t, "Node.js", "node"), "server.js")
	app.Dir, app.Stderr = r.dir, r.t.Output()
	r.must(app.Start())
	r.app = app
	servertest.Eventually(r.t, "the app to answer", func() bool {
		res, err := http.Get(r.appURL)
		return err == nil && res.Body.Close() == nil
	})
}

func (r *tutorialReader) stopApp() {
	if r.app != nil {
		_ = r.app.Process.Kill() // It may have ended already.
		_ = r.app.Wait()
	}
}

func (r *tutorialReader) startProxy() {
	startNginx(r.t, r.publicAddr, []*servertest.Server{r.errand, r.errand})
}

// quoted returns text, which the step must have.
func (r *tutorialReader) quoted(text string) string {
	r.t.Helper()
	if !strings.Contains(r.step, text) {
		r.t.Fatalf("the step no longer says %q", text)
	}
	return text
}

func (r *tutorialReader) send(message string) {
	r.t.Helper()
	r.quoted("`" + message + "`")
	tellDemo(r.chat, message)
}

func (r *tutorialReader) signIn(button string) {
	r.tab.Click(button)
	r.tab.WaitControl("Sign out")
}

func (r *tutorialReader) switchUser(button string) {
	r.tab.ClickSelector("#sign-out button")
	r.signIn(button)
}

func (r *tutorialReader) waitUntilDone() {
	r.chat.WaitSelector("#thread[data-status=done]")
}

func (r *tutorialReader) waitForStatus(order, status string) {
	r.tab.WaitFor(fmt.Sprintf(`document.getElementById("status-%s")?.textContent === %q`, order, status))
}

func (r *tutorialReader) wantEmptyChat() {
	r.t.Helper()
	r.chat.WaitText("How can I help?")
	if r.chat.Bool(`!!document.querySelector("[data-role=user]")`) {
		r.t.Errorf("the chat shows another user's messages:\n%s", r.chat.Text())
	}
}
