package mcptools

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// Shorter values, such as "true" or "mcp", would blot out ordinary words.
const minSecret = 6

// newRedactor hides the values of a config that may be secrets, since servers
// and libraries quote them in their errors.
func newRedactor(c *Config) *strings.Replacer {
	var secrets []string
	for _, entry := range c.Env {
		_, value, _ := strings.Cut(entry, "=")
		secrets = append(secrets, value)
	}
	for _, value := range c.Headers {
		_, credential, _ := strings.Cut(value, " ")
		secrets = append(secrets, value, credential)
	}
	if u, err := url.Parse(c.URL); err == nil {
		password, _ := u.User.Password()
		secrets = append(secrets, u.User.Username(), password, u.RawQuery)
		secrets = append(secrets, strings.Split(u.Path, "/")...)
		for _, values := range u.Query() {
			secrets = append(secrets, values...)
		}
	}
	slices.SortFunc(secrets, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var pairs []string
	for _, secret := range secrets {
		if len(secret) >= minSecret {
			pairs = append(pairs, secret, "[hidden]")
		}
	}
	return strings.NewReplacer(pairs...)
}

var urlOrSession = regexp.MustCompile(`"?https?://\S+|\(session ID: [^)]*\)`)

// forLog words a connection's failure for the operator.
func (t *Toolbox) forLog(err error) string {
	return t.redactor.Replace(urlOrSession.ReplaceAllString(err.Error(), "…"))
}
