package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/errand-chat/errand/config"
	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/handlers"
	"github.com/errand-chat/errand/internal/demo"
	"github.com/errand-chat/errand/internal/server/admin"
	"github.com/errand-chat/errand/internal/server/console"
	"github.com/errand-chat/errand/internal/server/metrics"
	"github.com/errand-chat/errand/internal/server/otlp"
	offline "github.com/errand-chat/errand/models/demo"
)

type serveFlags struct {
	Config      string        `placeholder:"FILE" help:"YAML file of models, tools and agents. Without it, the demo runs. SIGHUP reloads it."`
	Addr        string        `default:"127.0.0.1:8080" help:"Address to listen on. Any but loopback needs --public-url."`
	Model       string        `placeholder:"API/NAME" help:"Model for the demo and for agents that name none, such as openai-responses/NAME. docs/models.md has current names."`
	PublicURL   string        `placeholder:"URL" help:"Where users reach this server. Without it, only this machine is served."`
	Anonymous   bool          `help:"With --public-url, let in users who have not signed in. They spend your model's tokens."`
	MetricsAddr string        `placeholder:"ADDR" help:"Serve /metrics and /debug/pprof/ there. They are off by default."`
	ConsoleAddr string        `placeholder:"ADDR" help:"Serve the operator's console there: a loopback address, such as 127.0.0.1:8081. It is off by default."`
	Dev         bool          `env:"-" help:"For development: the console also shows each model request, and calls tools in open pages. It needs --console-addr."`
	Grace       time.Duration `default:"8s" help:"How long a shutdown waits for answers under way. The rest resume at the next start."`
	LogFormat   string        `default:"text" enum:"text,json" help:"text or json."`
}

type serveCommand struct{}

func (serveCommand) Run(ctx context.Context, where storeFlags, c *serveFlags) (err error) {
	log := slog.New(slog.NewTextHandler(os.Stderr, nil))
	if c.LogFormat == "json" {
		log = slog.New(slog.NewJSONHandler(os.Stderr, nil))
	}
	slog.SetDefault(log)
	// From here on, so that one which comes during the start does not end the process.
	hangUps := make(chan os.Signal, 1)
	signal.Notify(hangUps, syscall.SIGHUP)
	if err := c.checkAddr(); err != nil {
		return err
	}
	if c.Dev && c.ConsoleAddr == "" {
		return errDevWithoutConsole
	}
	file, err := c.load()
	if err != nil {
		return err
	}
	engineOptions, webOptions, err := c.options(file)
	if err != nil {
		return err
	}

	st, err := where.open(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, st.Close()) }()
	// Before the engine, which resumes runs at once: a start that fails should not touch them.
	listener, err := net.Listen("tcp", c.Addr)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --addr", err)
	}
	defer listener.Close()

	var consoleAt *consoleAddress
	if c.ConsoleAddr != "" {
		if consoleAt, err = openConsole(c.ConsoleAddr); err != nil {
			return err
		}
		defer consoleAt.Close()
	}

	var stopTracing func()
	engineOptions.TracerProvider, stopTracing = otlp.Start(ctx, releaseName(), st.Node())
	defer stopTracing()

	count := func(h *handlers.Handler) http.Handler { return h }
	if c.MetricsAddr != "" {
		m, stop, err := metrics.Serve(c.MetricsAddr)
		if err != nil {
			return fmt.Errorf("%w; choose another address with --metrics-addr", err)
		}
		defer stop()
		engineOptions.Hooks, count = m.Hooks(), m.Count
	}
	var development *console.Development
	if c.Dev {
		var stop func()
		development, stop = startDevelopment(st)
		defer stop()
		engineOptions.Hooks.Request, webOptions.OnPage = development.Recorder.Record, development.Pages.Take
	}
	running := &reloader{flags: c, where: where, isDemo: webOptions.Home != nil, onPage: webOptions.OnPage}
	running.releaseMCP, err = running.mcp.Attach(ctx, file, engineOptions.Agents)
	if err != nil {
		return err
	}
	defer running.disconnect()
	engineOptions.Store = st
	eng, err := engine.New(engineOptions)
	if err != nil {
		return c.inConfig(err)
	}
	defer func() { err = errors.Join(err, eng.Close()) }()
	webOptions.Engine = eng
	handler, err := handlers.New(webOptions)
	if err != nil {
		return err
	}
	if where.DatabaseURL == "" {
		// Some file systems have no sockets. That is no reason not to serve.
		if stop, err := (admin.Local{Store: st, Engine: eng}).Serve(where.Data); err != nil {
			slog.Warn("the operator's commands will need the server stopped", "error", err)
		} else {
			defer stop()
		}
	}
	if consoleAt != nil {
		stop := consoleAt.serve(console.Options{Store: st, Engine: eng, Development: development})
		defer stop()
	}
	running.engine, running.handler = eng, handler
	stopReloading := running.watch(ctx, hangUps)
	defer stopReloading()
	return c.serve(ctx, listener, count(handler), eng, handler.Close)
}

