package features

import "testing"

// A client is one user of one interface. It does as little as it can with what
// it is sent, and fails the benchmark on an error.
type client interface {
	// prepare does beforehand what is the client's own work, such as encoding a script.
	prepare(s script)
	// join gets ready for turns in a thread, which need not exist. turn plays the script once.
	join(thread string) (turn, leave func())
	// open reads a thread as its interface shows it: the page its last turns, the others all of it.
	open(thread string)
}

// A commander has every command of the JSON API, which AG-UI has not.
type commander interface {
	converse(thread string) *conversation
}

// A lister can also read the first page of the user's threads.
type lister interface{ list(search string) }

// An exporter can also download a thread.
type exporter interface{ export(thread, format string) }

// A visitor is who a client acts for, and where.
type visitor struct {
	*site
	b       *testing.B
	subject string
}
