//go:build linux

package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"
)

type object = map[string]any

var (
	client    = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 256, IdleConnTimeout: 2 * time.Second, ResponseHeaderTimeout: time.Minute}}
	errNoCall = errors.New("no tool call")
)

// post sends JSON and passes each event of the answer to visit.
func post[Event any](url string, header http.Header, body any, visit func(Event)) error {
	req := must(http.NewRequest(http.MethodPost, url, bytes.NewReader(must(json.Marshal(body)))))
	req.Header = header
	res, err := client.Do(req)
	if err != nil {
		return err
	}
	defer res.Body.Close()
	if res.StatusCode/100 != 2 {
		text, _ := io.ReadAll(res.Body)
		return fmt.Errorf("%s: %s: %s", url, res.Status, text)
	}
	lines := bufio.NewScanner(res.Body)
	for lines.Scan() {
		var e Event
		if data, ok := bytes.CutPrefix(lines.Bytes(), []byte("data:")); ok && json.Unmarshal(data, &e) == nil {
			visit(e)
		}
	}
	return lines.Err()
}
