package main

import (
	"context"
	"io"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/store/bolt"
)

type storeFlags struct {
	Data        string `placeholder:"DIR" default:"errand-data" help:"Folder of the bbolt store. The default is ./errand-data."`
	DatabaseURL string `placeholder:"URL" help:"Use PostgreSQL in place of bbolt. Give a URL with a password as ERRAND_DATABASE_URL or ERRAND_DATABASE_URL_FILE."`
}

type store interface {
	engine.Store
	io.Closer
}

func (f storeFlags) open(_ context.Context) (store, error) {
	return bolt.Open(f.Data)
}
