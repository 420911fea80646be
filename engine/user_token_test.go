package engine_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/shared/owners"
	"github.com/errand-chat/errand/internal/testkit/enginetest"
	"github.com/errand-chat/errand/internal/testkit/servertest"
)

// withSigner gives the agent main the tool sign, whose output is its user's token for the audience "shop".
func withSigner(o *engine.Options) {
	sign := func(_ context.Context, call engine.Invocation) (engine.Output, error) {
		token, err := call.UserToken("shop")
		return engine.Output{JSON: must(json.Marshal(token))}, err
	}
	o.Agents[0].Tools = []engine.Tool{{Name: "sign", NeedsApproval: true, Run: sign}}
}

// approveSign approves the last call, and returns its id and its token.
func approveSign(f *fixture) (call, token string) {
	last := len(f.Calls()) - 1
	call = f.Calls()[last].ID
	f.Must(f.Engine.Approve(f.T.Context(), f.User, f.Thread, call, nil))
	equal(f.T, "reading the token", json.Unmarshal(f.Calls()[last].Output, &token), nil)
	return call, token
}

func verifyUser(f *fixture, token, audience string) (jwt.MapClaims, error) {
	return servertest.VerifyUser(token, must(f.Engine.PublicKeys(f.T.Context())), audience)
}

func TestAUsersTokenSaysWhoTheyAre(t *testing.T) {
	theirs := map[string]any{"sub": "root", "aud": "bank", "exp": 9e9, "anonymous": true, "thread": "other", "role": "clerk"}
	for name, c := range map[string]struct {
		user engine.User
		want string
	}{
		"a provider's user": {
			engine.User{Owner: owners.OfProvider("https://id.example/", "a:1"), Claims: theirs},
			"a:1 https://id.example/ false map[anonymous:true role:clerk thread:other] <nil>",
		},
		"a program's user":           {engine.User{Owner: "ada"}, "ada  false map[] <nil>"},
		"an anonymous user":          {engine.User{Owner: owners.AnonymousPrefix + "ABC"}, "<nil> <nil> true map[] <nil>"},
		"a program's anonymous user": {engine.User{Owner: "ada", AnonymousAt: "192.0.2.1"}, "<nil> <nil> true map[] <nil>"},
		"a user whose tenant would be rounded to another": {
			engine.User{Owner: "ada", Claims: map[string]any{"org": map[string]any{"id": float64(1 << 53)}, "desk": 7}}, "ada  false map[desk:7] true",
		},
		"a user with too many claims": {
			engine.User{Owner: "ada", Claims: map[string]any{"groups": strings.Repeat("g", 9000), "role": "clerk"}}, "ada  false map[role:clerk] true",
		},
	} {
		t.Run(name, func(t *testing.T) {
			onMemory(t, func(t *testing.T, f *fixture) {
				f.User = c.user
				f.Send("sign")
				f.Restart(time.Hour)
				call, token := approveSign(f)
				got := must(verifyUser(f, token, "shop"))
				equal(t, "the user", fmt.Sprintln(got["sub"], got["user_iss"], got["anonymous"], got["claims"], got["partial_claims"]), c.want+"\n")
				equal(t, "the call", []any{got["owner"], got["thread"], got["call"], got["tool"]}, []any{c.user.Owner, f.Thread, call, "sign"})
				refused(t, errOf(verifyUser(f, token, "bank")), jwt.ErrTokenInvalidAudience, "")
				f.Wait(2*time.Minute + time.Second)
				refused(t, errOf(verifyUser(f, token, "shop")), jwt.ErrTokenExpired, "")
			}, withSigner)
		})
	}
}

func TestTheSigningKeyRotates(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		signWith := func(secrets ...string) string {
			o := engine.Options{Agents: enginetest.Agents(f.Model, nil), SigningSecrets: secrets}
			withSigner(&o)
			must(f.Engine.Reload(o))
			f.Send("sign")
			_, token := approveSign(f)
			return token
		}
		old := signWith()
		fresh := signWith("new", "default")
		must(verifyUser(f, old, "shop"))
		signWith("new")
		must(verifyUser(f, fresh, "shop"))
		refused(t, errOf(verifyUser(f, old, "shop")), jwt.ErrTokenUnverifiable, "not published")
	}, withSigner)
}

func TestEachStoreHasItsOwnKey(t *testing.T) {
	keys := map[string]bool{}
	for range 2 {
		onMemory(t, func(t *testing.T, f *fixture) { keys[string(must(f.Engine.PublicKeys(t.Context())))] = true })
	}
	equal(t, "different keys", len(keys), 2)
}
