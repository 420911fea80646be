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

	"github.com/errand-chat/errand/internal/testkit/modeltest"
	"github.com/errand-chat/errand/internal/testkit/servertest"
)

const validatedKey = "sk-never-printed-0123"

// validate runs the command in a folder that holds only the config, and must hold no more afterwards.
func validate(t *testing.T, config string, env []string, args ...string) (output string, code int) {
	t.Helper()
	cmd := exec.Command(servertest.Binary(t), append([]string{"validate", "--config", "errand.yaml"}, args...)...)
	cmd.Dir = t.TempDir()
	cmd.Env = append([]string{"KEY=" + validatedKey}, env...)
	if err := os.WriteFile(filepath.Join(cmd.Dir, "errand.yaml"), []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	out, _ := cmd.CombinedOutput() // the exit code says how it went
	if files, _ := os.ReadDir(cmd.Dir); len(files) != 1 || strings.Contains(string(out), validatedKey) {
		t.Errorf("it left %v, and printed:\n%s", files, out)
	}
	return string(out), cmd.ProcessState.ExitCode()
}

func TestValidate(t *testing.T) {
	t.Parallel()
	good, shop := stockModel(t), newStockServer(t, func() { t.Error("a tool was called") })
	refusing := modeltest.New(t, func(*modeltest.Request) modeltest.Reply {
		return modeltest.Reply{Status: http.StatusUnauthorized, Error: "Incorrect API key: " + validatedKey}
	})
	silent := modeltest.New(t, func(*modeltest.Request) modeltest.Reply { return modeltest.Reply{Hold: make(chan struct{})} })
	withFaults := fmt.Sprintf(`
models:
  main: {api: openai-chat, name: test, base_url: %q, fallback: spare}
  spare: {api: openai-chat, name: test, base_url: %q, api_key_env: KEY}
mcp:
  shop: {url: %q}
  wrong: {url: %q, headers_env: {Authorization: KEY}}
agents: [{slug: clerk, mcp: [shop, wrong]}]
`, good.URL, refusing.URL, shop.url, good.URL+"/mcp?key="+validatedKey)

	for _, c := range []struct {
		config string
		args   []string
		code   int
		lines  []string
	}{
		{stockConfig(good, shop.url, 1), nil, 0, []string{
			"ok    config: the server would start\nok    model main: it answers\nok    MCP server shop: tools on offer: 1\n",
		}},
		{withFaults, nil, 1, []string{
			"ok    model main", "FAIL  model spare: The model's server refused the API key",
			"ok    MCP server shop", "FAIL  MCP server wrong: it cannot be reached", "2 of 5 checks failed",
		}},
		{stockConfig(silent, shop.url, 1), []string{"--timeout", "100ms"}, 1, []string{"FAIL  model main: it did not answer in time"}},
		{"agents: [{slug: a}]", []string{"--model", "demo"}, 0, []string{"ok    model demo"}},
		{"agents: [{slug: a, brain: m}]", nil, 1, []string{"FAIL  config: errand.yaml:1: "}},
		{"models: {m: {api: demo}}\nagents: [{slug: a}]\ntrusted_proxies: [nonsense]", nil, 1, []string{"FAIL  config: ", "nonsense", "ok    model m"}},
	} {
		output, code := validate(t, c.config, nil, c.args...)
		for _, line := range c.lines {
			if code != c.code || !strings.Contains(output, line) {
				t.Errorf("want %q and the exit code %d, got %d after:\n%s", line, c.code, code, output)
			}
		}
	}
}

func TestValidateChecksTheVariablesOfTraces(t *testing.T) {
	t.Parallel()
	for endpoint, want := range map[string]string{
		"http://127.0.0.1:4318": "ok    traces: they would be sent by http/protobuf\n0",
		"127.0.0.1:4318":        "FAIL  traces: OTEL_EXPORTER_OTLP_ENDPOINT must look like",
	} {
		output, code := validate(t, "agents: [{slug: a}]", []string{"OTEL_EXPORTER_OTLP_ENDPOINT=" + endpoint}, "--model", "demo")
		wantParts(t, fmt.Sprint(output, code), want)
	}
}

func TestVersion(t *testing.T) {
	out, err := exec.Command(servertest.Binary(t), "--version").Output()
	if err != nil || !regexp.MustCompile(`^errand \S+ go1\.\S+\n$`).Match(out) {
		t.Errorf("it printed %q: %v", out, err)
	}
}
