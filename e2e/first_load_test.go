package e2e

import (
	"fmt"
	"net/http"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/errand-chat/errand/internal/testkit/browsertest"
	"github.com/errand-chat/errand/internal/testkit/servertest"
)

// A link stands between a browser and the chat server. It notes each request, and can hold it back as a network would.
type link struct {
	origin string

	mu       sync.Mutex
	requests []string
	// messageAt is when the last message got through to the server.
	messageAt time.Time
}

// newLink serves chat.test from the server at addr, which need not have started.
func newLink(t testing.TB, addr string, delay time.Duration) *link {
	t.Helper()
	l := &link{}
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: addr})
	proxy.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	l.origin = browsertest.Site(t, "chat.test", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		l.mu.Lock()
		l.requests = append(l.requests, r.Method+" "+r.URL.Path)
		if strings.HasSuffix(r.URL.Path, "/messages") {
			l.messageAt = time.Now().Add(delay)
		}
		l.mu.Unlock()
		time.Sleep(delay)
		proxy.ServeHTTP(w, r)
	}))
	return l
}

// take returns the requests since it was last called.
func (l *link) take() []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	requests := l.requests
	l.requests = nil
	return requests
}

func (l *link) messageArrived() time.Time {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.messageAt
}

func (l *link) hasSeen(suffix string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.ContainsFunc(l.requests, func(request string) bool { return strings.HasSuffix(request, suffix) })
}

// A stockSite is a server with no config, behind a link, and another site that embeds it.
type stockSite struct {
	*link
	// host has the pages /inline, /launcher and /signed-in, which has a launcher and a token.
	host string
}

func newStockSite(t testing.TB, binary string, delay time.Duration) *stockSite {
	t.Helper()
	addr := servertest.FreeAddr(t)
	s := &stockSite{link: newLink(t, addr, delay)}
	pages := http.NewServeMux()
	signIn := fmt.Sprintf(`document.querySelector("errand-chat").getToken = () => %q`, servertest.Token(t, stageSecret, "ada", time.Hour))
	for path, element := range map[string]string{
		"/inline":    `<errand-chat agent="demo"></errand-chat>`,
		"/launcher":  `<errand-chat agent="demo" launcher></errand-chat>`,
		"/signed-in": `<errand-chat agent="demo" launcher auth="token"></errand-chat><script>` + signIn + `</script>`,
	} {
		pages.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprintf(w, `<!doctype html><title>Host</title><script type="module" src="%s/embed.js"></script>%s
				<script>addEventListener("errand-ready", () => (window.ready = true))</script>`, s.origin, element)
		})
	}
	s.host = browsertest.Site(t, "host.test", pages)
	servertest.Start(t, servertest.Options{
		Binary: binary, Addr: addr, Args: []string{"--anonymous", "--public-url", s.origin},
		Env: []string{"ERRAND_JWT_SECRET=" + stageSecret}, Config: fmt.Sprintf("embed_origins: [%q]", s.host),
	})
	return s
}

// linger gives a page the time to make the requests that it should not make. A slow machine can only hide one.
func linger(page *browsertest.Page) {
	page.Eval(`new Promise((resolve) => setTimeout(resolve, 500))`)
}

func TestFirstLoadMakesFewRequests(t *testing.T) {
	t.Parallel()
	s := newStockSite(t, "", 0)
	for address, most := range map[string]int{s.origin + "/chat/demo": 6, s.host + "/inline": 8} {
		tab := browsertest.New(t).Open(address)
		chat := tab.Page
		if strings.HasPrefix(address, s.host) {
			chat = tab.Frame("errand-chat")
		}
		chat.WaitSelector("#thread[data-thread]")
		chat.WaitSelector("#threads .empty")
		servertest.Eventually(t, "the ready-made modules", func() bool { return s.hasSeen("/module-sets/all.js") })
		linger(chat)
		if requests := s.take(); len(requests) > most {
			t.Errorf("%s made %d requests, and may make %d: %q", address, len(requests), most, requests)
		}
		tab.Close()
	}
}
