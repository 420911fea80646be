package main

import (
	"context"
	"fmt"
	"os"

	"github.com/errand-chat/errand/internal/server/admin"
	"github.com/errand-chat/errand/internal/server/report"
)

type exportCommand struct {
	Days        int    `env:"-" placeholder:"N" help:"Only the last N days, in UTC, with today. The default is all time."`
	Agent       string `env:"-" help:"Only this agent's threads."`
	Owner       string `env:"-" help:"Only this owner's threads."`
	User        string `env:"-" placeholder:"TEXT" help:"Only the threads of owners whose id contains this."`
	Thread      string `env:"-" help:"Only threads with this id."`
	Tool        string `env:"-" help:"Only threads that have called this tool."`
	Failed      bool   `env:"-" help:"Only threads with a run that failed."`
	Waiting     bool   `env:"-" help:"Only threads that wait for their user."`
	RatedBad    bool   `env:"-" help:"Only threads with an answer that is rated bad."`
	FiguresOnly bool   `env:"-" help:"Leave out the threads, and so all that users wrote."`
}

func (c *exportCommand) Run(ctx context.Context, where storeFlags) error {
	export := report.Export{FiguresOnly: c.FiguresOnly, Filter: report.Filter{
		Days: c.Days, Agent: c.Agent, Owner: c.Owner, User: c.User, Thread: c.Thread, Tool: c.Tool,
		Failed: c.Failed, Waiting: c.Waiting, RatedBad: c.RatedBad,
	}}
	if err := export.Check(); err != nil {
		return fmt.Errorf("--%w", err)
	}
	return where.ask(ctx, admin.Request{Op: admin.Export, Export: export}, os.Stdout)
}
