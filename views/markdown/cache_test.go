package markdown

import (
	"strconv"
	"strings"
	"testing"
)

func TestCacheRendersCodeOnce(t *testing.T) {
	var cache Cache
	const first, second = "```go\nfunc first() {}\n```", "```go\nfunc second() {}\n```"
	for _, text := range []string{first, second, first, "no *code*"} {
		if got, want := cache.Render("step", text), Render(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if n := testing.AllocsPerRun(10, func() { cache.Render("step", first) }); n > 2 {
		t.Errorf("a known message took %v allocations", n)
	}
}

func TestCacheIsBounded(t *testing.T) {
	var cache Cache
	for i := range 6 {
		cache.keep([32]byte{byte(i)}, strings.Repeat(strconv.Itoa(i), cacheBytes/2))
	}
	cache.keep([32]byte{9}, strings.Repeat("x", cacheBytes))
	if len(cache.recent) != 1 || len(cache.older) != 1 || cache.recent[[32]byte{5}] == "" {
		t.Errorf("it holds %d and %d messages, want only the last two that fit", len(cache.recent), len(cache.older))
	}
}
