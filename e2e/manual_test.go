package e2e

import (
	"fmt"
	"net/http"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/errand-chat/errand/internal/testkit/browsertest"
	"github.com/errand-chat/errand/internal/testkit/doctest"
	"github.com/errand-chat/errand/internal/testkit/modeltest"
	"github.com/errand-chat/errand/internal/testkit/pgtest"
	"github.com/errand-chat/errand/internal/testkit/servertest"
	"github.com/errand-chat/errand/internal/testkit/testenv"
)

// openingsTestedElsewhere are the pages whose opening has a test of its own, or nothing to run.
var openingsTestedElsewhere = map[string]string{
	"architecture":    "has no example",
	"benchmarks":      "runs for minutes",
	"browsers":        "has its own tests",
	"cards":           "TestCardsDocOpensWithAWholeExample",
	"development":     "runs these tests",
	"mcp":             "downloads a server, so TestManualConfigsLoad only loads it",
	"testing":         "TestScenariosOfTheExampleAndTheDocs",
	"troubleshooting": "has the commands of debugging",
	"tutorial":        "TestTutorial",
}

const (
	readerSecret    = "0123456789abcdef0123456789abcdef"
	startWithConfig = "errand --config errand.yaml"
	offlineConfig   = "{models: {main: {api: demo}}, agents: [{slug: helper}]}"
)

