package reply_test

import (
	"bytes"
	"errors"
	"log/slog"
	"net"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"

	"github.com/errand-chat/errand/handlers/internal/reply"
)

func TestAClientThatHasGoneIsNoFailure(t *testing.T) {
	var log bytes.Buffer
	e := echo.New()
	e.HTTPErrorHandler = reply.ErrorHandler(slog.New(slog.NewTextHandler(&log, nil)))
	asked := make(chan struct{}, 2)
	for path, answer := range map[string]echo.HandlerFunc{
		"/release": func(c echo.Context) error { return reply.JSON(c, strings.Repeat("x", 8<<20)) },
		"/broken":  func(echo.Context) error { return errors.New("the server's own fault") },
	} {
		e.POST(path, func(c echo.Context) error {
			asked <- struct{}{}
			<-c.Request().Context().Done()
			return answer(c)
		})
	}
	server := httptest.NewServer(e)
	hangUp := func(path string) {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", server.Listener.Addr().String())
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		if _, err := conn.Write([]byte("POST " + path + " HTTP/1.1\r\nHost: test\r\n\r\n")); err != nil {
			t.Fatal(err)
		}
		<-asked
	}
	hangUp("/release")
	hangUp("/broken")
	server.Close()
	if got := log.String(); strings.Contains(got, "/release") || !strings.Contains(got, "the server's own fault") {
		t.Errorf("the log is:\n%s", got)
	}
}
