// Command web is the Errand server, with the commands that look after its data.
package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"
)

type commands struct {
	storeFlags
	// The server's flags are at the top level, so that --help shows them.
	serveFlags
	// It has no variable: ERRAND_VERSION is what a compose file would call an image's tag.
	Version kong.VersionFlag `env:"-" help:"Print the version and exit."`

	Serve        serveCommand        `cmd:"" default:"1" help:"Run the server. This is the default."`
	Validate     validateCommand     `cmd:"" help:"Check the config, and try its models and MCP servers. No store is opened."`
	Test         testCommand         `cmd:"" help:"Play scenarios against the agents, with canned tool results. No store is opened."`
	Threads      threadsCommand      `cmd:"" help:"List threads, with their owners and open calls."`
	History      historyCommand      `cmd:"" help:"Show one thread's calls, approvals and results."`
	Export       exportCommand       `cmd:"" help:"Write threads with their timelines, and the console's figures, as JSON Lines."`
	Erase        eraseCommand        `cmd:"" help:"Delete all of one owner's threads and files."`
	Delete       deleteCommand       `cmd:"" help:"Delete one thread, also a damaged one."`
	Check        checkCommand        `cmd:"" help:"Verify every thread, event and file."`
	Backup       backupCommand       `cmd:"" help:"Copy the bbolt store to a file, also while the server runs."`
	Restore      restoreCommand      `cmd:"" help:"Make a backup the store of an empty data folder."`
	Salvage      salvageCommand      `cmd:"" help:"Like restore, for a damaged store or backup: save what is whole, and name the rest."`
	MarkRestored markRestoredCommand `cmd:"" help:"Say that the store came back from a snapshot, so that its waiting calls ask first. Stop every node first."`
	Compact      compactCommand      `cmd:"" help:"Shrink the bbolt store. Stop the server first."`
	Copy         copyCommand         `cmd:"" help:"Copy the bbolt store into PostgreSQL. Stop the server first."`
}

// dropEmptyVariables makes an empty ERRAND_* variable an unset one. Compose files
// and env templates pass on that way whatever was left blank.
func dropEmptyVariables() {
	for _, entry := range os.Environ() {
		if name, value, _ := strings.Cut(entry, "="); value == "" && strings.HasPrefix(name, "ERRAND_") {
			_ = os.Unsetenv(name) // fails only for a name that no variable can have
		}
	}
}

// release is for a build outside Git to set, with -ldflags "-X main.release=v1.2.3".
var release string

func version() string { return fmt.Sprintf("errand %s %s", releaseName(), runtime.Version()) }

// releaseName falls back on what the Go tool has recorded: a tag, or else the commit with its time.
func releaseName() string {
	recorded := "(unknown)"
	if built, ok := debug.ReadBuildInfo(); ok {
		recorded = built.Main.Version
	}
	return cmp.Or(release, recorded)
}

func main() {
	dropEmptyVariables()
	var cli commands
	parsed := kong.Parse(&cli,
		kong.Description("Errand: a self-hosted chat server whose agent acts in the user's browser."),
		kong.DefaultEnvars("ERRAND"),
		kong.Vars{"version": version()},
	)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal then ends the process at once
	parsed.BindTo(ctx, (*context.Context)(nil))
	err := cli.readSecret()
	if err == nil {
		err = parsed.Run(cli.storeFlags, &cli.serveFlags)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "errand:", err)
		os.Exit(exitCodeOf(err))
	}
}
