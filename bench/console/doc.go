// Package console times the console of the real binary on a large store, and what it costs the chat:
//
//	go test ./bench/console -v -threads 100000
//
// Without -threads it does nothing. -run /bbolt or -run /PostgreSQL picks one store.
package console
