package mcptools

import (
	"errors"
	"net/url"
	"regexp"
	"strings"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/shared/redact"
)

// newRedactor hides the values of a config that may be secrets, since servers
// and libraries quote them in their errors.
func newRedactor(c *Config) *strings.Replacer {
	secrets := redact.InHeaders(c.Headers)
	for _, entry := range c.Env {
		_, value, _ := strings.Cut(entry, "=")
		secrets = append(secrets, value)
	}
	if u, err := url.Parse(c.URL); err == nil {
		password, _ := u.User.Password()
		secrets = append(secrets, u.User.Username(), password, u.RawQuery)
		secrets = append(secrets, strings.Split(u.Path, "/")...)
		secrets = append(secrets, redact.InQuery(u.RawQuery)...)
	}
	return redact.New(secrets)
}

// hideToken keeps a user's token that the server repeats from the model, the page and the store. JSON escapes none of its characters.
func hideToken(token string, out engine.Output, err error) (engine.Output, error) {
	if token == "" {
		return out, err
	}
	redactor := redact.New([]string{token})
	hide := func(data []byte) []byte {
		if len(data) == 0 {
			return data
		}
		return []byte(redactor.Replace(string(data)))
	}
	out.JSON, out.Data = hide(out.JSON), hide(out.Data)
	for _, files := range [][]engine.File{out.Files, out.CardFiles} {
		for i := range files {
			files[i].Data = hide(files[i].Data)
		}
	}
	// An unknown outcome does not quote the server, so it keeps its kind.
	if err != nil && strings.Contains(err.Error(), token) {
		err = errors.New(redactor.Replace(err.Error()))
	}
	return out, err
}

var urlOrSession = regexp.MustCompile(`"?https?://\S+|\(session ID: [^)]*\)`)

// forLog words a connection's failure for the operator.
func (t *Toolbox) forLog(err error) string {
	return t.redactor.Replace(urlOrSession.ReplaceAllString(err.Error(), "…"))
}
