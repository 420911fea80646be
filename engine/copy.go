package engine

import (
	"bytes"
	"context"
	"errors"
	"fmt"
)

// Copy copies every thread, with its files and suspended run, and the signing
// secret, from a store that is not in use, and counts the threads. It can be run
// again after an interruption, but never overwrites: a different thread or secret
// in the target is an error.
func Copy(ctx context.Context, from, to Store) (threads int, err error) {
	secret, err := from.Secret(ctx, newSecret())
	if err != nil {
		return 0, err
	}
	if kept, err := to.Secret(ctx, secret); err != nil {
		return 0, err
	} else if !bytes.Equal(kept, secret) {
		return 0, errors.New("the target has a signing secret of its own, so anonymous visitors would lose their threads; copy into an empty store")
	}
	for head, err := range allHeads(ctx, from) {
		if err != nil {
			return threads, err
		}
		if err := copyThread(ctx, from, to, head); err != nil {
			return threads, fmt.Errorf("owner %q, thread %s: %w", head.Owner, head.Thread, err)
		}
		threads++
	}
	return threads, nil
}

func copyThread(ctx context.Context, from, to Store, head Head) error {
	if there, err := to.Load(ctx, head.Key); err == nil && there.Version == head.Version {
		return nil
	}
	whole, _, err := export(ctx, from, head, true)
	if err != nil {
		return err
	}
	if err = to.Commit(ctx, whole); errors.Is(err, ErrConflict) {
		return errors.New("the target has a different thread of that id")
	}
	return err
}
