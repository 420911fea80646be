package e2e

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/server/console"
	"github.com/errand-chat/errand/internal/testkit/browsertest"
	"github.com/errand-chat/errand/internal/testkit/modeltest"
	"github.com/errand-chat/errand/internal/testkit/pgtest"
	"github.com/errand-chat/errand/internal/testkit/sample"
	"github.com/errand-chat/errand/internal/testkit/servertest"
	"github.com/errand-chat/errand/store/bolt"
)

const consoleToken = "the-token-of-the-console"

// consoleLink returns the latest that the server has logged.
func consoleLink(s *servertest.Server) string {
	links := regexp.MustCompile(`the console is open" link="?([^"\s]+)`).FindAllStringSubmatch(s.Log(), -1)
	return links[len(links)-1][1]
}

// askConsole makes a request with the token in the server's link, or else with consoleToken.
func askConsole(t *testing.T, s *servertest.Server, method, path string) (status int, body string) {
	t.Helper()
	link, _ := url.Parse(consoleLink(s))
	req, _ := http.NewRequest(method, "http://"+link.Host+path, nil)
	req.Header.Set("Authorization", "Bearer "+cmp.Or(link.Query().Get("token"), consoleToken))
	res, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer res.Body.Close()
	read, _ := io.ReadAll(res.Body)
	return res.StatusCode, string(read)
}

// consolePage returns a page once it has caught up with the store.
func consolePage(t *testing.T, s *servertest.Server, path string) (page string) {
	t.Helper()
	servertest.Eventually(t, "the console to catch up", func() bool {
		var status int
		status, page = askConsole(t, s, http.MethodGet, "/"+path)
		if _, poll, behind := strings.Cut(page, `id="freshness"`); behind {
			path = strings.ReplaceAll(regexp.MustCompile(`hx-get="/([^"]*)`).FindStringSubmatch(poll)[1], "&amp;", "&")
			return false
		}
		return status != http.StatusNoContent
	})
	return page
}

func TestConsoleRefusesAnUnsafeStart(t *testing.T) {
	t.Parallel()
	operate(t, t.TempDir(), false, "--addr 127.0.0.1:0 --console-addr :0", "--console-addr :0 is not a loopback address")
	operate(t, t.TempDir(), false, "export --days=-1", "--days is a number")
}

func TestConsoleAndExportOnBothStores(t *testing.T) {
	for _, store := range []string{"bbolt", "PostgreSQL"} {
		t.Run(store, func(t *testing.T) {
			t.Parallel()
			options, where := operated(t, nil), ""
			options.Config = strings.Replace(options.Config, "name: test,", "name: test, prices: {input: 1000, output: 4000},", 1)
			var chat *servertest.Server
			if store == "PostgreSQL" {
				where = " --database-url " + pgtest.Start(t).URL(t)
				options.Args = strings.Fields(where)
				chat = servertest.Start(t, options) // the console's node serves no turn
			}
			options.Args = append(options.Args, "--console-addr", "127.0.0.1:0")
			options.Env = append(options.Env, "ERRAND_CONSOLE_TOKEN="+consoleToken)
			server := servertest.Start(t, options)
			if chat == nil {
				chat = server
			}
			expect := func(path, want string, wanted bool) {
				t.Helper()
				if page := consolePage(t, server, path); strings.Contains(page, want) != wanted {
					t.Errorf("that /%s has %q should be %v:\n%s", path, want, wanted, page)
				}
			}
			expect("", "No runs to show", true)

			ada := asAda(t, chat)
			ada.Send("t", "studio", "Remove the cube")
			ada.WaitStatus("t", "suspended")
			expect("threads?waiting", "Remove the cube", true)
			carryOut(ada)
			ada.WaitStatus("t", "done")
			ada.Send("f", "studio", "Please fail")
			ada.WaitStatus("f", "failed")
			expect("threads?waiting", "Remove the cube", false)
			expect("threads?failed", "Please fail", true)
			expect("threads?failed", "Remove the cube", false)
			thread := "thread?thread=t&owner=" + url.QueryEscape(adaOwner)
			expect(thread, "Edited and approved", true)
			expect("thread?thread=t&owner=%00", "no such thread", true)
			expect("threads?page=0", "page is a number", true)

			exported := operate(t, server.Dir, true, "export"+where, `"type":"thread"`, `"text":"It is gone."`, `"runs":2,"failed":1`, `"cost":0.06,`)
			for line := range strings.Lines(exported) {
				if !json.Valid([]byte(line)) {
					t.Errorf("this line is not JSON: %s", line)
				}
			}
			if failed := operate(t, server.Dir, true, "export --failed --figures-only"+where, `"runs":1,"failed":1`); strings.Contains(failed, "Please") {
				t.Errorf("the figures hold a user's text: %s", failed)
			}
			server.Restart()
			expect("users", ">0.060<", true)
			expect("export", `"text":"It is gone."`, true)

			operate(t, server.Dir, true, "erase "+adaOwner+where)
			for path, gone := range map[string]string{"": "studio", "threads": "cube", "users": "ada", "tools": "remove", thread: "cube"} {
				expect(path, ">"+gone+"<", false)
				expect(path, "cube", false)
			}
			if strings.Contains(server.Log(), consoleToken) {
				t.Error("the log has the operator's own token")
			}
			if status, _ := server.Client(consoleToken).Do(http.MethodGet, "/export", nil); status != http.StatusNotFound {
				t.Errorf("the chat's address answers /export with %d", status)
			}
		})
	}
}

