package engine

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// Schemas are written for JavaScript's regular expressions, and Go's have no
// lookahead. A backtracking engine would let a page's pattern run for ever. But
// generators such as Zod put their lookaheads straight after ^, and there each
// is just one more pattern that the text must, or must not, match.
type pattern struct {
	source string
	parts  []patternPart
}

type patternPart struct {
	text    string
	negated bool
	re      *regexp.Regexp
}

func (p *pattern) String() string { return p.source }

func (p *pattern) MatchString(text string) bool {
	for _, part := range p.parts {
		if part.re.MatchString(text) == part.negated {
			return false
		}
	}
	return true
}

func compilePattern(source string) (_ jsonschema.Regexp, err error) {
	p := &pattern{source, splitPattern(source)}
	for i := range p.parts {
		if p.parts[i].re, err = regexp.Compile(p.parts[i].text); err != nil {
			return nil, fmt.Errorf("use Go's syntax, with lookaheads only straight after ^: %w", err)
		}
	}
	return p, nil
}

var escapes = regexp.MustCompile(`\\u[0-9a-fA-F]{4}|\\.`)

// splitPattern returns the parts of a pattern in Go's syntax.
func splitPattern(source string) (parts []patternPart) {
	source = escapes.ReplaceAllStringFunc(source, func(escape string) string {
		if len(escape) == len(`\u0000`) {
			return `\x{` + escape[2:] + `}`
		}
		return escape
	})
	rest, anchored := strings.CutPrefix(source, "^")
	if !anchored || indexOutside(rest, '|') >= 0 {
		return []patternPart{{text: source}}
	}
	for strings.HasPrefix(rest, "(?=") || strings.HasPrefix(rest, "(?!") {
		inner := rest[len("(?="):]
		end := indexOutside(inner, ')')
		if end < 0 || strings.IndexAny(inner[end+1:], "*+?{") == 0 {
			break
		}
		parts = append(parts, patternPart{text: "^(?:" + inner[:end] + ")", negated: rest[2] == '!'})
		rest = inner[end+1:]
	}
	return append(parts, patternPart{text: "^" + rest})
}

// indexOutside finds a character that is in no group, class or escape, or returns -1.
func indexOutside(pattern string, wanted byte) int {
	depth, inClass := 0, false
	for i := 0; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '\\':
			i++
		case inClass || c == '[':
			inClass = c != ']'
		case c == wanted && depth == 0:
			return i
		case c == '(':
			depth++
		case c == ')':
			depth--
		}
	}
	return -1
}
