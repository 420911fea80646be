// Package doctest reads the manual, so that tests can run its examples.
package doctest

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/errand-chat/errand/internal/testkit/testenv"
)

// A Block is a fenced block of code.
type Block struct {
	Language, Code string
}

// Read returns the text of a file, given its path from the repository's top folder.
func Read(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(testenv.Root(), path))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

var fenced = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")

// Blocks returns the blocks of code in Markdown, in order.
func Blocks(markdown string) (blocks []Block) {
	for _, match := range fenced.FindAllStringSubmatch(markdown, -1) {
		blocks = append(blocks, Block{Language: match[1], Code: match[2]})
	}
	return blocks
}

// Prose returns Markdown without its blocks of code.
func Prose(markdown string) string {
	return fenced.ReplaceAllString(markdown, "")
}
