package browsertest

import (
	"flag"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/errand-chat/errand/internal/testkit/webdriver"
)

// otherBrowsers starts each browser but Chromium, by its name.
var otherBrowsers = map[string]func(testing.TB) *webdriver.Session{"Firefox": webdriver.Firefox, "WebKit": webdriver.WebKit}

var browserFlag = flag.String("browser", "Chromium", "the browser of the tests: Chromium, Firefox or WebKit")

// InOtherBrowsers runs test as the subtests "Firefox" and "WebKit". Within each, [New] starts that browser.
func InOtherBrowsers(t *testing.T, test func(t *testing.T)) {
	t.Helper()
	for _, name := range slices.Sorted(maps.Keys(otherBrowsers)) {
		t.Run(name, test)
	}
}

// browserOf returns the name of the browser that a test runs in.
func browserOf(t testing.TB) string {
	t.Helper()
	for part := range strings.SplitSeq(t.Name(), "/") {
		if otherBrowsers[part] != nil {
			return part
		}
	}
	if *browserFlag != "Chromium" && otherBrowsers[*browserFlag] == nil {
		t.Fatalf("-browser is %q, want Chromium, Firefox or WebKit", *browserFlag)
	}
	return *browserFlag
}

// needDevTools skips a test that does not run in Chromium.
func needDevTools(t testing.TB) {
	t.Helper()
	if name := browserOf(t); name != "Chromium" {
		t.Skipf("this test needs Chromium's DevTools, and runs in %s", name)
	}
}

// consoleLine matches what Firefox and WebKit print for a page's console.error or uncaught exception.
var consoleLine = regexp.MustCompile(`(?m)^(?:JavaScript error: http|console\.error: "|http\S*: CONSOLE (?:JS )?ERROR ).*`)

// printedErrors returns the errors in a browser's output. WebDriver has no command for the console.
func printedErrors(output string) (messages []Message) {
	for _, line := range consoleLine.FindAllString(output, -1) {
		messages = append(messages, Message{Level: "error", Text: line})
	}
	return messages
}
