package features

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/handlers"
	"github.com/errand-chat/errand/models/openaichat"
)

const (
	agent       = "studio"
	jwtSecret   = "a secret for the benchmark's own tokens"
	movesSchema = `{"type":"object","properties":{"moves":{"type":"array","items":{"type":"object","properties":{"x":{"type":"number"},"note":{"type":"string"}}}}}}`
)

// A site is an engine with its model, served on loopback until the benchmark ends.
type site struct {
	store  engine.Store
	engine *engine.Engine
	model  *model
	server *httptest.Server
	// wire counts the bytes between the server and its clients, both ways.
	wire atomic.Int64
}

// windows are the sizes, in tokens, that a model's window can have beside one that never fills.
func windows() []int { return tenfold(32_000) }

func agentWith(window int) string {
	if window == 0 {
		return agent
	}
	return fmt.Sprint(agent, "-", window)
}

// newSite has an agent for each of the windows. Without narrow, theirs never fill either, so a past can outgrow them.
func newSite(b *testing.B, store engine.Store, narrow bool, toolboxes ...engine.Toolbox) *site {
	s := &site{store: store, model: &model{}}
	provider := httptest.NewServer(s.model)
	b.Cleanup(provider.Close)
	modelWith := func(window int) engine.Model {
		adapter, err := openaichat.New(openaichat.Config{
			Name: "local", BaseURL: provider.URL,
			Capabilities: &engine.Capabilities{Tools: true, Images: true, ContextTokens: window},
		})
		must(b, err)
		return adapter
	}
	wide := modelWith(10_000_000)

	input := json.RawMessage(`{"type":"object","properties":{"entityId":{"type":"string"}},"required":["entityId"]}`)
	tools := []engine.Tool{
		{Name: "frame", Description: "Point the camera at an entity", InputSchema: input},
		{Name: "write", Description: "Describe an entity", InputSchema: input},
		{Name: "erase", Description: "Delete an entity", InputSchema: input, NeedsApproval: true},
		{Name: "move", Description: "Move entities", InputSchema: json.RawMessage(movesSchema)},
		{Name: "look_up", Description: "Read an entity's record", InputSchema: input, Run: func(context.Context, engine.Invocation) (engine.Output, error) {
			return engine.Output{JSON: json.RawMessage(ok)}, nil
		}},
	}
	agents := []engine.Agent{
		{Slug: agent, Instructions: "You help with the scene.", Model: wide, Tools: tools, Toolboxes: toolboxes, Ask: true, Delegates: []string{"scout"}},
		{Slug: "scout", Model: wide, Tools: tools, Internal: true},
	}
	for _, window := range windows() {
		a := engine.Agent{Slug: agentWith(window), Model: wide, Tools: tools}
		if narrow {
			a.Model = modelWith(window)
		}
		agents = append(agents, a)
	}
	var err error
	// The budget is still checked, but cannot run out.
	s.engine, err = engine.New(engine.Options{Store: store, Limits: engine.Limits{OwnerTokens: 1 << 60}, Agents: agents})
	must(b, err)
	b.Cleanup(func() { must(b, s.engine.Close()) })
	return s
}

// serve starts the handler. arrive, if set, is called before each request is handled.
func (s *site) serve(b *testing.B, o handlers.Options, arrive func(*http.Request)) *site {
	o.Engine, o.JWTSecret = s.engine, []byte(jwtSecret)
	o.Limits = handlers.Limits{OwnerMessages: -1, AddressMessages: -1, AddressSessions: -1}
	handler, err := handlers.New(o)
	must(b, err)
	s.server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if arrive != nil {
			arrive(r)
		}
		handler.ServeHTTP(w, r)
	}))
	s.server.Listener = countingListener{s.server.Listener, &s.wire}
	s.server.Start()
	b.Cleanup(func() {
		handler.Close()
		s.server.Close()
	})
	return s
}

type countingListener struct {
	net.Listener
	bytes *atomic.Int64
}

func (l countingListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	return countingConn{conn, l.bytes}, err
}

type countingConn struct {
	net.Conn
	bytes *atomic.Int64
}

func (c countingConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	c.bytes.Add(int64(n))
	return n, err
}

func (c countingConn) Write(p []byte) (int, error) {
	c.bytes.Add(int64(len(p)))
	return c.Conn.Write(p)
}

func must(b *testing.B, err error) {
	if err != nil {
		b.Helper()
		b.Fatal(err)
	}
}
