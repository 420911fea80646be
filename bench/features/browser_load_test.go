package features

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/errand-chat/errand/internal/testkit/browsertest"
)

// A visit is one row of the Browser table: from navigating to a page until a
// message, sent as early as the page takes one, reaches the server.
type visit struct {
	name, title string
	warm        bool
}

func visits() []visit {
	return []visit{
		{"cold", "First load until a message is sent, kB", false},
		{"warm", "… with a warm cache", true},
	}
}

func (v visit) run(b *testing.B, embedded bool) figures {
	var w *website
	sent := make(chan figures, 1)
	w = newWebsite(b, embedded, 1, func(r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/messages") {
			sent <- figures{"wire-kB": float64(w.wire.Load()) / 1000}
		}
	})
	send := `addEventListener("DOMContentLoaded", () => {` + submit("Hello") + `})`
	if embedded {
		send = `customElements.whenDefined("errand-chat").then(() => document.querySelector("errand-chat").send("Hello"))`
	}
	browser := browsertest.New(b)
	return measure(b, func() figures {
		if !v.warm {
			browser = browsertest.New(b)
		}
		tab := browser.Open("about:blank")
		defer tab.Close()
		tab.BeforeLoad(send)
		w.wire.Store(0)
		tab.Go(w.url)
		select {
		case f := <-sent:
			// A message that is left unconfirmed would come back as the next visit's draft.
			w.chat(tab).WaitSelector("#thread[data-status=done]")
			return f
		case <-time.After(time.Minute):
			b.Fatal("the page sent no message")
			return nil
		}
	})
}
