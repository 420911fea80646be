package webdriver

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"strings"
	"testing"
)

// startProxy returns the address of a proxy that takes names under .test and .localhost to 127.0.0.1,
// and refuses all others. It stands in for Chromium's resolver rules, which these browsers lack.
func startProxy(t testing.TB) string {
	transport := &http.Transport{DisableCompression: true, DialContext: dialLoopback}
	forward := &httputil.ReverseProxy{
		Rewrite:       func(*httputil.ProxyRequest) {},
		Transport:     transport,
		FlushInterval: -1,
		ErrorLog:      slog.NewLogLogger(slog.DiscardHandler, slog.LevelError), // Streams are cut off all the time.
		// A server that is down must look to the page like a network failure, and not like a 502.
		ErrorHandler: func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) },
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodConnect || !isTestHost(r.URL.Hostname()) {
			http.Error(w, "a test reaches loopback alone", http.StatusForbidden)
			return
		}
		forward.ServeHTTP(w, r)
	}))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
		transport.CloseIdleConnections()
	})
	return server.Listener.Addr().String()
}

func isTestHost(host string) bool {
	return host == "127.0.0.1" || host == "localhost" || strings.HasSuffix(host, ".test") || strings.HasSuffix(host, ".localhost")
}

func dialLoopback(ctx context.Context, network, addr string) (net.Conn, error) {
	_, port, err := net.SplitHostPort(addr)
	if err != nil {
		return nil, err
	}
	return new(net.Dialer).DialContext(ctx, network, net.JoinHostPort("127.0.0.1", port))
}