// consoleScreen runs axe-core on the page and checks that it fits: dark on a phone, light on a desktop.
// With -screenshots it covers the other two pairings too.
func consoleScreen(t *testing.T, tab *browsertest.Tab, name string) {
	t.Helper()
	tab.WaitFor(`!document.querySelector("#freshness")`)
	for i, look := range []struct {
		scheme string
		width  int
	}{{"dark", 360}, {"light", 360}, {"dark", 1280}, {"light", 1280}} {
		if *screenshots == "" && (i == 1 || i == 2) {
			continue
		}
		tab.Viewport(look.width, 1000)
		tab.ColorScheme(look.scheme)
		tab.WaitFor(`document.getAnimations().length === 0`)
		tab.CheckAccessibility()
		if tab.Bool(`document.documentElement.scrollWidth > document.documentElement.clientWidth`) {
			t.Errorf("%s is wider than %d pixels", name, look.width)
		}
		if *screenshots != "" {
			tab.Screenshot(filepath.Join(*screenshots, fmt.Sprintf("console-%s-%d-%s.png", name, look.width, look.scheme)))
		}
	}
}

func TestConsoleScreens(t *testing.T) {
	data := t.TempDir()
	st, err := bolt.Open(data)
	if err == nil {
		_, err = engine.Copy(t.Context(), sample.Month(t), st)
	}
	if err != nil || st.Close() != nil {
		t.Fatal(err)
	}
	server := servertest.Start(t, servertest.Options{Args: []string{"--data", data, "--console-addr", "127.0.0.1:0"}})
	browser := browsertest.New(t)
	tab := browser.Open(consoleLink(server))
	tab.WaitText("Models")
	consoleScreen(t, tab, "overview")
	tab.ClickSelector(".plot summary")
	tab.WaitSelector(".plot details[open] td")

	for _, page := range []string{"Users", "Tools", "Threads"} {
		tab.ClickSelector(fmt.Sprintf(`nav a[href="/%s"]`, strings.ToLower(page)))
		tab.WaitFor(`document.readyState === "complete" && document.title.startsWith("` + page + `")`)
		consoleScreen(t, tab, strings.ToLower(page))
	}
	tab.Click("Next")
	tab.WaitText("51–100 of")
	tab.WaitFor(`document.readyState === "complete"`)
	tab.Click("Rated bad")
	tab.WaitFor(`location.search.includes("rated-bad") && [...document.querySelectorAll("tbody tr")].every((row) => row.textContent.includes("Rated bad"))`)
	tab.Eval(`[...document.querySelectorAll("tbody th a")].find((link) => link.textContent.startsWith("Refund")).click()`)
	tab.WaitText("That is not the one I meant.")
	consoleScreen(t, tab, "thread")
	browser.CheckConsole()

	before := consoleLink(server)
	server.Restart()
	link, _ := url.Parse(consoleLink(server))
	_, oldToken, _ := strings.Cut(before, "token=")
	tab.Go("http://" + link.Host + "/sign-in?token=" + oldToken)
	tab.WaitText("That is not this server's token.")
	consoleScreen(t, tab, "sign-in")
	tab.Fill("Token", link.Query().Get("token"))
	tab.Click("Sign in")
	tab.WaitText("Models")
}

