package webdriver

import (
	"net"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/errand-chat/errand/internal/testkit/servertest"
	"github.com/errand-chat/errand/internal/testkit/testenv"
)

// Firefox starts a headless Firefox with a fresh profile that blocks third-party cookies and storage.
func Firefox(t testing.TB) *Session {
	t.Helper()
	browser := testenv.Program(t, "Firefox: install the package firefox-esr", "firefox-esr", "firefox")
	driver := testenv.Program(t, "geckodriver: put it on PATH, or let .ci/run install it",
		filepath.Join(testenv.Root(), ".ci", "geckodriver", "bin", "geckodriver"), "geckodriver")
	return start(t, nil, []string{driver, "--websocket-port=0"}, object{
		"moz:firefoxOptions": object{
			"binary": browser,
			"args":   []string{"-headless"},
			"prefs": object{
				"network.cookie.cookieBehavior":     1,
				"devtools.console.stdout.content":   true,
				"network.proxy.failover_direct":     false,
				"network.proxy.allow_bypass":        false,
				"dom.ipc.processPrelaunch.enabled":  false,
				"remote.events.async.mouse.enabled": true, // The mouse then reaches frames of other sites.
			},
		},
	})
}

// WebKit starts WebKitGTK's own browser on a display of its own. It blocks third-party cookies, as Safari does.
func WebKit(t testing.TB) *Session {
	t.Helper()
	const install = "WebKit: install the package webkit2gtk-driver"
	driver := testenv.Program(t, install, "WebKitWebDriver")
	browser := testenv.Program(t, install, "/usr/lib/*/webkit2gtk-4.*/MiniBrowser")
	env := []string{"DISPLAY=" + startDisplay(t), "GDK_BACKEND=x11", "NO_AT_BRIDGE=1", "WEBKIT_DISABLE_COMPOSITING_MODE=1"}
	return start(t, env, []string{driver}, object{
		"webkitgtk:browserOptions": object{
			"binary": browser,
			"args":   []string{"--automation", "--enable-itp", "--cookies-policy=no-third-party", "--enable-write-console-messages-to-stdout=true"},
		},
	})
}

// startDisplay starts an X server in memory, and returns its name.
func startDisplay(t testing.TB) string {
	t.Helper()
	xvfb := testenv.Program(t, "Xvfb: install the package xvfb", "Xvfb")
	printed := startProcess(t, nil, xvfb, "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp")
	numberLine := regexp.MustCompile(`(?m)^(\d+)\n`)
	servertest.Eventually(t, "Xvfb to start", func() bool { return numberLine.MatchString(printed.String()) })
	return ":" + numberLine.FindStringSubmatch(printed.String())[1]
}

// start runs a driver, and has it open its browser. Both keep their files in a folder of the test.
func start(t testing.TB, env, driver []string, capabilities object) *Session {
	t.Helper()
	proxy := startProxy(t)
	capabilities["proxy"] = object{"proxyType": "manual", "httpProxy": proxy, "sslProxy": proxy}
	// Waiting is left to the tests, since a driver may wait for a load that a page has given up.
	capabilities["pageLoadStrategy"] = "none"
	home := t.TempDir()
	for _, name := range []string{"HOME", "TMPDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"} {
		env = append(env, name+"="+home)
	}
	addr := servertest.FreeAddr(t)
	_, port, _ := net.SplitHostPort(addr)
	s := &Session{url: "http://" + addr, printed: startProcess(t, env, append(driver, "--port="+port)...)}
	servertest.Eventually(t, driver[0]+" to start", func() bool { return s.Get("/status", nil) == nil })

	var created struct{ SessionID string }
	if err := s.Post("/session", object{"capabilities": object{"alwaysMatch": capabilities}}, &created); err != nil {
		t.Fatal(err)
	}
	s.url += "/session/" + created.SessionID
	return s
}
