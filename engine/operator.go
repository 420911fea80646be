package engine

import (
	"context"
	"errors"
	"iter"

	"github.com/errand-chat/errand/engine/chat"
	"github.com/errand-chat/errand/engine/internal/budget"
	"github.com/errand-chat/errand/engine/internal/operator"
	"github.com/errand-chat/errand/engine/internal/stored"
)

// The functions of this file are for operators. They work on a store, with or
// without a running engine, and apply no access rules.

// AllThreads yields every thread of every owner. It goes on after a damaged one,
// for which it yields the key and a [DamageError]. Any other error ends it.
func AllThreads(ctx context.Context, s Store) iter.Seq2[Thread, error] {
	return operator.Threads(ctx, s)
}

// Log returns all of a thread's events, with every approval, claim and result.
func Log(ctx context.Context, s Store, key Key) ([]*Event, error) { return operator.Log(ctx, s, key) }

// AllHeads is [AllThreads] for a caller that keeps what it has read: it need give
// [ThreadOf] only the heads whose Version has changed. An error ends it.
func AllHeads(ctx context.Context, s Store) iter.Seq2[Head, error] { return stored.ThreadHeads(ctx, s) }

// ThreadOf returns the thread in a head, or its key and a [DamageError].
func ThreadOf(head Head) (Thread, error) { return operator.ThreadOf(head) }

// LoadThread returns one thread, [ErrNotFound] or [ErrDamaged].
func LoadThread(ctx context.Context, s Store, key Key) (Thread, error) {
	if checkErasable(key.Owner) != nil || !threadID.MatchString(key.Thread) {
		return Thread{}, chat.ErrNoThread
	}
	head, err := s.Load(ctx, key)
	if err != nil {
		return Thread{}, err
	}
	return ThreadOf(head)
}

// ScanLog is [Log] without the memory for all of it: it passes on each event up to last, which is a [Thread.Seq].
func ScanLog(ctx context.Context, s Store, key Key, last uint64, visit func(*Event)) error {
	return stored.Scan(ctx, s, key, 0, last, func(e *Event, _ Record) { visit(e) })
}

// FileIn returns one of a thread's files, or [ErrNotFound].
func FileIn(ctx context.Context, s Store, key Key, id string) (File, error) {
	f, _, err := stored.ReadFile(ctx, s, key, id)
	return f, err
}

// Check reads every thread, event and file, and counts the threads.
// Its error joins a [DamageError] for each thread that is not whole.
func Check(ctx context.Context, s Store) (threads int, err error) {
	threads, damaged, err := operator.FindDamage(ctx, s)
	var errs []error
	for _, thread := range damaged {
		errs = append(errs, thread)
	}
	return threads, errors.Join(errors.Join(errs...), err)
}

// FindDamage is [Check] with the damaged threads as a list. Its error is one that ended the search.
func FindDamage(ctx context.Context, s Store) (threads int, damaged []*DamageError, err error) {
	return operator.FindDamage(ctx, s)
}

// Copy copies every thread, with its files and suspended run, the signing secret
// and the sessions that were signed out, from a store that is not in use, and counts
// the threads. It can be run again after an interruption, but never overwrites: a
// different thread or secret in the target is an error.
//
// Damaged threads are left out. The rest are copied, and the error then joins a
// [DamageError] for each.
func Copy(ctx context.Context, from, to Store) (threads int, err error) {
	return operator.Copy(ctx, from, to)
}

// Erase deletes all of an owner's threads, whatever their agents and damaged or not,
// and counts them. It also takes the owner's name off the token counts, whose totals stay.
func (e *Engine) Erase(ctx context.Context, owner string) (count int, err error) {
	if err := checkErasable(owner); err != nil {
		return 0, err
	}
	return e.eraser().EraseOwner(ctx, owner, func() { e.meter.Forget(owner) })
}

// EraseFrom is [Engine.Erase] for an operator's tool that has the store but runs no engine.
func EraseFrom(ctx context.Context, s Store, owner string) (count int, err error) {
	if err := checkErasable(owner); err != nil {
		return 0, err
	}
	return operator.EraserFor(s).EraseOwner(ctx, owner, func() {})
}

// EraseThread deletes one thread, whatever its agent and damaged or not.
// It returns [ErrNotFound] if there is none.
func (e *Engine) EraseThread(ctx context.Context, key Key) error {
	if err := checkErasable(key.Owner); err != nil {
		return err
	}
	return e.eraser().EraseThread(ctx, key, nil)
}

// EraseThreadFrom is [Engine.EraseThread] for a tool that runs no engine.
func EraseThreadFrom(ctx context.Context, s Store, key Key) error {
	if err := checkErasable(key.Owner); err != nil {
		return err
	}
	return operator.EraserFor(s).EraseThread(ctx, key, nil)
}

func checkErasable(owner string) error {
	if owner == stored.SystemOwner || owner == budget.ErasedRow || !storable(owner, MaxOwnerBytes) {
		return Errorf(ErrInvalid, "%q is not the id of an owner", owner)
	}
	return nil
}
