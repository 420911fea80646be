package engine

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/errand-chat/errand/engine/internal/state"
	"github.com/errand-chat/errand/engine/internal/usertoken"
)

// UserHeader carries the token of [Invocation.UserToken] to a backend.
const UserHeader = "Errand-User"

// PublicKeys returns the JSON Web Key Set that verifies the tokens of [Invocation.UserToken].
// It is the same on every node of a store and after a restart, given the same [Options.SigningSecrets].
func (e *Engine) PublicKeys(ctx context.Context) (json.RawMessage, error) {
	keys, err := e.signingKeys(ctx)
	if err != nil {
		return nil, err
	}
	return keys.JWKS(), nil
}

// signingKeys derives the keys at their first use.
func (e *Engine) signingKeys(ctx context.Context) (*usertoken.Keys, error) {
	current := e.current()
	if keys := current.keys.Load(); keys != nil {
		return keys, nil
	}
	secret, err := e.Secret(ctx)
	if err != nil {
		return nil, e.storeFailed(err)
	}
	keys, err := usertoken.NewKeys(secret, current.signingSecrets)
	if err != nil {
		return nil, err
	}
	current.keys.Store(keys)
	return keys, nil
}

// userTokens returns a call's [Invocation.UserToken]. It needs only what the thread has stored, so any node can run the call.
func (e *Engine) userTokens(ctx context.Context, t *state.Thread, o *state.OpenCall) func(string) (string, error) {
	from := t.SenderOf(o)
	call := usertoken.Call{
		Owner: t.Key.Owner, Claims: from.Claims, PartialClaims: from.PartialClaims, Anonymous: from.Address != "",
		Thread: t.Key.Thread, ID: o.Call.ID, Tool: o.Call.Tool,
	}
	return func(audience string) (string, error) {
		if audience == "" {
			return "", errors.New("a user's token needs an audience")
		}
		keys, err := e.signingKeys(ctx)
		if err != nil {
			return "", err
		}
		return keys.Sign(call, audience, time.Now())
	}
}
