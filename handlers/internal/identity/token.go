package identity

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"
	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/handlers/internal/reply"
	"github.com/errand-chat/errand/handlers/internal/request"
	"github.com/errand-chat/errand/internal/shared/jsonvalue"
	"github.com/errand-chat/errand/internal/shared/owners"
)

const (
	audience      = "errand"
	minJWTSecret  = 32
	maxTokenBytes = 16 << 10
	// clockSkew is how far the signer's clock may be ahead. It applies to nbf, never to exp.
	clockSkew = time.Minute
	// A verified token is remembered, as a page sends the same one with every command.
	// That takes 0.5 µs in place of 15 µs for HS256, and spares a provider's token its public-key check.
	cachedTokens = 1024
	cachedFor    = time.Minute
)

// tokens verifies bearer tokens.
type tokens struct {
	anonymousKey []byte
	secret       []byte
	keys         *keySet // nil without JWKS
	verified     *lru.Cache[[sha256.Size]byte, verifiedToken]
}

type verifiedToken struct {
	who   *request.Caller
	until time.Time
}

func newTokens(o Options) (t *tokens, err error) {
	if !o.Site.LocalOnly && len(o.JWTSecret) > 0 && len(o.JWTSecret) < minJWTSecret {
		return nil, fmt.Errorf("the JWT secret (ERRAND_JWT_SECRET) has %d bytes, so it can be guessed from one token; use at least %d, such as the output of `openssl rand -hex 32`",
			len(o.JWTSecret), minJWTSecret)
	}
	t = &tokens{anonymousKey: Sign(o.Secret, "anonymous token"), secret: o.JWTSecret}
	t.verified, _ = lru.New[[sha256.Size]byte, verifiedToken](cachedTokens) // fails only for a size below 1
	if o.JWKS != nil {
		t.keys, err = newKeySet(*o.JWKS)
	}
	return t, err
}

// newAnonymous returns a token for a new owner. It never expires: it is the only key to their threads.
func (t *tokens) newAnonymous() string { return t.anonymousToken(rand.Text()) }

func (t *tokens) anonymousToken(id string) string {
	return "anon_" + id + "_" + base64.RawURLEncoding.EncodeToString(Sign(t.anonymousKey, id))
}

// anonymousCaller returns nil unless the token is one of this server's anonymous ones.
func (t *tokens) anonymousCaller(token string) *request.Caller {
	id, _, _ := strings.Cut(strings.TrimPrefix(token, "anon_"), "_")
	if !hmac.Equal([]byte(token), []byte(t.anonymousToken(id))) {
		return nil
	}
	owner := owners.AnonymousPrefix + id
	return &request.Caller{User: engine.User{Owner: owner}, Anonymous: true, Session: owner}
}

func (t *tokens) verify(ctx context.Context, token string) (*request.Caller, error) {
	if len(token) > maxTokenBytes {
		return nil, engine.Errorf(reply.ErrUnauthorized, "the token is over %d bytes", maxTokenBytes)
	}
	if strings.HasPrefix(token, "anon_") {
		who := t.anonymousCaller(token)
		if who == nil {
			return nil, engine.Errorf(reply.ErrUnauthorized, "the anonymous token is not from this server")
		}
		return who, nil
	}
	digest, now := sha256.Sum256([]byte(token)), time.Now()
	if known, ok := t.verified.Get(digest); ok && now.Before(known.until) && now.Before(known.who.Expires) {
		return known.who, nil
	}
	who, err := t.verifyJWT(ctx, token)
	if err == nil {
		t.verified.Add(digest, verifiedToken{who, now.Add(cachedFor)})
	}
	return who, err
}

// verifyJWT picks the key by the token's algorithm, and each key has only its own algorithms.
func (t *tokens) verifyJWT(ctx context.Context, token string) (*request.Caller, error) {
	claims := jwt.MapClaims{}
	parsed, segments, err := jwt.NewParser().ParseUnverified(token, claims)
	if err != nil {
		return nil, engine.Errorf(reply.ErrUnauthorized, "the token is not a JWT")
	}
	issuer, _ := claims.GetIssuer()
	subject, _ := claims.GetSubject()
	checks := []jwt.ParserOption{jwt.WithExpirationRequired(), jwt.WithLeeway(clockSkew)}
	var owner string
	switch shared := parsed.Method == jwt.SigningMethodHS256; {
	case shared && len(t.secret) > 0:
		owner, checks = owners.OfJWT(issuer, subject), append(checks, jwt.WithAudience(audience))
		key := func(*jwt.Token) (any, error) { return t.secret, nil }
		if _, err := jwt.Parse(token, key, jwt.WithValidMethods([]string{"HS256"}), jwt.WithoutClaimsValidation()); err != nil {
			return nil, errBadSignature
		}
	case !shared && t.keys != nil:
		owner = owners.OfProvider(issuer, subject)
		checks = append(checks, jwt.WithIssuer(t.keys.Issuer))
		if err := t.keys.verify(ctx, token); err != nil {
			return nil, err
		}
		if err := t.keys.checkAudience(claims); err != nil {
			return nil, err
		}
	default:
		return nil, engine.Errorf(reply.ErrUnauthorized, "this server takes no %.20s tokens: HS256 needs ERRAND_JWT_SECRET, and other algorithms need jwks", parsed.Method.Alg())
	}
	expires, _ := claims.GetExpirationTime()
	if expires != nil && !time.Now().Before(expires.Time) {
		return nil, engine.Errorf(reply.ErrUnauthorized, "the token has expired")
	}
	if err := jwt.NewValidator(checks...).Validate(claims); err != nil {
		return nil, engine.Errorf(reply.ErrUnauthorized, "the token is refused: %s", strings.ReplaceAll(err.Error(), "\n", ", "))
	}
	if subject == "" || len(owner) > engine.MaxOwnerBytes || strings.Contains(owner, "\x00") {
		return nil, engine.Errorf(reply.ErrUnauthorized, "the token needs a sub claim that is a short string")
	}
	// The library has rounded any large id.
	var exact jsonvalue.Exact
	payload, _ := jwt.NewParser().DecodeSegment(segments[1]) // it was decoded above
	if err := jsonvalue.Decode(payload, &exact); err != nil {
		return nil, engine.Errorf(reply.ErrUnauthorized, "the token's claims cannot be read")
	}
	return &request.Caller{User: engine.User{Owner: owner, Claims: exact}, Expires: expires.Time}, nil
}

var errBadSignature = engine.Errorf(reply.ErrUnauthorized, "the token's signature is wrong")