func TestConsoleShowsMarkupAsText(t *testing.T) {
	const markup = `"><b id=injected>'</title></svg>&lt;`
	model := modeltest.New(t, func(r *modeltest.Request) modeltest.Reply {
		if len(r.Results) > 0 {
			return modeltest.Reply{Reasoning: markup, Text: markup + strings.Repeat("long", 100)}
		}
		input, _ := json.Marshal(map[string]string{markup: markup})
		return modeltest.Calling(markup, string(input))
	})
	server := servertest.Start(t, servertest.Options{
		Args: []string{"--console-addr", "127.0.0.1:0"}, Env: []string{"ERRAND_JWT_SECRET=" + operatorSecret},
		Config: fmt.Sprintf("models: {main: {api: openai-chat, name: test, base_url: %q}}\nagents: [{slug: studio}]", model.URL),
	})
	user := server.Client(servertest.Token(t, operatorSecret, markup, servertest.Patience))
	user.Send("t", "studio", markup)
	user.WaitStatus("t", "done")

	browser := browsertest.New(t)
	tab := browser.Open(consoleLink(server))
	origin, owner := tab.String("location.origin"), url.QueryEscape("errand:jwt::"+markup)
	for _, path := range []string{"/users", "/tools?owner=" + owner, "/threads?user=" + url.QueryEscape(markup), "/thread?thread=t&owner=" + owner} {
		tab.Go(origin + path)
		tab.WaitText(markup)
		if tab.Bool(`!!document.querySelector("#injected")`) {
			t.Errorf("%s takes a user's text for markup", path)
		}
	}
	consoleScreen(t, tab, "markup")
	browser.CheckConsole()
}

// A heldStore gives no log until it is let go.
type heldStore struct {
	engine.Store
	hold chan struct{}
}

func (s heldStore) Records(ctx context.Context, key engine.Key, after uint64, limit int) ([]engine.Record, error) {
	select {
	case <-s.hold:
	case <-ctx.Done():
	}
	return s.Store.Records(ctx, key, after, limit)
}

func TestConsoleSaysThatItIsStillCountingAndThenCatchesUp(t *testing.T) {
	listener, err := console.Listen("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	st := heldStore{sample.Month(t), make(chan struct{})}
	defer console.Serve(listener, console.Options{Store: st, Token: consoleToken})()
	browser := browsertest.New(t)
	tab := browser.Open("http://" + listener.Addr().String() + "/sign-in?token=" + consoleToken)
	tab.WaitText("Still counting: 0 of")
	tab.CheckAccessibility()
	tab.Fill("User", "half typed")
	close(st.hold)
	tab.WaitFor(`!document.querySelector("#freshness") && !!document.querySelector(".plot rect.series-0")?.getBBox().height`)
	if typed := tab.String(`document.activeElement.value`); typed != "half typed" {
		t.Errorf("the field has %q after the update", typed)
	}
	tab.Press("Enter")
	tab.WaitText("No runs to show")
	browser.CheckConsole()
}
