package e2e

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/errand-chat/errand/internal/testkit/modeltest"
	"github.com/errand-chat/errand/internal/testkit/pgtest"
	"github.com/errand-chat/errand/internal/testkit/servertest"
)

// reloadWith gives a server a new config, and waits until its log has the line once more.
func reloadWith(t *testing.T, s *servertest.Server, config, line string) {
	t.Helper()
	before := strings.Count(s.Log(), line)
	s.WriteFile("errand.yaml", config)
	s.Signal(syscall.SIGHUP)
	servertest.Eventually(t, line, func() bool { return strings.Count(s.Log(), line) > before })
}

const reloaded = "the config was reloaded"

// A stockServer is an MCP server with one tool, which counts the sessions that are opened.
type stockServer struct {
	*mcp.Server
	url      string
	sessions atomic.Int32
}

// newStockServer's tool answers once ready returns.
func newStockServer(t *testing.T, ready func()) *stockServer {
	s := &stockServer{Server: mcp.NewServer(&mcp.Implementation{Name: "stock"}, nil)}
	tool := &mcp.Tool{Name: "stock", InputSchema: map[string]any{"type": "object"}, Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true}}
	s.AddTool(tool, func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		ready()
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: "plenty"}}}, nil
	})
	s.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
			if method == "initialize" {
				s.sessions.Add(1)
			}
			return next(ctx, method, req)
		}
	})
	web := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return s.Server }, nil))
	t.Cleanup(web.Close)
	s.url = web.URL
	return s
}

// stockModel calls the tool, and then says its instructions and the result.
func stockModel(t *testing.T) *modeltest.Server {
	return modeltest.New(t, func(r *modeltest.Request) modeltest.Reply {
		if len(r.Results) == 0 {
			return modeltest.Calling("stock", "{}")
		}
		return modeltest.Reply{Text: r.System + " " + r.Results[0].Output}
	})
}

func stockConfig(model *modeltest.Server, mcpURL string, version int) string {
	return fmt.Sprintf(`
models: {main: {api: openai-chat, name: test, base_url: %q}}
mcp: {shop: {url: %q}}
agents: [{slug: clerk, instructions: "Version-%d.", mcp: [shop]}]
rate_limits: false
`, model.URL, mcpURL, version)
}

// A connection is one client's only one: if the server drops it, the next request fails.
type connection struct {
	http.Client
	url, token string
}

func connectOnce(s *servertest.Server, token string) *connection {
	var dialled atomic.Bool
	dial := func(ctx context.Context, network, addr string) (net.Conn, error) {
		again := dialled.Swap(true)
		if again {
			return nil, errors.New("the connection was dropped")
		}
		return new(net.Dialer).DialContext(ctx, network, addr)
	}
	transport := &http.Transport{DialContext: dial, MaxConnsPerHost: 1}
	return &connection{Client: http.Client{Transport: transport, Timeout: servertest.Patience}, url: s.URL, token: token}
}