func (c *serveFlags) checkAddr() error {
	if c.PublicURL == "" && !handlers.IsLoopback(c.Addr) {
		return fmt.Errorf("--addr %s would let other machines use your model; set --public-url to serve them, or listen on 127.0.0.1", c.Addr)
	}
	return nil
}

// load reads the config file. Without one, the config is empty.
func (c *serveFlags) load() (*config.File, error) {
	if c.Config == "" {
		return &config.File{}, nil
	}
	return config.Load(c.Config)
}

// options joins the flags to the config, and falls back on the demo if it has no agents.
func (c *serveFlags) options(file *config.File) (eng engine.Options, web handlers.Options, err error) {
	var model engine.Model
	if c.Model != "" {
		if model, err = config.ModelFlag(c.Model); err != nil {
			return eng, web, err
		}
	}
	if eng, err = file.Engine(model); err != nil {
		return eng, web, err
	}
	if web, err = file.Handlers(); err != nil {
		return eng, web, err
	}
	web.PublicURL, web.Anonymous = c.PublicURL, c.Anonymous
	if c.PublicURL != "" && !c.Anonymous && len(web.JWTSecret) == 0 && web.JWKS == nil && web.OIDC == nil {
		slog.Warn("nobody can sign in; set ERRAND_JWT_SECRET, configure jwks or oidc, or let everyone in with --anonymous")
	}
	if len(eng.Agents) == 0 {
		if model == nil {
			model = offline.New()
		}
		_, isOffline := model.(*offline.Model)
		eng.Agents = []engine.Agent{demo.Agent(model, isOffline), demo.OfficeAgent(model, isOffline)}
		web.Home = demo.Handler(isOffline)
		web.Modules = append(web.Modules, handlers.ModuleSet{ReadyMade: handlers.ReadyMadeModules()})
	}
	return eng, web, nil
}

func (c *serveFlags) inConfig(err error) error {
	if c.Config == "" {
		return err
	}
	return fmt.Errorf("%s: %w", c.Config, err)
}

// serve runs until ctx ends, then lets answers and commands under way finish.
func (c *serveFlags) serve(ctx context.Context, listener net.Listener, handler http.Handler, eng *engine.Engine, endStreams func()) error {
	server := &http.Server{
		Handler: handler, ReadHeaderTimeout: 20 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
		// These drop a client that stalls. Neither ends a stream, which sets its own deadline for each write.
		ReadTimeout: 5 * time.Minute, WriteTimeout: 15 * time.Minute,
		ErrorLog: slog.NewLogLogger(slog.Default().Handler(), slog.LevelWarn),
	}
	tuneCollector()
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	url := cmp.Or(c.PublicURL, "http://"+listener.Addr().String())
	slog.Info("Errand is listening", "addr", listener.Addr().String(), "url", strings.TrimSuffix(url, "/")+"/")

	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	slog.Info("shutting down")
	grace, cancel := context.WithTimeout(context.Background(), c.Grace)
	defer cancel()
	// Shutdown stops new connections now, while open streams still show the answers that finish.
	stopped := make(chan error, 1)
	go func() { stopped <- server.Shutdown(context.WithoutCancel(ctx)) }()
	if eng.Drain(grace) != nil {
		slog.Warn("some answers were not finished; they resume at the next start, or on another node")
	}
	endStreams()
	select {
	case <-stopped:
	case <-time.After(time.Second):
		_ = server.Close() // what is left is a client that has stalled
		<-stopped
	}
	return nil
}
