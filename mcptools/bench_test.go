package mcptools_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/mcptools"
)

// BenchmarkCall times what MCP over HTTP adds to a server call, the MCP server's own work included.
func BenchmarkCall(b *testing.B) {
	for _, kB := range []int{1, 50, 500} {
		b.Run(fmt.Sprintf("%dkB", kB), func(b *testing.B) {
			result := &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: strings.Repeat("some text ", 100*kB)}}}
			server := mcp.NewServer(&mcp.Implementation{Name: "bench"}, nil)
			server.AddTool(&mcp.Tool{Name: "read", InputSchema: map[string]any{"type": "object"}},
				func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) { return result, nil })
			site := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil))
			defer site.Close()
			box, err := mcptools.Open(b.Context(), mcptools.Config{Name: "bench", URL: site.URL})
			if err != nil {
				b.Fatal(err)
			}
			defer box.Close()
			read := box.Tools()[0]
			for b.Loop() {
				if out, err := read.Run(b.Context(), engine.Invocation{Input: []byte("{}")}); err != nil || len(out.JSON) < 1000*kB {
					b.Fatalf("%d bytes, %v", len(out.JSON), err)
				}
			}
		})
	}
}