func (c *connection) stream(method, path, body string) (io.ReadCloser, error) {
	req, err := http.NewRequest(method, c.url+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.Header = http.Header{"Authorization": {"Bearer " + c.token}, "Content-Type": {"application/json"}, "Accept": {"text/event-stream"}}
	res, err := c.Do(req)
	if err != nil {
		return nil, err
	}
	if res.StatusCode != http.StatusOK {
		res.Body.Close()
		return nil, errors.New(res.Status)
	}
	return res.Body, nil
}

// turn plays a run to its end, and fails unless the tool's result is in the answer.
func (c *connection) turn(thread string) error {
	body, err := c.stream("POST", "/api/threads/"+thread+"/messages", `{"agent":"clerk","text":"Any left?"}`)
	if err != nil {
		return err
	}
	defer body.Close()
	events, err := io.ReadAll(body)
	if err == nil && (!strings.Contains(string(events), "plenty") || !strings.Contains(string(events), `"status":"done"`)) {
		return fmt.Errorf("the run went wrong: %s", events)
	}
	return err
}

func TestTenReloadsUnderLoadFailNoRequest(t *testing.T) {
	t.Parallel()
	model, shop := stockModel(t), newStockServer(t, func() {})
	s := servertest.Start(t, servertest.Options{Config: stockConfig(model, shop.url, 0)})
	user := s.Anonymous()
	user.Send("watched", "clerk", "Any left?")
	user.WaitStatus("watched", "done")
	watched, err := connectOnce(s, user.Token).stream("GET", "/api/threads/watched/events", "")
	if err != nil {
		t.Fatal(err)
	}
	defer watched.Close()

	const clients = 8
	var turns atomic.Int64
	var load sync.WaitGroup
	ctx, stop := context.WithCancel(t.Context())
	defer load.Wait()
	defer stop()
	for client := range clients {
		load.Go(func() {
			c := connectOnce(s, user.Token)
			for n := 0; ctx.Err() == nil; n++ {
				if err := c.turn(fmt.Sprintf("t%d-%d", client, n)); err != nil {
					t.Errorf("client %d, turn %d: %v", client, n, err)
					return
				}
				turns.Add(1)
			}
		})
	}
	for version := 1; version <= 10; version++ {
		reloadWith(t, s, stockConfig(model, shop.url, version), reloaded)
		goal := turns.Load() + 2*clients
		servertest.Eventually(t, "more turns", func() bool { return turns.Load() >= goal || t.Failed() })
	}
	stop()
	load.Wait()
	t.Logf("%d turns", turns.Load())

	user.Send("watched", "clerk", "And now?")
	for lines := bufio.NewScanner(watched); !strings.Contains(lines.Text(), "Version-10."); {
		more := lines.Scan()
		if !more {
			t.Fatalf("the stream from before the reloads ended without the new prompt's answer: %v", lines.Err())
		}
	}
	if sessions := shop.sessions.Load(); sessions != 1 {
		t.Errorf("the unchanged MCP server had %d sessions", sessions)
	}
}

func TestAReplacedMCPServerFinishesItsCall(t *testing.T) {
	t.Parallel()
	called, finish := make(chan struct{}), make(chan struct{})
	model, next := stockModel(t), newStockServer(t, func() {})
	first := newStockServer(t, func() {
		close(called)
		<-finish
	})
	s := servertest.Start(t, servertest.Options{Config: stockConfig(model, first.url, 1)})
	user := s.Anonymous()
	user.Send("t", "clerk", "Any left?")
	<-called
	reloadWith(t, s, stockConfig(model, next.url, 2), reloaded)
	close(finish)
	if got := fmt.Sprint(user.WaitStatus("t", "done").Messages); !strings.Contains(got, "Version-2.") || !strings.Contains(got, "plenty") {
		t.Errorf("messages: %s", got)
	}
	servertest.Eventually(t, "the old server to be let go", func() bool { return len(slices.Collect(first.Sessions())) == 0 })
	if code := s.Terminate(); code != 0 {
		t.Errorf("the exit code is %d", code)
	}
}

func TestABrokenConfigLeavesTheOldOne(t *testing.T) {
	t.Parallel()
	const old = "models: {m: {api: demo}}\nagents: [{slug: old}]\n"
	next := strings.Replace(old, "old", "new", 1)
	s := servertest.Start(t, servertest.Options{Config: old})
	user := s.Anonymous()
	serves := func(slug string) {
		t.Helper()
		if _, me := user.Do("GET", "/api/me", nil); !strings.Contains(string(me), `"slug":"`+slug+`"`) {
			t.Errorf("want the agent %s: %s", slug, me)
		}
	}
	for config, cause := range map[string]string{
		next + "limitz: {}":                                   "errand.yaml:3: ",
		next + "trusted_proxies: [nonsense]":                  "nonsense",
		strings.Replace(next, "new", "'not a slug'", 1):       "a slug is 1 to 55",
		strings.Replace(next, "demo", "demo, fallback: m", 1): "go round in a circle",
		"retention: 30d":                                      "has no agents",
	} {
		reloadWith(t, s, config, "the old one stays")
		if !strings.Contains(s.Log(), cause) {
			t.Errorf("the log lacks %q", cause)
		}
		serves("old")
	}
	reloadWith(t, s, next+"retention: 30d", reloaded)
	serves("new")
	if !strings.Contains(s.Log(), `needs a restart" setting=retention`) {
		t.Error("the log does not name the setting that needs a restart")
	}
}

func TestAReloadDoesNotBringTheDemoBack(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, servertest.Options{Config: "retention: 30d"})
	reloadWith(t, s, "models: {m: {api: demo}}\nagents: [{slug: mine}]", reloaded)
	for _, halfSaved := range []string{"", "# Errand\n", "retention: 30d\nagents:"} {
		reloadWith(t, s, halfSaved, "the config was")
		if _, me := s.Anonymous().Do("GET", "/api/me", nil); !strings.Contains(string(me), `"slug":"mine"`) {
			t.Errorf("after a reload of %q: %s", halfSaved, me)
		}
	}
}

func TestANodeLeavesARunForOneThatHasItsAgent(t *testing.T) {
	t.Parallel()
	model := stockModel(t)
	base := fmt.Sprintf("models: {main: {api: openai-chat, name: test, base_url: %q}}\ntools: [{name: stock}]\n", model.URL)
	env, files := []string{"ERRAND_DATABASE_URL_FILE=database"}, map[string]string{"database": pgtest.Start(t).URL(t)}
	withClerk := base + "agents: [{slug: other}, {slug: clerk, instructions: Clerk., tools: [stock]}]"
	home := servertest.Start(t, servertest.Options{Config: withClerk, Env: env, Files: files})
	user := home.Anonymous()
	for _, thread := range []string{"a", "b"} {
		user.Send(thread, "clerk", "Any left?")
		call := user.WaitStatus(thread, "suspended").Calls[0].ID
		user.Post("/api/threads/"+thread+"/calls/"+call+"/claim", map[string]any{"claim": "claim-0123456789"})
	}
	stranger := servertest.Start(t, servertest.Options{Config: base + "agents: [{slug: other}]", Env: env, Files: files})
	user = stranger.Client(user.Token)
	answer := func(thread string) {
		call := "/api/threads/" + thread + "/calls/" + user.Thread(thread).Calls[0].ID
		user.Post(call+"/result", map[string]any{"claim": "claim-0123456789", "output": 7})
	}
	answer("a")
	if got := fmt.Sprint(user.WaitStatus("a", "done").Messages); !strings.Contains(got, "Clerk.") {
		t.Errorf("messages: %s", got)
	}

	// With the other node gone, the run waits until a reload brings the agent.
	home.Kill()
	answer("b")
	servertest.Eventually(t, "the run to be left", func() bool { return strings.Contains(stranger.Log(), "agent=clerk thread=b") })
	stranger.WriteFile("database", "changed")
	reloadWith(t, stranger, withClerk, reloaded)
	user.WaitStatus("b", "done")
	if !strings.Contains(stranger.Log(), `needs a restart" setting=ERRAND_DATABASE_URL_FILE`) {
		t.Error("the log does not say that the database stays the same")
	}
}
