// Package webdriver starts Firefox and WebKit for a test, and sends them the
// commands of https://www.w3.org/TR/webdriver2/. Tests use it through browsertest.
package webdriver

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"

	"github.com/errand-chat/errand/internal/testkit/servertest"
)

type object = map[string]any

// A Session is one running browser. It ends with the test.
// Commands go to the window and frame that were last switched to, so use it from one goroutine.
type Session struct {
	url     string
	printed *output
}

// Get sends a command such as "/screenshot", and decodes its value into result unless that is nil.
func (s *Session) Get(path string, result any) error {
	return s.send(http.MethodGet, path, nil, result)
}

// Post is [Session.Get] for a command with parameters.
func (s *Session) Post(path string, params map[string]any, result any) error {
	body, err := json.Marshal(params)
	if err != nil {
		return err
	}
	return s.send(http.MethodPost, path, bytes.NewReader(body), result)
}

// Delete is [Session.Get] for a command that closes something.
func (s *Session) Delete(path string) error {
	return s.send(http.MethodDelete, path, nil, nil)
}

// Output returns all that the browser has printed, which includes its pages' consoles.
func (s *Session) Output() string { return s.printed.String() }

func (s *Session) send(method, path string, body io.Reader, result any) error {
	req, err := http.NewRequest(method, s.url+path, body)
	if err != nil {
		return err
	}
	req.Header.Set("Content-Type", "application/json")
	// Starting a browser is the slowest command.
	res, err := (&http.Client{Timeout: 2 * servertest.Patience}).Do(req)
	if err != nil {
		return err
	}
	defer res.Body.Close()
	var answer struct{ Value json.RawMessage }
	if err := json.NewDecoder(res.Body).Decode(&answer); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if res.StatusCode != http.StatusOK {
		var failure struct{ Error, Message string }
		_ = json.Unmarshal(answer.Value, &failure) // The status is still worth reporting.
		return fmt.Errorf("%s: %d %s: %s", path, res.StatusCode, failure.Error, failure.Message)
	}
	if result == nil {
		return nil
	}
	return json.Unmarshal(answer.Value, result)
}
