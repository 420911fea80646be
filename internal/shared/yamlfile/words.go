package yamlfile

import (
	"fmt"
	"slices"
	"strings"
)

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

// loose makes needs_approval, needsApproval and Needs-Approval the same word.
func loose(word string) string { return separators.Replace(strings.ToLower(word)) }

// Choose returns the one of the choices that word is, in any letter case.
func Choose(word string, choices ...string) (string, bool) {
	i := slices.IndexFunc(choices, func(c string) bool { return loose(c) == loose(word) })
	if i < 0 {
		return "", false
	}
	return choices[i], true
}

// Suggest names the choice that a wrong word was likely meant to be, or else all of them.
func Suggest(word string, choices []string) string {
	if len(choices) == 0 {
		return "none is defined"
	}
	for _, choice := range choices {
		if similar(loose(word), loose(choice)) {
			return fmt.Sprintf("did you mean %q?", choice)
		}
	}
	return "use one of: " + strings.Join(choices, ", ")
}

// similar reports whether two words differ in at most two neighbouring letters.
func similar(a, b string) bool {
	long := len(a) > 3
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return a == b || long && len(a) <= 2 && len(b) <= 2
}
