// Command shop is a web app that mounts Errand under /assistant/.
package main

import (
	"context"
	_ "embed"
	"flag"
	"log"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/handlers"
	"github.com/errand-chat/errand/store/bolt"
)

//go:embed index.html
var page []byte

func main() {
	addr := flag.String("addr", "127.0.0.1:8080", "where to listen")
	flag.Parse()
	if err := run(*addr); err != nil {
		log.Fatal(err)
	}
}

func run(addr string) error {
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	store, err := bolt.Open("shop-data")
	if err != nil {
		return err
	}
	defer store.Close()

	agent := shopAgent(map[string]int{"teapot": 12, "kettle": 3, "cup": 140})
	eng, err := engine.New(engine.Options{Store: store, Agents: []engine.Agent{agent}})
	if err != nil {
		return err
	}
	defer eng.Close()

	// With no other option it serves this machine alone. Set Authenticate to use your own sign-in.
	chat, err := handlers.New(handlers.Options{Engine: eng})
	if err != nil {
		return err
	}

	mux := http.NewServeMux()
	mux.Handle("/assistant/", http.StripPrefix("/assistant", chat))
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(page) })

	log.Printf("the shop is at http://%s/", addr)
	server := &http.Server{Addr: addr, Handler: mux, ReadHeaderTimeout: 10 * time.Second}
	failed := make(chan error, 1)
	go func() { failed <- server.ListenAndServe() }()
	select {
	case err := <-failed:
		return err
	case <-interrupted.Done():
	}

	grace, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	_ = eng.Drain(grace) // An answer that is not finished by then resumes at the next start.
	chat.Close()         // It ends the open streams, for which Shutdown would wait.
	return server.Shutdown(grace)
}
