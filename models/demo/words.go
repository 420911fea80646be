package demo

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// mostRequests bounds the calls that one message can ask for.
const mostRequests = 8

var (
	quoted = regexp.MustCompile(`"([^"]*)"|“([^”]*)”|\B'([^']*)'\B`)
	// joint ends one request where a verb starts the next.
	joint      = regexp.MustCompile(`(?i)(?:(?:[,;.]|\s+and|\s+then|\s+also)+\s+)(add|ask|copy|colou?r|create|delete|fly|focus|frame|import|lift|look|lower|make|move|paint|pick|place|put|raise|read|recolou?r|remove|set|show|switch|take|turn|zoom)\b`)
	sharedVerb = keywords(`add|delete|make|move|paint|remove`)
	another    = regexp.MustCompile(`(?i)(?:,|,? and) (the|an?) `)
)

// keywords matches any of the alternatives as whole words, in any case.
func keywords(alternatives string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(?:` + alternatives + `)\b`)
}

// group returns the number of the first group that takes part in the first match, or 0.
func group(pattern *regexp.Regexp, text string) int {
	m := pattern.FindStringSubmatch(text)
	for i := 1; i < len(m); i++ {
		if m[i] != "" {
			return i
		}
	}
	return 0
}

func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func hasPhrase(said, phrase []string) bool {
	for i := 0; len(phrase) > 0 && i+len(phrase) <= len(said); i++ {
		if slices.Equal(said[i:i+len(phrase)], phrase) {
			return true
		}
	}
	return false
}

func firstQuoted(text string) string {
	if m := quoted.FindStringSubmatch(text); m != nil {
		return cmp.Or(m[1:]...)
	}
	return ""
}

// maskQuoted hides quotations from keywords, and keeps every other byte in its place.
func maskQuoted(text string) string {
	return quoted.ReplaceAllStringFunc(text, func(q string) string { return strings.Repeat("~", len(q)) })
}

// splitRequests cuts "add a cube and paint it red" in two.
func splitRequests(message string) (requests []string) {
	start := 0
	for _, at := range joint.FindAllStringSubmatchIndex(maskQuoted(message), mostRequests-1) {
		// An opening such as "Hi," or "OK, now" asks for nothing.
		request := message[start:at[0]]
		if start > 0 || slices.ContainsFunc(skills(), func(s skill) bool { return s.matches(request) }) {
			requests = append(requests, strings.TrimSpace(request))
		}
		start = at[2]
	}
	return repeatVerbs(append(requests, strings.TrimSpace(message[start:])))
}

// repeatVerbs makes two requests of "delete the boat and the oak".
func repeatVerbs(requests []string) (all []string) {
	for _, request := range requests {
		if verb := sharedVerb.FindString(request); verb != "" {
			for at := another.FindStringSubmatchIndex(maskQuoted(request)); at != nil && len(all) < mostRequests; {
				all, request = append(all, request[:at[0]]), verb+" "+request[at[2]:]
				at = another.FindStringSubmatchIndex(maskQuoted(request))
			}
		}
		all = append(all, request)
	}
	return all
}
