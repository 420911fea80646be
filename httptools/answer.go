package httptools

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/shared/jsonvalue"
	"github.com/errand-chat/errand/internal/shared/shorten"
)

const (
	// refusalBytes is how much of a 4xx body the model reads. Far more is read first, so that no secret is cut in two.
	refusalBytes     = 2000
	refusalReadBytes = 64 << 10
)

// statusOf leaves out the backend's own words for a status.
func statusOf(res *http.Response) string {
	return strings.TrimSpace(fmt.Sprintf("%d %s", res.StatusCode, http.StatusText(res.StatusCode)))
}

// failureOf words an answer that is not a 2xx. Only the body of a 4xx is meant for a caller: that of a 5xx may be a stack trace.
func failureOf(res *http.Response, secrets *strings.Replacer) error {
	answered := "the backend answered " + statusOf(res)
	switch status := res.StatusCode; {
	case status == http.StatusFound || status == http.StatusSeeOther:
		// These follow a form that has been taken, as well as a request to sign in.
		return fmt.Errorf("%w: %s, and a redirect is not followed", engine.ErrOutcomeUnknown, answered)
	case status/100 == 3:
		return fmt.Errorf("%s, and a redirect is not followed; the tool's url must be the final address", answered)
	case status/100 != 4:
		return fmt.Errorf("%w: %s", engine.ErrOutcomeUnknown, answered)
	}
	body, _ := io.ReadAll(io.LimitReader(res.Body, refusalReadBytes)) // the status stands, even if its reason is cut off
	reason := strings.TrimSpace(secrets.Replace(strings.ToValidUTF8(textOf(res, body), "\uFFFD")))
	if isErrorPage(reason) {
		reason = secrets.Replace(wordsOfPage(reason)) // the page may have had a secret in escaped form
	}
	if reason == "" {
		return errors.New(answered)
	}
	return fmt.Errorf("%s: %s", answered, shorten.Text(reason, refusalBytes))
}

// outputOf reads a 2xx body: nothing as null, an image or a PDF as a file, JSON as it is, and other text as a string.
func outputOf(res *http.Response, limits engine.Limits, secrets *strings.Replacer) (engine.Output, error) {
	mediaType, _, _ := mime.ParseMediaType(res.Header.Get("Content-Type")) // without one, the body is taken for text
	kind := engine.KindOfFile(mediaType)
	isFile := kind == engine.FileImage || kind == engine.FilePDF
	limit, setting := limits.ResultBytes, "result_bytes"
	if isFile {
		limit, setting = limits.FileBytes, "file_bytes"
	}
	body, err := io.ReadAll(io.LimitReader(res.Body, int64(limit)+1))
	switch {
	case err != nil:
		return engine.Output{}, errNoAnswer
	case len(body) > limit:
		return engine.Output{}, fmt.Errorf("the tool ran, but its answer is over %d bytes (limits.%s)", limit, setting)
	case len(bytes.TrimSpace(body)) == 0:
		return engine.Output{}, nil
	case isFile:
		return engine.Output{Files: []engine.File{{Name: fileName(res, mediaType), Type: mediaType, Data: body}}}, nil
	}
	text := secrets.Replace(textOf(res, body))
	switch {
	case !utf8.ValidString(text):
		return engine.Output{}, fmt.Errorf("the tool ran, but its answer (%.80q) is not JSON, text in a known charset, an image or a PDF", mediaType)
	case jsontext.Value(text).IsValid():
		return engine.Output{JSON: []byte(text)}, nil
	default:
		return engine.Output{JSON: jsonvalue.Encode(text)}, nil
	}
}

// textOf decodes a body by the charset that its answer names, if any.
func textOf(res *http.Response, body []byte) string {
	_, params, _ := mime.ParseMediaType(res.Header.Get("Content-Type"))
	if charset, err := htmlindex.Get(params["charset"]); err == nil {
		body, _ = charset.NewDecoder().Bytes(body) // a decoder replaces what it cannot read
	}
	return strings.TrimPrefix(string(body), "\ufeff")
}

func fileName(res *http.Response, mediaType string) string {
	_, params, _ := mime.ParseMediaType(res.Header.Get("Content-Disposition"))
	_, extension, _ := strings.Cut(mediaType, "/")
	return cmp.Or(params["filename"], "answer."+extension)
}
