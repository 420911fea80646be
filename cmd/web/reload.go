package main

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"sync"

	"github.com/errand-chat/errand/config"
	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/handlers"
	"github.com/errand-chat/errand/store/memory"
)

// A reloader gives a running server the config as it is now.
type reloader struct {
	flags   *serveFlags
	where   storeFlags
	engine  *engine.Engine
	handler *handlers.Handler
	// isDemo says that the config in force has no agents of its own.
	isDemo bool
	// onPage is set under --dev.
	onPage func(engine.User, handlers.PageReport)

	mcp config.MCPPool
	// releaseMCP lets go of the MCP servers of the config in force. retiring does so for earlier ones.
	releaseMCP func()
	retiring   sync.WaitGroup
}

// watch reloads at each signal, until ctx ends or stop is called.
func (r *reloader) watch(ctx context.Context, signals <-chan os.Signal) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var watching sync.WaitGroup
	watching.Go(func() {
		for {
			select {
			case <-signals:
				r.reload(ctx)
			case <-ctx.Done():
				return
			}
		}
	})
	return func() {
		cancel()
		watching.Wait()
	}
}

func (r *reloader) reload(ctx context.Context) {
	if err := r.replaceConfig(ctx); err != nil {
		slog.Error("the config was not reloaded; the old one stays", "error", err)
		return
	}
	if r.where.secretHasChanged() {
		slog.Warn("a changed setting needs a restart", "setting", "ERRAND_DATABASE_URL_FILE")
	}
	slog.Info("the config was reloaded")
}

func (r *reloader) replaceConfig(ctx context.Context) error {
	file, err := r.flags.load()
	if err != nil {
		return err
	}
	engineOptions, webOptions, err := r.flags.options(file)
	if err != nil {
		return err
	}
	webOptions.OnPage = r.onPage
	// A file that is half written may be empty, and must not put the demo in place of the agents.
	isDemo := webOptions.Home != nil
	if isDemo && !r.isDemo {
		return r.flags.inConfig(errors.New("the file has no agents; to run the demo, restart"))
	}
	release, err := r.mcp.Attach(ctx, file, engineOptions.Agents)
	if err != nil {
		return err
	}
	// The engine and the handler take a config one after the other, so both must be known to accept it.
	var waitForOld func()
	err = r.flags.rehearse(engineOptions, webOptions)
	if err == nil {
		waitForOld, err = r.engine.Reload(engineOptions)
	}
	if err != nil {
		release()
		return err
	}
	releaseOld := r.releaseMCP
	r.releaseMCP, r.isDemo = release, isDemo
	r.retiring.Go(func() {
		waitForOld()
		releaseOld()
	})
	return r.handler.Reload(webOptions)
}

// disconnect ends every MCP connection. The engine must have closed.
func (r *reloader) disconnect() {
	r.releaseMCP()
	r.retiring.Wait()
}

// rehearse returns the error that a start with these options would have. It touches no store.
func (c *serveFlags) rehearse(engineOptions engine.Options, webOptions handlers.Options) error {
	engineOptions.Store, engineOptions.Logger = memory.New(), slog.New(slog.DiscardHandler)
	eng, err := engine.New(engineOptions)
	if err != nil {
		return c.inConfig(err)
	}
	webOptions.Engine = eng
	handler, err := handlers.New(webOptions)
	if err == nil {
		handler.Close()
	}
	return errors.Join(err, eng.Close())
}
