package admin

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"

	"github.com/go-json-experiment/json"

	"github.com/errand-chat/errand/internal/server/sideserver"
)

// A bbolt file has one user at a time, so a running server answers for it, on a
// socket in the data folder. Whoever can reach that can read the file too.
const (
	socketName = "admin.sock"
	// failure is a trailer, since an operation can fail after it has begun to answer.
	failure = "Errand-Failure"
)

// viaFolder passes use a path to the folder's socket. Such a path has about 100
// bytes at most, so a longer one is reached through a link.
func viaFolder(dir string, use func(path string) error) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	if path := filepath.Join(dir, socketName); len(path) < 100 {
		return use(path)
	}
	short, err := os.MkdirTemp("", "errand")
	if err != nil {
		return err
	}
	defer os.RemoveAll(short)
	if err := os.Symlink(dir, filepath.Join(short, "d")); err != nil {
		return err
	}
	return use(filepath.Join(short, "d", socketName))
}

// Serve answers requests on the data folder's socket until stop is called.
// The caller holds the store's lock, so any socket that is there is stale.
func (l Local) Serve(dir string) (stop func(), err error) {
	remove := func() { _ = os.Remove(filepath.Join(dir, socketName)) }
	remove()
	var listener net.Listener
	if err := viaFolder(dir, func(path string) (err error) {
		listener, err = net.Listen("unix", path)
		if err == nil {
			err = os.Chmod(path, 0o600)
		}
		return err
	}); err != nil {
		return nil, err
	}
	stopServing := sideserver.Start(listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Trailer", failure)
		var request Request
		err := json.UnmarshalRead(r.Body, &request)
		if err == nil {
			err = l.Do(r.Context(), request, w)
		}
		if err != nil {
			w.Header().Set(failure, url.QueryEscape(err.Error()))
		}
	}))
	return func() {
		stopServing()
		remove()
	}, nil
}

// Ask does a request through the server that has the data folder open.
func Ask(ctx context.Context, dir string, r Request, w io.Writer) error {
	transport := &http.Transport{DialContext: func(ctx context.Context, _, _ string) (conn net.Conn, err error) {
		err = viaFolder(dir, func(path string) error {
			conn, err = new(net.Dialer).DialContext(ctx, "unix", path)
			return err
		})
		return conn, err
	}}
	defer transport.CloseIdleConnections()
	body, err := json.Marshal(r)
	if err != nil {
		return err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://localhost/", bytes.NewReader(body))
	if err != nil {
		return err
	}
	res, err := transport.RoundTrip(req)
	if err != nil {
		return fmt.Errorf("another process has the store in %s open, and does not answer on its socket: %w", dir, err)
	}
	defer res.Body.Close()
	_, err = io.Copy(w, res.Body)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the server stopped before it had finished, so the output is cut short; run the command again")
	} else if err != nil {
		return err
	}
	if message, _ := url.QueryUnescape(res.Trailer.Get(failure)); message != "" {
		return errors.New(message)
	}
	return nil
}
