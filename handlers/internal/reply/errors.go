package reply

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"math"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/errand-chat/errand/engine"
)

// ErrUnauthorized is a kind of error beside the engine's own: the request is from nobody.
var ErrUnauthorized = errors.New("unauthorized")

// An Error adds to its cause what only an HTTP answer has a place for.
type Error struct {
	Cause error
	// RetryAfter says when to come back.
	RetryAfter time.Duration
	// ToolIndex is the position of a refused declaration.
	ToolIndex *int
	// SignIn is the path at which a browser can sign in.
	SignIn string
}

func (e Error) Error() string { return e.Cause.Error() }
func (e Error) Unwrap() error { return e.Cause }

// classify returns the HTTP status and the code of an error whose message is fit to show, or 0.
func classify(err error) (status int, code string) {
	for _, class := range []struct {
		kind   error
		status int
		code   string
	}{
		{ErrUnauthorized, http.StatusUnauthorized, "unauthorized"},
		{engine.ErrInvalid, http.StatusBadRequest, "invalid"},
		{engine.ErrBadValue, http.StatusUnprocessableEntity, "bad_value"},
		{engine.ErrForbidden, http.StatusForbidden, "forbidden"},
		{engine.ErrNotFound, http.StatusNotFound, "not_found"},
		{engine.ErrConflict, http.StatusConflict, "conflict"},
		{engine.ErrTooLarge, http.StatusRequestEntityTooLarge, "too_large"},
		{engine.ErrLimited, http.StatusTooManyRequests, "limited"},
		{engine.ErrUnavailable, http.StatusServiceUnavailable, "unavailable"},
		{engine.ErrDamaged, http.StatusInternalServerError, "damaged"},
	} {
		if errors.Is(err, class.kind) {
			return class.status, class.code
		}
	}
	return 0, ""
}

// CanShow reports whether an error's message is meant for the client.
func CanShow(err error) bool {
	status, _ := classify(err)
	return status != 0
}

type errorBody struct {
	Error     string         `json:"error"`
	Code      string         `json:"code"`
	Limit     string         `json:"limit,omitzero"`
	Max       int64          `json:"max,omitzero"`
	Tool      string         `json:"tool,omitzero"`
	ToolIndex *int           `json:"toolIndex,omitzero"`
	Field     string         `json:"field,omitzero"`
	SignIn    string         `json:"signIn,omitzero"`
	Faults    []engine.Fault `json:"faults,omitzero"`
}

// ErrorHandler is the one place where an error becomes an answer.
func ErrorHandler(log *slog.Logger) echo.HTTPErrorHandler {
	return func(err error, c echo.Context) {
		status, code := classify(err)
		text := err.Error()
		if routing, ok := errors.AsType[*echo.HTTPError](err); ok && status == 0 {
			// The router's own errors are 404 and 405.
			status, text = routing.Code, http.StatusText(routing.Code)
			code = strings.ReplaceAll(strings.ToLower(text), " ", "_")
		} else if status == 0 {
			if !isHangUp(c, err) {
				log.Error("a request failed", "route", c.Path(), "error", err)
			}
			status, code, text = http.StatusInternalServerError, "internal", "internal error; the server's log has the cause"
		}
		if c.Response().Committed {
			return
		}
		detail := engine.DetailOf(err)
		more, _ := errors.AsType[Error](err)
		if more.RetryAfter > 0 {
			c.Response().Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(more.RetryAfter.Seconds()))))
		}
		if status == http.StatusUnauthorized {
			c.Response().Header().Set("WWW-Authenticate", "Bearer")
		}
		writeError(c, status, errorBody{
			Error: text, Code: code, Faults: engine.Faults(err), ToolIndex: more.ToolIndex, SignIn: more.SignIn,
			Limit: detail.Limit, Max: detail.Max, Tool: detail.Tool, Field: detail.Field,
		})
	}
}

// isHangUp reports whether an error only says that the client has gone: before its answer, or while that was being written.
func isHangUp(c echo.Context, err error) bool {
	return errors.Is(err, context.Canceled) || c.Response().Committed && c.Request().Context().Err() != nil
}

// writeError answers at once, and then lets the sender of a large body finish for a moment. Many
// clients read nothing until they have, and would see a broken connection in place of the reason.
func writeError(c echo.Context, status int, answer errorBody) {
	const smallBody, drainTime, drainBytes = 64 << 10, 10 * time.Second, 256 << 20
	data, _ := encode(answer) // it holds only text and numbers
	// net/http reads past the rest of a small body by itself.
	if size := c.Request().ContentLength; size >= 0 && size <= smallBody {
		_ = c.JSONBlob(status, data) // the client has gone
		return
	}
	control := http.NewResponseController(c.Response().Writer)
	_ = control.EnableFullDuplex()
	c.Response().Header().Set("Content-Length", strconv.Itoa(len(data)))
	if c.Request().ProtoMajor == 1 {
		c.Response().Header().Set("Connection", "close")
	}
	err := errors.Join(c.JSONBlob(status, data), control.Flush(), control.SetReadDeadline(time.Now().Add(drainTime)))
	if err == nil {
		_, _ = io.CopyN(io.Discard, c.Request().Body, drainBytes)
	}
}
