package main

import (
	"crypto/rand"
	"log/slog"
	"net"

	"github.com/errand-chat/errand/config"
	"github.com/errand-chat/errand/internal/server/console"
)

// A consoleAddress is open, and is served once the engine runs.
type consoleAddress struct {
	net.Listener
	// token is empty unless the operator has set one.
	token string
}

func openConsole(addr string) (*consoleAddress, error) {
	token, err := config.Secret("ERRAND_CONSOLE_TOKEN")
	if err == nil && token != "" {
		err = console.CheckToken(token)
	}
	if err != nil {
		return nil, err
	}
	listener, err := console.Listen(addr)
	if err != nil {
		return nil, err
	}
	return &consoleAddress{Listener: listener, token: token}, nil
}

// serve logs where the console is. The link has the token only if that was made here.
func (a *consoleAddress) serve(options console.Options) (stop func()) {
	link := "http://" + a.Addr().String() + "/"
	options.Token = a.token
	if options.Token == "" {
		options.Token = rand.Text()
		link += "sign-in?token=" + options.Token
	}
	slog.Info("the console is open", "link", link)
	return console.Serve(a, options)
}
