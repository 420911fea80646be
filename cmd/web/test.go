package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/errand-chat/errand/config"
	"github.com/errand-chat/errand/internal/server/scenario"
)

type testCommand struct {
	Files    []string      `arg:"" name:"file" help:"YAML files of scenarios. docs/testing.md describes them."`
	Repeat   int           `default:"1" env:"-" help:"How often each scenario is played."`
	MinPass  string        `default:"100%" env:"-" help:"The share of its plays that each scenario must pass, such as 80% or 0.8."`
	Only     string        `env:"-" placeholder:"TEXT" help:"Play only the scenarios whose name contains this."`
	Parallel int           `default:"1" env:"-" help:"How many plays run at once."`
	Timeout  time.Duration `default:"5m" env:"-" help:"How long one play may take."`
}

// An exitError ends the process with its own code.
type exitError struct {
	error
	code int
}

func exitCodeOf(err error) int {
	if exit, ok := errors.AsType[exitError](err); ok {
		return exit.code
	}
	return 1
}

func (t testCommand) Run(ctx context.Context, c *serveFlags) error {
	slog.SetDefault(slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn})))
	switch err := t.play(ctx, c); {
	case err == nil, errors.Is(err, scenario.ErrFailed):
		return err
	case errors.Is(err, scenario.ErrNoVerdict):
		return exitError{err, 3}
	default:
		return exitError{err, 2}
	}
}

func (t testCommand) play(ctx context.Context, c *serveFlags) error {
	suite, err := t.suite()
	if err != nil {
		return err
	}
	file, err := c.load()
	if err != nil {
		return err
	}
	file = file.ForTests()
	if suite.Engine, _, err = c.options(file); err != nil {
		return err
	}
	// A server that is away would leave its tools out, and the scenarios would get the blame.
	var pool config.MCPPool
	trials, disconnect := pool.Try(ctx, file)
	defer disconnect()
	for _, trial := range trials {
		if trial.Err != nil {
			return fmt.Errorf("%w: %s did not list its tools: %w", scenario.ErrNoVerdict, trial.Subject, trial.Err)
		}
	}
	release, err := pool.Attach(ctx, file, suite.Engine.Agents)
	if err != nil {
		return err
	}
	defer release()
	return suite.Run(ctx, os.Stdout)
}

// suite checks the flags and reads the files.
func (t testCommand) suite() (s scenario.Suite, err error) {
	if t.Repeat < 1 || t.Repeat > 10_000 || t.Parallel < 1 || t.Timeout <= 0 {
		return s, errors.New("--repeat is 1 to 10000, and --parallel and --timeout are above 0")
	}
	s = scenario.Suite{Repeat: t.Repeat, Only: t.Only, Parallel: t.Parallel, Timeout: t.Timeout}
	if s.MinPass, err = parseShare(t.MinPass); err != nil {
		return s, err
	}
	for _, path := range t.Files {
		scenarios, err := scenario.Load(path)
		if err != nil {
			return s, err
		}
		s.Scenarios = append(s.Scenarios, scenarios...)
	}
	return s, nil
}

func parseShare(written string) (float64, error) {
	number, isPercent := strings.CutSuffix(written, "%")
	share, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if isPercent {
		share /= 100
	}
	if isShare := share >= 0 && share <= 1; err != nil || !isShare {
		return 0, fmt.Errorf("--min-pass %s is not a share of the plays; write it as 80%% or 0.8", written)
	}
	return share, nil
}
