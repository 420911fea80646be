package modelapi

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/errand-chat/errand/engine"
)

// A recovery is what may get a failed request through. History and tools are sent
// again at every step, so a part that a server refuses would otherwise end its thread.
type recovery int

const (
	giveUp recovery = iota
	retry
	retryCall             // the model wrote a call that its server refused
	shortenHistory        // the engine does that, and asks again
	retryWithoutFiles     // a damaged or oversized file, or a model that reads none
	retryWithoutOpaque    // reasoning that was signed for another account, model or history
	retryWithPlainSchemas // valid JSON Schema that the API has no use for
	retryWithFewerTools
	retryWithoutSetting // if the setting is one that Errand can do without
	retryWithQuirk
)

// A failureKind says whose fault a failure is, and so whether another model might do better.
type failureKind int

const (
	kindRequest     failureKind = iota // the request or its reply is at fault
	kindOutage                         // no request would get through
	kindServerFault                    // the server broke down, perhaps over this very request
)

// A failure is a failed attempt. Servers quote keys and prompts in their
// messages, so those are only ever matched: reason and detail are our own words.
type failure struct {
	kind   failureKind
	reason string
	detail string
	// labels are the server's codes for the failure, logged if they look like codes.
	labels   []string
	recovery recovery
	// quirk, setting and tools are what the server refused, where that is known.
	quirk   Quirks
	setting string
	tools   []string
	// maxTools is how many tools the server takes, for retryWithFewerTools.
	maxTools int
	// failedCall is a call that the model wrote and its server refused.
	failedCall    string
	retryAfter    time.Duration
	hasRetryAfter bool
}

func (f *failure) Error() string { return f.reason }

var errorCode = regexp.MustCompile(`^[\w.\[\]-]{1,64}$`)

func (c *Client) report(f *failure, usage engine.Usage) error {
	return &engine.ModelError{
		Reason: f.reason, ContextFull: f.recovery == shortenHistory, Usage: usage, Err: errors.New(c.describe(f)),
		Unavailable: f.kind == kindOutage, ServerFault: f.kind == kindServerFault, RetryAfter: max(f.retryAfter, 0),
	}
}

// describe words a failure for the log.
func (c *Client) describe(f *failure) string {
	detail := []string{f.detail}
	for _, label := range f.labels {
		secret := slices.ContainsFunc(c.keys(), func(key string) bool { return strings.Contains(label, key) })
		if errorCode.MatchString(label) && !secret {
			detail = append(detail, label)
		}
	}
	if f.setting != "" {
		detail = append(detail, "setting "+f.setting)
	}
	for _, tool := range f.tools {
		detail = append(detail, "tool "+tool)
	}
	return strings.Join(detail, ", ")
}

// Filtered is the error for a reply that the provider withheld or stopped.
func Filtered() error { return &failure{reason: reasonFiltered, detail: "filtered"} }

// Refused is the error for a failure reported inside a 200 reply, in any of the APIs' shapes.
func Refused(data []byte) error { return parseServerError(0, data) }

// MalformedCall is the error for a reply that ended because the server could not read the model's call.
func MalformedCall() error {
	return &failure{reason: reasonBadCall, detail: "a malformed call", recovery: retryCall}
}

func tooLarge() error { return &failure{reason: reasonTooLarge, detail: "too large"} }

func httpFailure(resp *http.Response, body []byte, sent *Outgoing) error {
	f := classify(parseServerError(resp.StatusCode, body), sent)
	f.detail = fmt.Sprintf("HTTP %d", resp.StatusCode)
	f.labels = append(f.labels, cmp.Or(resp.Header.Get("X-Request-Id"), resp.Header.Get("Request-Id")))
	f.retryAfter, f.hasRetryAfter = retryAfter(resp.Header)
	if f.recovery == retry && resp.Header.Get("X-Should-Retry") == "false" {
		f.recovery = giveUp
	}
	return f
}

func retryAfter(h http.Header) (time.Duration, bool) {
	const longest = 30 * 24 * time.Hour
	number := func(name string, unit time.Duration) (time.Duration, bool) {
		n, err := strconv.ParseFloat(h.Get(name), 64)
		return time.Duration(min(n*float64(unit), float64(longest))), err == nil && n >= 0
	}
	if wait, ok := number("Retry-After-Ms", time.Millisecond); ok {
		return wait, true
	}
	if wait, ok := number("Retry-After", time.Second); ok {
		return wait, true
	}
	date, err := http.ParseTime(h.Get("Retry-After"))
	return min(time.Until(date), longest), err == nil && time.Until(date) > 0
}

func networkFailure(err error) error {
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return &failure{kind: kindOutage, reason: reasonCertificate, detail: err.Error()}
	}
	op, ok := errors.AsType[*net.OpError](err)
	switch {
	case ok && (op.Op == "dial" || op.Op == "proxyconnect"):
		return &failure{kind: kindOutage, reason: reasonUnreachable, detail: op.Error(), recovery: retry}
	case ok:
		return &failure{kind: kindServerFault, reason: reasonCutOff, detail: op.Error(), recovery: retry}
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return &failure{kind: kindServerFault, reason: reasonCutOff, detail: "the reply ended with no finish reason", recovery: retry}
	default: // its text may quote what the server sent
		return &failure{kind: kindOutage, reason: reasonUnreachable, detail: fmt.Sprintf("a protocol error (%T)", err), recovery: retry}
	}
}