// openings do what each page says before its first section.
var openings = map[string]func(*opening){
	"ag-ui": func(o *opening) {
		o.startErrand("errand")
		o.npmInstall("@ag-ui/client")
		wantParts(o.t, o.runNode(o.block("js")), "not an LLM")
	},
	"backend": playBackendOpening,
	"chat-ui": func(o *opening) {
		o.write("logo.svg", `<svg xmlns="http://www.w3.org/2000/svg"/>`)
		o.write("brand.css", ":root { --accent: teal }")
		chat := o.openChat("studio")
		chat.WaitText("What shall we build?")
		chat.WaitSelector(`html[lang=de] [placeholder="Frag mich etwas"]`)
	},
	"configuration": func(o *opening) { o.wantAgentAfter(o.block("sh"), "studio") },
	"console": func(o *opening) {
		command, _, _ := strings.Cut(o.block("sh"), "\n")
		o.wantAgentAfter(command, "support")
		wantParts(o.t, o.errand.Log(), "the console is open")
	},
	"debugging": func(o *opening) {
		o.write("errand.yaml", offlineConfig)
		o.wantAgentAfter(o.block("sh"), "helper")
		wantParts(o.t, o.errand.Log(), "the server would start", "--dev is on")
	},
	"demo": func(o *opening) { o.wantAgentAfter(o.block("sh"), "office") },
	"deployment": func(o *opening) {
		o.write("errand.yaml", offlineConfig)
		o.replace("go build -o errand ./cmd/web\n", "", "ERRAND_JWT_SECRET=…", "ERRAND_JWT_SECRET="+readerSecret)
		o.startErrand(o.block("sh"))
		user := o.errand.Client(servertest.Token(o.t, readerSecret, "ada", time.Hour))
		user.Send("first", "helper", "hello")
		user.WaitStatus("first", "done")
	},
	"embedding": func(o *opening) {
		tab := o.openHost()
		tellDemo(tab.Frame("errand-chat"), o.quoted("setTitle title=Plans"))
		tab.WaitFor(`document.title === "Plans"`)
	},
	"guarantees": func(o *opening) {
		o.startErrand("errand")
		e := openEditor(o.t, browsertest.New(o.t), o.errand.URL)
		tellDemo(e.chat, o.quoted("Delete the boat"))
		e.chat.Frame("[data-tool=deleteEntity]").WaitFor(thumbnailLoaded)
		o.errand.Restart()
		approveDelete(e.chat)
		e.waitUntil(`!scene.get("boat")`)
	},
	"http-api": func(o *opening) {
		testenv.Program(o.t, "curl", "curl")
		testenv.Program(o.t, "jq", "jq")
		o.startErrand("errand")
		wantParts(o.t, o.run("bash", "-e", "-c", o.block("sh")), `"output":"pong"`, `"status":"done"`)
	},
	"identity": func(o *opening) {
		testenv.Program(o.t, "OpenSSL", "openssl")
		o.replace("\nerrand ", "\nprintf %s $ERRAND_JWT_SECRET > secret\nerrand ")
		o.startErrand(o.block("sh"))
		o.npmInstall("jose")
		sameSecret := fmt.Sprintf("process.env.ERRAND_JWT_SECRET = %q;\n", textOf(o.t, o.path("secret")))
		wantParts(o.t, o.runNode(sameSecret+o.block("js")), o.quoted("anonymous: false"))
	},
	"library": func(o *opening) {
		o.write("main.go", o.block("go"))
		build := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", o.path("app"), o.path("main.go"))
		build.Dir, build.Stderr = testenv.Root(), o.t.Output()
		o.must(build.Run())
		servertest.Start(o.t, servertest.Options{Binary: o.path("app"), Addr: o.addr, Health: "/help/chat/helper", Env: []string{"OPENAI_API_KEY=unused"}})
	},
	"limits": func(o *opening) { o.wantAgentAfter(startWithConfig, "demo") },
	"markdown": func(o *opening) {
		answer := o.block("markdown")
		model := modeltest.New(o.t, func(*modeltest.Request) modeltest.Reply { return modeltest.Reply{Text: answer} })
		o.write("errand.yaml", fmt.Sprintf("{models: {main: {api: openai-chat, name: scripted, base_url: %q}}, agents: [{slug: helper}]}", model.URL))
		chat := o.openChat("helper")
		tellDemo(chat, "hello")
		chat.WaitSelector(".katex")
		chat.WaitFor(`document.querySelector("td:last-child")?.textContent === "$5 or $10"`)
		chat.WaitControl("the help")
	},
	"memory": func(o *opening) { o.wantAgentAfter(startWithConfig, "helper") },
	"models": func(o *opening) { o.wantAgentAfter(o.block("sh"), "helper") },
	"modules": func(o *opening) {
		chat := o.openChat("notes")
		tellDemo(chat, o.quoted("add a note: Buy milk"))
		chat.Click("Approve")
		tellDemo(chat, o.quoted("read the note"))
		chat.WaitText(`"text": "Buy milk"`)
	},
	"pilot": func(o *opening) {
		tab := o.openHost()
		tab.Click("Chat")
		sendAndApprove(tab, o.quoted("Set city to Oslo"))
		tab.WaitFor(`document.querySelector("input").value === "Oslo"`)
	},
	"storage": func(o *opening) {
		o.wantAgentAfter(o.block("sh"), "demo")
		o.replace("postgres://errand@db/errand", fmt.Sprintf("'%s'", pgtest.Start(o.t).URL(o.t)))
		o.wantAgentAfter(doctest.Blocks(o.text)[1].Code, "demo")
	},
	"tools": func(o *opening) {
		chat := o.openChat("studio")
		tellDemo(chat, o.quoted("deleteEntity entityId=cube"))
		chat.Click("Approve")
		chat.WaitText(`"lamp"`)
	},
	"tracing": func(o *opening) {
		o.write("errand.yaml", offlineConfig)
		o.wantAgentAfter(o.block("sh"), "helper")
	},
}

