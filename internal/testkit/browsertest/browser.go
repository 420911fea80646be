// Package browsertest drives Chromium for a test, as a user would: tabs, frames
// of any site, real clicks and keys.
//
// The browser reaches loopback alone. Names under .test (plain http, no secure
// context) and .localhost (a secure context) resolve to 127.0.0.1, and each is
// a site of its own. Third-party cookies are blocked and hidden tabs are
// throttled. Every method fails the test rather than return an error.
//
// Under [InOtherBrowsers] or the flag -browser it drives Firefox or WebKit.
// There a method that needs DevTools skips the test.
package browsertest

import (
	"context"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"github.com/errand-chat/errand/internal/testkit/testenv"
	"github.com/errand-chat/errand/internal/testkit/webdriver"
)

// Browser is one user's browser: its tabs share cookies and storage, and no
// other Browser sees them. It is closed when the test ends.
type Browser struct {
	t       testing.TB
	process context.Context
	profile cdp.BrowserContextID
	// driver replaces those two in Firefox and WebKit.
	driver *webdriver.Session

	mu       sync.Mutex
	messages []Message
}

// shared is the Chromium process that the tests of one run have in common.
var shared struct {
	once    sync.Once
	process context.Context
	stop    func()
	err     error
}

// New returns a fresh profile in the shared Chromium process. Another browser gets a process of its own.
func New(t testing.TB) *Browser {
	t.Helper()
	if start := otherBrowsers[browserOf(t)]; start != nil {
		return &Browser{t: t, driver: start(t)}
	}
	path := chromium(t)
	shared.once.Do(func() { shared.process, shared.stop, shared.err = launch(path, nil) })
	must(t, shared.err)
	return newProfile(t, shared.process)
}

// Launch is [New] in a process of its own, with further flags such as
// "--enable-features=WebMCP".
func Launch(t testing.TB, flags ...string) *Browser {
	t.Helper()
	needDevTools(t)
	process, stop, err := launch(chromium(t), flags)
	t.Cleanup(stop)
	must(t, err)
	return newProfile(t, process)
}

// Shutdown ends the shared process. Call it at the end of TestMain.
func Shutdown() {
	if shared.stop != nil {
		shared.stop()
	}
}

func chromium(t testing.TB) string {
	t.Helper()
	return testenv.Program(t, "Chromium: install the package chromium, or name its path in CHROMIUM",
		os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome")
}

// launch leaves out chromedp's default flags, which turn off the throttling of
// hidden tabs and the isolation of sites that real users have.
func launch(path string, extra []string) (process context.Context, stop func(), err error) {
	flags := append([]string{
		"--headless", "--no-first-run", "--no-default-browser-check", "--disable-extensions",
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic",
		"--disable-breakpad", "--disable-dev-shm-usage", "--password-store=basic", "--use-mock-keychain",
		"--disable-gpu", "--enable-unsafe-swiftshader", // WebGL in software
		"--force-color-profile=srgb", "--no-proxy-server", "--site-per-process",
		"--test-third-party-cookie-phaseout",
		"--host-resolver-rules=MAP *.test 127.0.0.1, MAP *.localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.*",
	}, extra...)
	opts := []chromedp.ExecAllocatorOption{chromedp.ExecPath(path), chromedp.Flag("no-sandbox", os.Geteuid() == 0)}
	for _, flag := range flags {
		if name, value, ok := strings.Cut(strings.TrimPrefix(flag, "--"), "="); ok {
			opts = append(opts, chromedp.Flag(name, value))
		} else {
			opts = append(opts, chromedp.Flag(name, true))
		}
	}
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), opts...)
	// chromedp reports every session that it did not open itself as an error.
	process, stopProcess := chromedp.NewContext(allocator, chromedp.WithErrorf(func(string, ...any) {}))
	return process, func() { stopProcess(); stopAllocator() }, chromedp.Do(process)
}

func newProfile(t testing.TB, process context.Context) *Browser {
	t.Helper()
	made, err := chromedp.CallBrowser(process, target.CreateBrowserContext, target.CreateBrowserContextParams{})
	must(t, err)
	b := &Browser{t: t, process: process, profile: made.BrowserContextID}
	t.Cleanup(func() {
		if t.Failed() {
			for _, message := range b.Messages() {
				t.Logf("console %s: %s", message.Level, message.Text)
			}
		}
		b.CDP("Target.disposeBrowserContext", Params{"browserContextId": b.profile}, nil)
	})
	return b
}

// CDP sends a DevTools command to the browser, and decodes its answer into result unless that is nil.
func (b *Browser) CDP(method string, params Params, result any) {
	b.t.Helper()
	needDevTools(b.t)
	must(b.t, call(b.process, chromedp.FromContext(b.process).Browser, method, params, result))
}

// Grant gives every site a permission by its DevTools name, such as "clipboardReadWrite".
// All others are then denied.
func (b *Browser) Grant(permissions ...string) {
	b.t.Helper()
	b.CDP("Browser.grantPermissions", Params{"permissions": permissions, "browserContextId": b.profile}, nil)
}

// SaveDownloads has the browser put what is downloaded in a folder, under the names that the pages give.
func (b *Browser) SaveDownloads(folder string) {
	b.t.Helper()
	b.CDP("Browser.setDownloadBehavior", Params{"behavior": "allow", "downloadPath": folder, "browserContextId": b.profile}, nil)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
