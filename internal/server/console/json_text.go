package console

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/errand-chat/errand/internal/shared/jsonvalue"
	"github.com/errand-chat/errand/internal/shared/shorten"
)

const (
	// maxShownBytes bounds a body on a page. A link leads to the whole.
	maxShownBytes = 256 << 10
	// deepestIndented bounds how much the indents can multiply a value's size.
	deepestIndented = 24
	// leastFileBytes is the length from which a run of base64 is taken for a file.
	leastFileBytes = 1000
)

// indented leaves text as it is if it is not JSON, or is very deep.
func indented(value []byte) string {
	formatted := jsontext.Value(slices.Clone(value))
	if jsonvalue.TooDeep(value, deepestIndented) {
		return string(value)
	}
	if err := formatted.Indent(jsonvalue.Options, jsontext.WithIndent("  "), jsontext.PreserveRawStrings(false)); err != nil {
		return string(value)
	}
	return string(formatted)
}

// base64Run has no least length, since matching would take that many steps for each character.
var base64Run = regexp.MustCompile(`[A-Za-z0-9+/]+`)

// readableBody indents JSON, and leaves out the bulk of a file.
func readableBody(body string) string {
	withoutFiles := base64Run.ReplaceAllStringFunc(body, func(run string) string {
		if len(run) < leastFileBytes {
			return run
		}
		return fmt.Sprintf("%s… (%s characters)", run[:40], whole(len(run)))
	})
	return shorten.Middle(strings.ToValidUTF8(indented([]byte(withoutFiles)), "\uFFFD"), maxShownBytes)
}
