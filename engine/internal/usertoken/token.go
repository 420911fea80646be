// Package usertoken signs the JWTs that tell a backend for whom a call is made.
package usertoken

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/errand-chat/errand/internal/shared/jsonvalue"
	"github.com/errand-chat/errand/internal/shared/owners"
)

const (
	issuer = "errand"
	life   = 2 * time.Minute
	// clockSkew is how far a backend's clock may be behind. Some libraries refuse a token that is issued in their future.
	clockSkew = 30 * time.Second
	// maxClaimsBytes keeps a token within the 8 KiB that many servers allow a header.
	maxClaimsBytes = 4000
)

// ofCredential holds the claims that describe the user's own token, and not the user.
var ofCredential = []string{"iss", "sub", "aud", "exp", "nbf", "iat", "jti"}

// A Call is what a token vouches for.
type Call struct {
	Owner  string
	Claims map[string]any
	// PartialClaims says that some were left out before they came here.
	PartialClaims bool
	// Anonymous marks a user who has not signed in, whatever their owner.
	Anonymous        bool
	Thread, ID, Tool string
}

// Sign returns a token for one backend. The user's claims are nested, so none can stand in for one of ours.
func (k *Keys) Sign(call Call, audience string, now time.Time) (string, error) {
	userIssuer, subject := owners.Parse(call.Owner)
	anonymous := call.Anonymous || subject == ""
	claims, isPartial := fit(call.Claims)
	payload := jwt.MapClaims{
		"iss": issuer, "aud": audience, "iat": now.Add(-clockSkew).Unix(), "exp": now.Add(life).Unix(),
		"owner": call.Owner, "anonymous": anonymous, "claims": claims,
		"thread": call.Thread, "call": call.ID, "tool": call.Tool,
	}
	// An anonymous user has no sub, so a backend that forgets to check finds nobody.
	if !anonymous {
		payload["sub"] = subject
		payload["user_iss"] = userIssuer
	}
	if isPartial || call.PartialClaims {
		payload["partial_claims"] = true
	}
	token := jwt.NewWithClaims(jwt.SigningMethodES256, payload)
	token.Header["kid"] = k.public[0].ID
	return token.SignedString(k.signing)
}

// fit keeps the smallest claims that have room. It leaves out one that may have been rounded, which could be the id of someone else.
func fit(claims map[string]any) (kept map[string]json.RawMessage, isPartial bool) {
	kept = map[string]json.RawMessage{}
	for name, value := range claims {
		if slices.Contains(ofCredential, name) {
			continue
		}
		encoded := jsonvalue.EncodeExact(value)
		if jsonvalue.MayBeRounded(encoded) {
			isPartial = true
			continue
		}
		kept[name] = encoded
	}
	size := func(name string) int { return len(name) + len(kept[name]) + len(`"":,`) }
	smallestFirst := slices.SortedFunc(maps.Keys(kept), func(a, b string) int { return cmp.Or(size(a)-size(b), cmp.Compare(a, b)) })
	total := 0
	for _, name := range smallestFirst {
		total += size(name)
		if total > maxClaimsBytes {
			delete(kept, name)
		}
	}
	return kept, isPartial || total > maxClaimsBytes
}
