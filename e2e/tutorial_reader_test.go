package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/errand-chat/errand/internal/testkit/browsertest"
	"github.com/errand-chat/errand/internal/testkit/doctest"
	"github.com/errand-chat/errand/internal/testkit/servertest"
	"github.com/errand-chat/errand/internal/testkit/testenv"
)

// A tutorialReader does what docs/tutorial.md says in a copy of examples/tutorial, on free ports.
type tutorialReader struct {
	*readerFolder
	// steps are the sections that are still to follow.
	steps []string

	appURL, publicAddr string
	stopApp            func()

	browser *browsertest.Browser
	tab     *browsertest.Tab
	chat    *browsertest.Page
}

// newTutorialReader does the set-up before the first step. The model at modelURL stands in for the real one of the last.
func newTutorialReader(t *testing.T, modelURL string) *tutorialReader {
	t.Helper()
	testenv.Program(t, "OpenSSL", "openssl")
	appAddr := servertest.FreeAddr(t)
	r := &tutorialReader{readerFolder: newReaderFolder(t), appURL: "http://" + appAddr, publicAddr: servertest.FreeAddr(t)}
	r.browser = browsertest.Launch(t, "--ignore-certificate-errors")
	r.env = []string{"OPENAI_BASE_URL=" + modelURL}
	text := strings.NewReplacer(
		"http://127.0.0.1:3000", r.appURL, "https://shop.example.com", r.appURL,
		"127.0.0.1:8080", r.addr, "chat.example.com", r.publicAddr, "openai-responses/", "openai-chat/",
	).Replace(doctest.Read(t, "docs/tutorial.md"))
	r.steps = strings.Split(text, "\n## ")[1:]

	for _, name := range []string{"package.json", "data.js", "router.js", "server.js", "layout.html", "public/orders.js"} {
		source := doctest.Read(t, "examples/tutorial/"+name)
		r.write(name, strings.Replace(source, "listen(3000)", "listen("+strings.TrimPrefix(appAddr, "127.0.0.1:")+")", 1))
	}
	r.npmInstall("jose")
	r.restartApp()
	r.tab = r.browser.Open(r.appURL)
	r.chat = r.tab.Frame("errand-chat")
	return r
}

// follow applies the blocks of the next step, which must have this heading, and reloads the page.
func (r *tutorialReader) follow(heading string) {
	r.t.Helper()
	r.text, r.steps = r.steps[0], r.steps[1:]
	if !strings.HasPrefix(r.text, heading+"\n") {
		r.t.Fatalf("the next step is not %q but: %.40s", heading, r.text)
	}
	appChanged := false
	for _, block := range doctest.Blocks(r.text) {
		if block.Language == "sh" {
			r.startErrand(block.Code)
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

// edit writes, extends or patches the file that a block's first line names, and returns that name.
func (r *tutorialReader) edit(block doctest.Block) string {
	r.t.Helper()
	first := namedFile.FindStringSubmatch(block.Code)
	if first == nil {
		r.t.Fatalf("this block names no file:\n%s", block.Code)
	}
	name, extends := first[1], first[2] != ""
	path := r.path(name)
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

// restartApp does what `node --watch` does for a reader, at a known moment.
func (r *tutorialReader) restartApp() {
	r.t.Helper()
	if r.stopApp != nil {
		r.stopApp()
	}
	r.stopApp = r.startApp(r.appURL, testenv.Program(r.t, "Node.js", "node"), "server.js")
}

func (r *tutorialReader) startProxy() {
	startNginx(r.t, r.publicAddr, []*servertest.Server{r.errand, r.errand})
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
