package console

import (
	"flag"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/errand-chat/errand/internal/testkit/modeltest"
	"github.com/errand-chat/errand/internal/testkit/servertest"
)

var threads = flag.Int("threads", 0, "how many threads the store has")

const token = "the-token-of-the-console"

func TestMain(m *testing.M) {
	defer servertest.RemoveBinary()
	m.Run()
}

func TestConsole(t *testing.T) {
	if *threads == 0 {
		t.Skip("give -threads")
	}
	for _, store := range []string{"bbolt", "PostgreSQL"} {
		t.Run(store, func(t *testing.T) { measure(t, filledStore(t, store)) })
	}
}

func measure(t *testing.T, storeFlags []string) {
	model := modeltest.New(t, func(*modeltest.Request) modeltest.Reply { return modeltest.Reply{Text: "Hello."} })
	options := servertest.Options{Args: storeFlags, Env: []string{"ERRAND_CONSOLE_TOKEN=" + token}, Config: fmt.Sprintf(`
models: {main: {api: openai-chat, name: test, base_url: %q}}
agents: [{slug: support}, {slug: billing}, {slug: reports}]
rate_limits: false`, model.URL)}
	off := servertest.Start(t, options)
	turnsPerSecond(off) // a warm-up
	t.Logf("console off: %.0f turns/s, peak RSS %d MiB", turnsPerSecond(off), off.PeakMemory()>>20)
	off.Terminate()

	c := &client{t: t, addr: servertest.FreeAddr(t)}
	options.Args = slices.Concat(storeFlags, []string{"--console-addr", c.addr})
	on := servertest.Start(t, options)
	turnsPerSecond(on)
	t.Logf("during the first count, unwatched: %.0f turns/s", turnsPerSecond(on))
	on.Restart()
	took, _ := c.get("/")
	t.Logf("first page after a start: %v; counted after %v; peak RSS %d MiB", took, took+c.awaitFresh(), on.PeakMemory()>>20)
	time.Sleep(5 * time.Second) // the index rests after a long pass
	t.Logf("catching up when nothing has changed: %v", c.awaitFresh())
	for _, path := range []string{"/", "/threads", "/threads?rated-bad", "/threads?page=1000", "/users", "/tools", "/thread?owner=user-0&thread=t0"} {
		t.Logf("%s: %v", path, c.median(path))
	}
	c.awaitFresh()
	turnsPerSecond(on)
	t.Logf("console idle: %.0f turns/s", turnsPerSecond(on))
	stop := c.keepReloading()
	t.Logf("overview reloaded each second: %.0f turns/s, peak RSS %d MiB", turnsPerSecond(on), on.PeakMemory()>>20)
	stop()
	began := time.Now()
	size := c.copy(io.Discard, "/export")
	t.Logf("export: %d MB in %v, peak RSS %d MiB", size/1e6, time.Since(began), on.PeakMemory()>>20)
	on.Terminate()
	off.Restart()
	turnsPerSecond(off)
	t.Logf("console off again: %.0f turns/s", turnsPerSecond(off))
}

// turnsPerSecond keeps the server busy with turns of one step, each in a new thread.
func turnsPerSecond(s *servertest.Server) float64 {
	const users, window = 16, 4 * time.Second
	var turns atomic.Int64
	var working sync.WaitGroup
	began := time.Now()
	for range users {
		user := s.Anonymous()
		working.Go(func() {
			for time.Since(began) < window {
				thread := fmt.Sprint("t", turns.Add(1))
				user.Send(thread, "support", "Hi")
				user.WaitStatus(thread, "done")
			}
		})
	}
	working.Wait()
	return float64(turns.Load()) / time.Since(began).Seconds()
}

type client struct {
	t    *testing.T
	addr string
}

func (c *client) copy(w io.Writer, path string) int64 {
	req, _ := http.NewRequest(http.MethodGet, "http://"+c.addr+path, nil)
	req.Header.Set("Authorization", "Bearer "+token)
	res, err := http.DefaultClient.Do(req)
	if err != nil {
		c.t.Error(err)
		return 0
	}
	defer res.Body.Close()
	size, err := io.Copy(w, res.Body)
	if err != nil || res.StatusCode/100 != 2 {
		c.t.Error(path, res.Status, err)
	}
	return size
}

func (c *client) get(path string) (took time.Duration, fresh bool) {
	var page strings.Builder
	began := time.Now()
	c.copy(&page, path)
	return time.Since(began).Round(100 * time.Microsecond), page.Len() > 0 && !strings.Contains(page.String(), `id="freshness"`)
}

func (c *client) median(path string) time.Duration {
	times := make([]time.Duration, 7)
	for i := range times {
		times[i], _ = c.get(path)
	}
	slices.Sort(times)
	return times[len(times)/2]
}

// awaitFresh asks again as an open page does, but twice as often.
func (c *client) awaitFresh() time.Duration {
	for began := time.Now(); ; time.Sleep(time.Second / 2) {
		if _, fresh := c.get(fmt.Sprint("/?asked=", began.UnixNano())); fresh {
			return time.Since(began).Round(100 * time.Millisecond)
		}
	}
}

func (c *client) keepReloading() (stop func()) {
	done := make(chan struct{})
	var reloading sync.WaitGroup
	reloading.Go(func() {
		for {
			c.get("/")
			select {
			case <-done:
				return
			case <-time.After(time.Second):
			}
		}
	})
	return func() {
		close(done)
		reloading.Wait()
	}
}
