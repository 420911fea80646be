// Command web is the Errand server, with the commands that look after its data.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
)

type commands struct {
	storeFlags

	Serve serveCommand `cmd:"" default:"withargs" help:"Run the server. This is the default."`
}

func main() {
	var cli commands
	parsed := kong.Parse(&cli,
		kong.Description("Errand: a self-hosted chat server whose agent acts in the user's browser."),
		kong.DefaultEnvars("ERRAND"),
	)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal then ends the process at once
	parsed.BindTo(ctx, (*context.Context)(nil))
	if err := parsed.Run(cli.storeFlags); err != nil {
		fmt.Fprintln(os.Stderr, "errand:", err)
		os.Exit(1)
	}
}
