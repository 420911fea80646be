// Package stored is the stored format: how a thread's state, events and files become
// the bytes that a store keeps, and how they are read back. What cannot be read is damage.
package stored

import (
	"context"
	cryptorand "crypto/rand"
	"errors"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/errand-chat/errand/engine/chat"
	"github.com/errand-chat/errand/engine/internal/state"
	"github.com/errand-chat/errand/internal/shared/jsonvalue"
	"github.com/errand-chat/errand/store"
)

// SystemOwner holds what the engine keeps for itself. Its heads have no records and
// no Due, and are nobody's threads: listings, checks and retention leave them out.
const SystemOwner = "errand:system"

// CommitOf returns what stores a change, and gives the thread its new version.
func CommitOf(c *state.Change) store.Commit {
	commit := store.Commit{Previous: c.Version}
	// A counter would repeat when a thread is deleted and made again.
	c.Version = rand.Int64N(1<<62) + 1 //nolint:gosec // a version is no secret
	commit.Head = headOf(c.Thread)
	for _, event := range c.Events {
		commit.Records = append(commit.Records, recordOf(event))
	}
	for _, b := range c.Blobs {
		commit.Blobs = append(commit.Blobs, blobOf(b))
	}
	return commit
}

func headOf(t *state.Thread) store.Head {
	h := store.Head{Key: t.Key, Version: t.Version, Updated: t.Updated, Due: t.Due(), Nodes: t.Nodes(), Search: SearchText(t.Title)}
	h.State = jsonvalue.Encode(folded(t))
	return h
}

// SearchText returns text in the form that is searched, without regard to letter case.
func SearchText(text string) []byte { return []byte(strings.ToLower(text)) }

// DecodeThread returns the state in a head, or [chat.ErrDamaged].
func DecodeThread(h store.Head) (*state.Thread, error) {
	if h.Version == store.DamagedVersion {
		return nil, chat.Errorf(chat.ErrDamaged, "its head is damaged")
	}
	t := &state.Thread{Key: h.Key, Version: h.Version}
	if err := jsonvalue.Decode(h.State, t); err != nil {
		return nil, chat.Errorf(chat.ErrDamaged, "thread %s is damaged: %v", h.Thread, err)
	}
	if !wellFormed(t) {
		return nil, chat.Errorf(chat.ErrDamaged, "thread %s is damaged: its state is incomplete", h.Thread)
	}
	unfold(t)
	return t, nil
}

// wellFormed reports whether state has the parts that transitions rely on. Damage can leave JSON valid.
func wellFormed(t *state.Thread) bool {
	if t.Seq == 0 || t.Agent == "" || t.Status.Live() != (len(t.Lanes()) > 0) || t.Status.Live() != (t.Run != nil) {
		return false
	}
	for _, l := range t.Lanes() {
		if l == nil || !canUnfold(l.Calls, l.Alike) {
			return false
		}
	}
	if !canUnfold(t.Side, t.SideAlike) {
		return false
	}
	for _, o := range t.Side {
		if !o.Call.IsSide() || (o.Call.Origin != "") != (o.View != nil) {
			return false
		}
	}
	for o := range t.Calls() {
		if !o.Call.IsSide() && t.FindLane(o.Call.Parent) == nil || o.SameTermsAs != "" && t.FindCall(o.SameTermsAs) == nil {
			return false
		}
	}
	return true
}

// Load returns a private copy of a thread's state; an empty one if it does not exist.
func Load(ctx context.Context, s store.Store, key chat.Key) (*state.Thread, error) {
	head, err := s.Load(ctx, key)
	if errors.Is(err, chat.ErrNotFound) {
		return &state.Thread{Key: key}, nil
	} else if err != nil {
		return nil, err
	}
	return DecodeThread(head)
}

// Now returns the time as it is stored: in whole milliseconds.
func Now() time.Time { return time.UnixMilli(time.Now().UnixMilli()).UTC() }

// Secret returns the store's signing secret, which is made at first use.
func Secret(ctx context.Context, s store.Store) ([]byte, error) {
	candidate := make([]byte, 32)
	_, _ = cryptorand.Read(candidate) // never fails
	return s.Secret(ctx, candidate)
}
