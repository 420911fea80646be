// Package redact hides secrets in what a server answers, since servers and libraries quote them.
package redact

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// Hidden stands in for a secret.
const Hidden = "[hidden]"

// Shorter values, such as "true" or "mcp", would blot out ordinary words.
const minSecret = 6

// New returns a replacer that hides each secret.
func New(secrets []string) *strings.Replacer {
	longestFirst := slices.SortedFunc(slices.Values(secrets), func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var pairs []string
	for _, secret := range longestFirst {
		if len(secret) >= minSecret {
			pairs = append(pairs, secret, Hidden)
		}
	}
	return strings.NewReplacer(pairs...)
}

// InHeaders returns the value of each header, with and without a scheme such as Bearer.
func InHeaders(headers map[string]string) (secrets []string) {
	for _, value := range headers {
		_, credential, _ := strings.Cut(value, " ")
		secrets = append(secrets, value, credential)
	}
	return secrets
}

// InQuery returns each value of a URL's query, in the forms in which a server may repeat it.
func InQuery(rawQuery string) []string {
	return inQuery(rawQuery, func(_, _ string) bool { return true })
}

var (
	nameOfKey = regexp.MustCompile(`(?i)key|token|secret|sig|auth|pass|pwd|cred|^(k|code)$`)
	// randomRun is a stretch that no word or date has.
	randomRun = regexp.MustCompile(`[A-Za-z0-9_-]{16,}`)
)

// KeysInQuery is [InQuery] for the values that look like keys, by their name or their form.
// It is for data, which must keep a word such as that of ?list=invoices.
func KeysInQuery(rawQuery string) []string {
	return inQuery(rawQuery, func(name, value string) bool {
		return nameOfKey.MatchString(name) || randomRun.MatchString(value) && strings.ContainsAny(value, "0123456789")
	})
}

func inQuery(rawQuery string, isSecret func(name, value string) bool) (secrets []string) {
	for pair := range strings.SplitSeq(rawQuery, "&") {
		name, written, hasValue := strings.Cut(pair, "=")
		if !hasValue {
			name, written = "", pair
		}
		value, _ := url.QueryUnescape(written) // one that cannot be decoded is still hidden as it was written
		if isSecret(name, cmp.Or(value, written)) {
			secrets = slices.Concat(secrets, []string{written}, Spellings(value))
		}
	}
	return secrets
}

// Spellings returns a secret as it is, as in a URL, and as in the JSON of libraries that escape a character of base64.
func Spellings(secret string) []string {
	return []string{
		secret, url.QueryEscape(secret),
		strings.ReplaceAll(secret, "/", `\/`), strings.ReplaceAll(secret, "+", `\u002B`), strings.ReplaceAll(secret, "=", `\u003d`),
	}
}
