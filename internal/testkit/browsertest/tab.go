package browsertest

import (
	"os"
	"path/filepath"

	"github.com/chromedp/chromedp"
)

// Tab is a top-level page. Each has a window of its own, so it stays visible until [Tab.Hide].
type Tab struct {
	*Page

	browser *Browser
	session *session
	window  *window             // in place of session, in Firefox and WebKit
	frames  map[string]*session // of other sites, by frame id
	media   map[string]string
	hidden  bool
}

// Open opens a tab of 1280 by 800 pixels, and waits for url to load.
// If the test fails, the tab's text and the path of a screenshot are logged.
func (b *Browser) Open(url string) *Tab {
	b.t.Helper()
	tab := &Tab{browser: b, frames: map[string]*session{}, media: map[string]string{}}
	var err error
	if b.driver != nil {
		tab.window, err = openWindow(b.driver)
	} else {
		tab.session, err = b.attach(chromedp.WithExistingBrowserContext(b.profile))
	}
	must(b.t, err)
	tab.Page = &Page{t: b.t, tab: tab}
	b.t.Cleanup(func() {
		if b.t.Failed() && (tab.window != nil || !tab.session.detached()) {
			tab.report()
		}
		tab.Close()
	})
	tab.Viewport(1280, 800)
	if url != "about:blank" {
		tab.Go(url)
	}
	return tab
}

// Go navigates and waits for the load event.
func (tab *Tab) Go(url string) {
	tab.t.Helper()
	tab.navigate("Page.navigate", "/url", Params{"url": url})
}

// Reload reloads and waits for the load event.
func (tab *Tab) Reload() {
	tab.t.Helper()
	tab.navigate("Page.reload", "/refresh", Params{})
}

// navigate takes the command by its names in DevTools and in WebDriver.
func (tab *Tab) navigate(method, path string, params Params) {
	tab.t.Helper()
	before := tab.String("String(performance.timeOrigin)")
	var answer struct{ ErrorText string }
	if tab.window != nil {
		must(tab.t, tab.window.post(path, params, nil))
	} else {
		tab.CDP(method, params, &answer)
	}
	if answer.ErrorText != "" {
		tab.t.Fatalf("%s %v: %s", method, params, answer.ErrorText)
	}
	tab.WaitFor(`String(performance.timeOrigin) !== ` + Quote(before) + ` && document.readyState === "complete"`)
}

// Close closes the tab as its user would: pagehide handlers run.
func (tab *Tab) Close() {
	if tab.window != nil {
		tab.window.close()
		return
	}
	for _, frame := range tab.frames {
		frame.close()
	}
	tab.session.close()
}

// BeforeLoad runs js in each later document of the tab's own site, ahead of the page's scripts.
func (tab *Tab) BeforeLoad(js string) {
	tab.t.Helper()
	tab.CDP("Page.addScriptToEvaluateOnNewDocument", Params{"source": js}, nil)
}

// Hide minimises the tab's window: the page is hidden, gets no animation frames and has its timers throttled.
func (tab *Tab) Hide() {
	tab.t.Helper()
	tab.setWindow("minimized")
	tab.hidden = true
	tab.WaitFor("document.hidden")
}

// Show makes the tab visible and gives it the focus. Clicks and keys do so by themselves.
func (tab *Tab) Show() {
	tab.t.Helper()
	if tab.hidden {
		tab.setWindow("normal")
		tab.hidden = false
	}
	if tab.window == nil { // WebDriver does so with each command.
		tab.CDP("Page.bringToFront", nil, nil)
	}
	tab.WaitFor("!document.hidden")
}

func (tab *Tab) setWindow(state string) {
	tab.t.Helper()
	var window struct{ WindowID int }
	tab.CDP("Browser.getWindowForTarget", nil, &window)
	tab.browser.CDP("Browser.setWindowBounds", Params{"windowId": window.WindowID, "bounds": Params{"windowState": state}}, nil)
}

// Viewport sets the page's size in CSS pixels.
func (tab *Tab) Viewport(width, height int) {
	tab.t.Helper()
	if tab.window != nil {
		must(tab.t, tab.window.resize(tab.Page, width, height))
		return
	}
	tab.CDP("Emulation.setDeviceMetricsOverride", Params{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false}, nil)
}

// ColorScheme sets the user's preference: "light" or "dark".
func (tab *Tab) ColorScheme(scheme string) {
	tab.t.Helper()
	tab.Media("prefers-color-scheme", scheme)
}

// Media sets a media feature, such as prefers-reduced-motion, in the tab and its frames.
func (tab *Tab) Media(feature, value string) {
	tab.t.Helper()
	needDevTools(tab.t)
	tab.media[feature] = value
	must(tab.t, tab.applyMedia(tab.session))
	for _, frame := range tab.frames {
		_ = tab.applyMedia(frame) // The frame may be gone.
	}
}

func (tab *Tab) applyMedia(s *session) error {
	features := []Params{}
	for name, value := range tab.media {
		features = append(features, Params{"name": name, "value": value})
	}
	return s.call("Emulation.setEmulatedMedia", Params{"features": features}, nil)
}

// Screenshot saves the viewport as a PNG.
func (tab *Tab) Screenshot(path string) {
	tab.t.Helper()
	must(tab.t, tab.screenshot(path))
}

func (tab *Tab) screenshot(path string) error {
	var shot struct{ Data []byte }
	var err error
	if tab.window != nil {
		shot.Data, err = tab.window.screenshot()
	} else {
		err = tab.session.call("Page.captureScreenshot", nil, &shot)
	}
	if err != nil {
		return err
	}
	return os.WriteFile(path, shot.Data, 0o600)
}

// report logs what the tab shows. The screenshot outlives the test, so it is not in t.TempDir.
func (tab *Tab) report() {
	for _, p := range []*Page{tab.Page, tab.Frame("iframe")} {
		var text string
		if p.try(`location.href + "\n" + document.body.innerText.slice(-3000)`, &text) == nil {
			tab.t.Logf("text of %s", text)
		}
	}
	if tab.hidden {
		return
	}
	if dir, err := os.MkdirTemp("", "errand-failure-"); err == nil {
		if path := filepath.Join(dir, "tab.png"); tab.screenshot(path) == nil {
			tab.t.Logf("screenshot: %s", path)
		}
	}
}
