package modelapi

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/errand-chat/errand/internal/shared/redact"
	"github.com/errand-chat/errand/internal/shared/wiretap"
)

// roundTrip sends a request, and reports it to its context's tap, if there is one.
func (c *Client) roundTrip(req *http.Request, body []byte) (*http.Response, error) {
	tap := wiretap.From(req.Context())
	if tap == nil {
		return c.transport.RoundTrip(req)
	}
	keys := redact.New(c.keys())
	report := tap(wiretap.Request{
		URL: keys.Replace(withoutQueryValues(req.URL)), Header: c.shownHeader(req.Header, keys), Body: keys.Replace(string(body)),
	})
	explain := func(err error) string {
		if err == nil {
			return ""
		}
		return keys.Replace(cmp.Or(context.Cause(req.Context()), err).Error())
	}
	resp, err := c.transport.RoundTrip(req)
	if err != nil {
		report(wiretap.Response{Failure: explain(err)})
		return nil, err
	}
	resp.Body = &tappedBody{ReadCloser: resp.Body, closed: func(b *tappedBody) {
		report(wiretap.Response{
			Status: keys.Replace(resp.Status), Header: c.shownHeader(resp.Header, keys),
			Body: b.text(keys), IsCut: b.isCut, Failure: explain(b.err),
		})
	}}
	return resp, nil
}

// shownHeader hides the whole of a header that carries a key, however short that is.
func (c *Client) shownHeader(header http.Header, keys *strings.Replacer) http.Header {
	shown := http.Header{}
	for name, values := range header {
		for _, value := range values {
			if name == "Set-Cookie" || slices.Contains(c.secrets, value) || slices.Contains(c.secrets, strings.TrimPrefix(value, c.api.KeyPrefix)) {
				value = redact.Hidden
			}
			shown.Add(name, keys.Replace(value))
		}
	}
	return shown
}

// withoutQueryValues keeps only the value of api-version, which is a common cause of errors and never a key.
func withoutQueryValues(address *url.URL) string {
	shown := *address
	var pairs []string
	for pair := range strings.FieldsFuncSeq(address.RawQuery, func(r rune) bool { return r == '&' }) {
		switch name, _, hasValue := strings.Cut(pair, "="); {
		case !hasValue:
			pair = redact.Hidden
		case name != "api-version":
			pair = name + "=" + redact.Hidden
		}
		pairs = append(pairs, pair)
	}
	shown.RawQuery = strings.Join(pairs, "&")
	return shown.String()
}

// A tappedBody keeps the end of what is read from it.
type tappedBody struct {
	io.ReadCloser
	closed func(*tappedBody)
	tail   []byte
	isCut  bool
	err    error
}

func (b *tappedBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	b.tail = append(b.tail, p[:n]...)
	if over := len(b.tail) - maxErrorBytes; over > 0 {
		b.tail, b.isCut = b.tail[over:], true
	}
	if !errors.Is(err, io.EOF) {
		b.err = err
	}
	return n, err
}

func (b *tappedBody) Close() error {
	b.closed(b)
	return b.ReadCloser.Close()
}

// text drops the start of a tail that was cut, which may hold half a key that would not be found.
func (b *tappedBody) text(keys *strings.Replacer) string {
	const longestKey = 4096
	text := keys.Replace(string(b.tail))
	if b.isCut {
		return text[min(len(text), longestKey):]
	}
	return text
}
