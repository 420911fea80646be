package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"time"

	"github.com/errand-chat/errand/config"
	"github.com/errand-chat/errand/internal/server/otlp"
)

type validateCommand struct {
	File    string        `arg:"" optional:"" help:"The config to check, in place of --config."`
	Timeout time.Duration `default:"1m" env:"-" help:"How long the models may take to answer."`
}

func (v validateCommand) Run(ctx context.Context, c *serveFlags) error {
	slog.SetDefault(slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn})))
	if v.File != "" {
		c.Config = v.File
	}
	if c.Config == "" && c.Model == "" {
		return errors.New("there is nothing to validate; name a file with --config, or a model with --model")
	}
	trials := append(v.try(ctx, c), tryTraces(ctx)...)
	faults := 0
	for _, trial := range trials {
		if trial.Err == nil {
			fmt.Printf("ok    %s: %s\n", trial.Subject, trial.Found)
			continue
		}
		faults++
		fmt.Printf("FAIL  %s: %v\n", trial.Subject, trial.Err)
	}
	if faults > 0 {
		return fmt.Errorf("%d of %d checks failed", faults, len(trials))
	}
	return nil
}

// try returns the config's own trial, and then those of its models and MCP servers if the file can be read.
func (v validateCommand) try(ctx context.Context, c *serveFlags) []config.Trial {
	file, err := c.load()
	if err != nil {
		return []config.Trial{{Subject: "config", Err: err}}
	}
	var pool config.MCPPool
	servers, release := pool.Try(ctx, file)
	defer release()
	own := config.Trial{Subject: "config", Found: "the server would start", Err: c.checkStart(ctx, file, &pool)}

	ctx, cancel := context.WithTimeout(ctx, v.Timeout)
	defer cancel()
	models := file.TryModels(ctx)
	// A flag that is bad is the config's fault, and one that is unset names no model.
	if model, err := config.ModelFlag(c.Model); err == nil {
		models = append(models, config.TryModel(ctx, c.Model, model))
	}
	return slices.Concat([]config.Trial{own}, models, servers)
}

// tryTraces checks the OTEL_ variables, if they ask for traces. It sends nothing.
func tryTraces(ctx context.Context) []config.Trial {
	protocol, err := otlp.Protocol(ctx)
	if protocol == "" && err == nil {
		return nil
	}
	return []config.Trial{{Subject: "traces", Found: "they would be sent by " + protocol, Err: err}}
}

// checkStart returns the mistake in the flags or the file that would stop a start.
func (c *serveFlags) checkStart(ctx context.Context, file *config.File, pool *config.MCPPool) error {
	if err := c.checkAddr(); err != nil {
		return err
	}
	engineOptions, webOptions, err := c.options(file)
	if err != nil {
		return err
	}
	release, err := pool.Attach(ctx, file, engineOptions.Agents)
	if err != nil {
		return err
	}
	defer release()
	return c.rehearse(engineOptions, webOptions)
}
