package config

import (
	"context"
	"fmt"
	"log/slog"
	"reflect"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/mcptools"
)

// An MCPPool shares connections between the files of a program that reloads its config,
// so that a server whose settings have not changed stays connected. The zero value is ready.
type MCPPool struct {
	mu          sync.Mutex
	connections []*mcpConnection
	attached    []*attachment
}

type mcpConnection struct {
	config mcptools.Config
	box    *mcptools.Toolbox
	users  int
}

// An attachment is a file whose agents have their toolboxes.
type attachment struct {
	file   *File
	agents []engine.Agent
}

// AttachMCP connects to the MCP servers that the file's agents name, all at once,
// and gives each of the agents from [File.Engine] its own. Call disconnect after
// the engine has closed.
func (f *File) AttachMCP(ctx context.Context, agents []engine.Agent) (disconnect func(), err error) {
	return new(MCPPool).Attach(ctx, f, agents)
}

// Attach is [File.AttachMCP] with the pool's connections. Call release once, when the agents
// are no longer in use. It disconnects from the servers that no other attached file has.
func (p *MCPPool) Attach(ctx context.Context, f *File, agents []engine.Agent) (release func(), err error) {
	b := builder{File: f}
	configs := b.mcpConfigs()
	if b.err != nil {
		return nil, b.err
	}
	connections := make([]*mcpConnection, len(configs))
	opening, ctx := errgroup.WithContext(ctx)
	for i, c := range configs {
		opening.Go(func() (err error) {
			connections[i], err = p.connect(ctx, f, c)
			return err
		})
	}
	err = opening.Wait()
	if err == nil {
		err = f.giveToolboxes(agents, connections)
	}
	if err != nil {
		p.release(nil, connections)
		return nil, err
	}
	a := &attachment{f, agents}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.attached = append(p.attached, a)
	return func() { p.release(a, connections) }, nil
}

func (p *MCPPool) connect(ctx context.Context, f *File, c mcptools.Config) (*mcpConnection, error) {
	if shared := p.share(c); shared != nil {
		return shared, nil
	}
	watched := c
	watched.Changed = p.warnOfClashes
	box, err := mcptools.Open(ctx, watched)
	if err != nil {
		return nil, f.source.Errorf("mcp."+c.Name, "%w", err)
	}
	opened := &mcpConnection{config: c, box: box, users: 1}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.connections = append(p.connections, opened)
	return opened, nil
}

// share returns the connection with those very settings, or nil.
func (p *MCPPool) share(c mcptools.Config) *mcpConnection {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, open := range p.connections {
		if reflect.DeepEqual(open.config, c) {
			open.users++
			return open
		}
	}
	return nil
}

// release takes nil for an attachment or a connection that did not come about.
func (p *MCPPool) release(a *attachment, connections []*mcpConnection) {
	var closing errgroup.Group
	p.mu.Lock()
	p.attached = slices.DeleteFunc(p.attached, func(other *attachment) bool { return other == a })
	for _, c := range connections {
		if c == nil {
			continue
		}
		c.users--
		if c.users == 0 {
			closing.Go(c.box.Close)
		}
	}
	p.connections = slices.DeleteFunc(p.connections, func(c *mcpConnection) bool { return c.users == 0 })
	p.mu.Unlock()
	_ = closing.Wait() // Close never fails
}

func (p *MCPPool) warnOfClashes() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, a := range p.attached {
		if err := a.file.mcpClashes(a.agents); err != nil {
			slog.Warn("a tool of an MCP server is not offered", "error", err)
		}
	}
}

// giveToolboxes needs a connection for each server that an agent names.
func (f *File) giveToolboxes(agents []engine.Agent, connections []*mcpConnection) error {
	for i, a := range f.keys.Agents {
		for _, name := range a.MCP {
			at := slices.IndexFunc(connections, func(c *mcpConnection) bool { return c.config.Name == name })
			agents[i].Toolboxes = append(agents[i].Toolboxes, connections[at].box)
		}
	}
	return f.mcpClashes(agents)
}

func (f *File) mcpClashes(agents []engine.Agent) error {
	for i := range f.keys.Agents {
		if err := mcptools.Clashes(&agents[i]); err != nil {
			return f.source.Errorf(fmt.Sprintf("agents[%d].mcp", i), "%w", err)
		}
	}
	return nil
}
