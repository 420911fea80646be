package e2e

import (
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/errand-chat/errand/internal/testkit/modeltest"
	"github.com/errand-chat/errand/internal/testkit/servertest"
)

// wantTestRun runs errand test with no variables, in a folder that holds only its two files and must hold no more afterwards.
func wantTestRun(t *testing.T, config, scenarios, flags string, code int, parts ...string) {
	t.Helper()
	cmd := exec.Command(servertest.Binary(t), strings.Fields("test --config errand.yaml scenarios.yaml "+flags)...)
	cmd.Dir, cmd.Env = t.TempDir(), []string{}
	for name, text := range map[string]string{"errand.yaml": config, "scenarios.yaml": scenarios} {
		if err := os.WriteFile(filepath.Join(cmd.Dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	out, _ := cmd.CombinedOutput() // the exit code says how it went
	if files, _ := os.ReadDir(cmd.Dir); len(files) != 2 || cmd.ProcessState.ExitCode() != code {
		t.Errorf("it left %v, and exited with %d in place of %d:\n%s", files, cmd.ProcessState.ExitCode(), code, out)
	}
	for _, part := range parts {
		if !strings.Contains(string(out), part) {
			t.Errorf("%q is missing in:\n%s", part, out)
		}
	}
}

func textOf(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestScenariosOfTheExampleAndTheDocs(t *testing.T) {
	t.Parallel()
	config, scenarios := textOf(t, "../examples/html/errand.yaml"), textOf(t, "../examples/html/scenarios.yaml")
	wantTestRun(t, config, scenarios, "--parallel 3", 0, "3 of 3 scenarios passed")
	wantTestRun(t, config, strings.Replace(scenarios, "text: oat milk", "text: soy milk", 1), "--only adds --repeat 2 --parallel 2 --min-pass 50%", 1,
		"FAIL  adds an item: 0 of 2 passed", `scenarios.yaml:18: expected the call addItem {"text":"soy milk"}, but it called addItem {"text":"oat milk"}`)
	wantTestRun(t, config, strings.Replace(scenarios, "[clearList]", "[clearLst]", 1), "", 2, "scenarios.yaml:19:", `did you mean "clearList"?`)
	wantTestRun(t, config, scenarios, "--min-pass 80", 2, "write it as 80% or 0.8")

	first := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindStringSubmatch(textOf(t, "../docs/testing.md"))[1]
	wantTestRun(t, config, first, "", 0, "1 of 1 scenarios passed")
}

func TestScenariosReachNoBackend(t *testing.T) {
	t.Parallel()
	backend := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the HTTP tool was called") }))
	defer backend.Close()
	shop := newStockServer(t, func() { t.Error("the MCP tool was called") })
	model := modeltest.New(t, func(r *modeltest.Request) modeltest.Reply {
		switch {
		case r.User == "away":
			return modeltest.Reply{Status: http.StatusUnauthorized, Error: "bad key"}
		case len(r.Results) == 0:
			return modeltest.Reply{Calls: []modeltest.Call{{Tool: "stock", Input: "{}"}, {Tool: "refund", Input: "{}"}}}
		}
		return modeltest.Reply{Text: r.Results[0].Output + r.Results[1].Output}
	})
	config := fmt.Sprintf(`
models: {main: {api: openai-chat, name: test, base_url: %q}}
mcp: {shop: {url: %q}}
tools: [{name: refund, url: %q, headers_env: {X-Key: NOT_SET}}]
agents: [{slug: clerk, tools: [refund], mcp: [shop]}]
`, model.URL, shop.url, backend.URL)
	const scenarios = `
scenarios:
- message: hello
  results: [{tool: stock, output: canned}, {tool: refund, error: too late}]
  expect: {says: [canned, too late]}
`
	wantTestRun(t, config, scenarios, "", 0, "ok    hello: 1 of 1 passed, 20 tokens in, 10 out")
	wantTestRun(t, config, strings.Replace(scenarios, "results:", "# results:", 1), "", 1, "results has nothing for the call stock {}")
	wantTestRun(t, config, strings.Replace(scenarios, "hello", "away", 1), "", 3, `no verdict: the model of agent "clerk" is not available`)
}

func TestConsoleSavesAScenarioThatPasses(t *testing.T) {
	t.Parallel()
	config := textOf(t, "../examples/html/errand.yaml")
	server := servertest.Start(t, servertest.Options{
		Config: config, Args: []string{"--console-addr", "127.0.0.1:0"}, Env: []string{"ERRAND_CONSOLE_TOKEN=" + consoleToken, "ERRAND_JWT_SECRET=" + pageSecret},
	})
	ada := server.Client(servertest.Token(t, pageSecret, "ada", time.Hour))
	ada.Post("/api/threads/t/messages", map[string]any{
		"agent": "shopper", "text": "Add item \"<b>milk: #1 & *x\"\n---\n",
		"tools": json.RawMessage(`[{"name":"addItem","inputSchema":{"type":"object","properties":{"text":{"type":"string"}},"required":["text"]}}]`),
	})
	call := "/api/threads/t/calls/" + ada.WaitStatus("t", "suspended").Calls[0].ID
	ada.Post(call+"/claim", map[string]any{"claim": "c"})
	ada.Post(call+"/result", map[string]any{"claim": "c", "output": map[string]any{"shelf": "B-12", "<<": "!!binary \x00\n- tool: x"}})
	ada.WaitStatus("t", "done")

	page := consolePage(t, server, "thread?"+url.Values{"owner": {"errand:jwt::ada"}, "thread": {"t"}}.Encode())
	link := regexp.MustCompile(`href="/([^"]+)"[^>]*>Save as a scenario`).FindStringSubmatch(page)
	if link == nil {
		t.Fatalf("the page has no link:\n%s", page)
	}
	saved := consolePage(t, server, html.UnescapeString(link[1]))
	t.Log(saved)
	wantTestRun(t, config, saved, "", 0, "1 of 1 scenarios passed")
	wantTestRun(t, config, strings.Replace(saved, "Add item", "Tell me of", 2), "", 1, "expected the call addItem")
}