func TestManualOpenings(t *testing.T) {
	t.Parallel()
	paths, err := filepath.Glob(filepath.Join(testenv.Root(), "docs", "*.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range paths {
		page := strings.TrimSuffix(filepath.Base(path), ".md")
		if play, found := openings[page]; found {
			t.Run(page, func(t *testing.T) {
				text, _, _ := strings.Cut(textOf(t, path), "\n## ")
				play(newOpening(t, text))
			})
		} else if openingsTestedElsewhere[page] == "" {
			t.Errorf("add the opening example of %s to this test", page)
		}
	}
}

func TestManualToolInTheReadme(t *testing.T) {
	t.Parallel()
	_, text, _ := strings.Cut(doctest.Read(t, "README.md"), "\n## A tool in one file\n")
	o := newOpening(t, text)
	o.write(o.quoted("tools/notes.js"), o.block("js"))
	o.startErrand(o.block("sh"))
	e := openEditor(t, browsertest.New(t), o.errand.URL)
	tellDemo(e.chat, o.quoted("addNote buy milk"))
	e.chat.Click("Approve")
	e.chat.WaitFor(`localStorage.getItem("note") === "buy milk"`)
}

func playBackendOpening(o *opening) {
	python := testenv.Python(o.t, filepath.Join("testdata", "flask-requirements.txt"))
	addr := servertest.FreeAddr(o.t)
	o.replace("https://shop.example.com", "http://"+addr)
	o.write("app.py", o.block("python"))
	o.startApp("http://"+addr, python, "-m", "flask", "run", "--port", strings.TrimPrefix(addr, "127.0.0.1:"))
	o.startErrand("ERRAND_JWT_SECRET=" + readerSecret + " " + startWithConfig)

	for role, want := range map[string]string{"clerk": `"refunded": "A7"`, "guest": "Only a clerk may refund."} {
		user := o.errand.Client(servertest.Token(o.t, readerSecret, "a-"+role, time.Hour, map[string]any{"role": role}))
		user.Send("first", "helper", o.quoted("refund order=A7"))
		user.Post("/api/threads/first/calls/"+user.WaitStatus("first", "suspended").Calls[0].ID+"/approve", struct{}{})
		messages := user.WaitStatus("first", "done").Messages
		wantParts(o.t, messages[len(messages)-1].Text, want)
	}
}

// An opening is the start of a page, with this test's addresses in place of the page's and the files that it names saved.
type opening struct {
	*readerFolder
}

func newOpening(t *testing.T, text string) *opening {
	t.Helper()
	o := &opening{newReaderFolder(t)}
	o.text = text
	o.replace(
		"https://chat.example.com", "http://"+o.addr, "127.0.0.1:8080", o.addr, "localhost:8080", o.addr,
		"127.0.0.1:8081", servertest.FreeAddr(t), "localhost:8081", servertest.FreeAddr(t), "localhost:4318", servertest.FreeAddr(t),
		"go run ./cmd/web", "errand", "/var/lib/errand", o.path("data"),
	)
	return o
}

// replace takes pairs of old and new text, and saves the files again.
func (o *opening) replace(pairs ...string) {
	o.t.Helper()
	o.text = strings.NewReplacer(pairs...).Replace(o.text)
	for _, block := range doctest.Blocks(o.text) {
		if first := namedFile.FindStringSubmatch(block.Code); first != nil {
			o.write(first[1], block.Code)
		}
	}
}

// block returns the first block of code in a language.
func (o *opening) block(language string) string {
	o.t.Helper()
	blocks := doctest.Blocks(o.text)
	at := slices.IndexFunc(blocks, func(block doctest.Block) bool { return block.Language == language })
	if at < 0 {
		o.t.Fatalf("the page opens with no %s", language)
	}
	return blocks[at].Code
}

func (o *opening) wantAgentAfter(commands, slug string) {
	o.t.Helper()
	o.startErrand(commands)
	_, me := o.errand.Anonymous().Do("GET", "/api/me", nil)
	wantParts(o.t, string(me), `"`+slug+`"`)
}

func (o *opening) runNode(script string) string {
	o.t.Helper()
	o.write("example.mjs", script)
	return o.run(testenv.Program(o.t, "Node.js", "node"), "example.mjs")
}

func (o *opening) openChat(agent string) *browsertest.Page {
	o.t.Helper()
	o.startErrand(startWithConfig)
	return browsertest.New(o.t).Open(o.errand.URL + "/chat/" + agent).Page
}

// openHost serves the page's HTML from the site that its config lists.
func (o *opening) openHost() *browsertest.Tab {
	o.t.Helper()
	page := "<!doctype html>" + o.block("html")
	site := browsertest.Site(o.t, "app.localhost", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, page) }))
	o.replace("https://app.example.com", site)
	o.startErrand(startWithConfig)
	return browsertest.New(o.t).Open(site)
}
