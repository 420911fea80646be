package identity

import (
	"encoding/hex"
	"net/http"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/gorilla/securecookie"
	"github.com/gorilla/sessions"
	"github.com/labstack/echo/v4"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/handlers/internal/request"
	"github.com/errand-chat/errand/handlers/internal/site"
	"github.com/errand-chat/errand/internal/shared/jsonvalue"
	"github.com/errand-chat/errand/internal/shared/owners"
)

// anonymousCookieLife is the longest that browsers keep a cookie. Each visit renews it.
const anonymousCookieLife = 400 * 24 * time.Hour

// maxCookieBytes leaves room for the session cookie's name in the 4,096 bytes that browsers keep.
const maxCookieBytes = 4096 - len("errand_01234567")

// cookies keeps values in signed and encrypted gorilla sessions.
type cookies struct {
	store *sessions.CookieStore
	// name differs between stores, since servers on one host's ports share cookies.
	name string
	site *site.Site
}

func newCookies(secret []byte, site *site.Site) *cookies {
	codec := securecookie.New(Sign(secret, "cookie signature"), Sign(secret, "cookie encryption")).
		MaxAge(int(anonymousCookieLife.Seconds())).MaxLength(maxCookieBytes).SetSerializer(oneValue{})
	return &cookies{
		store: &sessions.CookieStore{Codecs: []securecookie.Codec{codec}, Options: &sessions.Options{}},
		name:  "errand_" + hex.EncodeToString(Sign(secret, "cookie name")[:4]),
		site:  site,
	}
}

// oneValue stores a session's single value as it is. That is the format of the cookies in visitors' browsers,
// which none of gorilla's serializers reads into a session.
type oneValue struct{}

func (oneValue) Serialize(values any) ([]byte, error) { return values.(map[any]any)[0].([]byte), nil }

func (oneValue) Deserialize(data []byte, values any) error {
	(*values.(*map[any]any))[0] = data
	return nil
}

func (k *cookies) get(r *http.Request, name string, into any) bool {
	session, err := k.store.New(r, name)
	data, found := session.Values[0].([]byte)
	if err != nil || !found {
		return false
	}
	return json.Unmarshal(data, into) == nil
}

// authFolder holds the routes of a sign-in, and its cookies.
const authFolder = "auth/"

func (k *cookies) attemptName(state string) string { return k.name + "_" + state }

// signedOutName marks a browser whose user signed out. The provider's session
// outlives ours, and would hand their threads to whoever sits down next.
func (k *cookies) signedOutName() string { return k.name + "_out" }

func (k *cookies) remove(c echo.Context, folder, name string) error {
	return k.put(c, folder, name, nil, -time.Second)
}

// put sets a cookie for a folder below the handler's path.
func (k *cookies) put(c echo.Context, folder, name string, value any, life time.Duration) error {
	data, err := json.Marshal(value, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	session := sessions.NewSession(k.store, name)
	session.Values[0] = data
	session.Options = &sessions.Options{
		Path: k.site.Base(c) + folder, MaxAge: int(life.Seconds()),
		HttpOnly: true, Secure: strings.HasPrefix(k.site.Origin, "https:"), SameSite: http.SameSiteLaxMode,
	}
	return k.store.Save(c.Request(), c.Response(), session)
}

type sessionCookie struct {
	Owner  string          `json:"owner"`
	Claims jsonvalue.Exact `json:"claims,omitzero"`
	// Partial says that the user's claims did not all fit.
	Partial bool      `json:"partial,omitzero"`
	Expires time.Time `json:"expires,omitzero"`
	// Session tells a user's browsers apart, so that each signs out alone.
	Session string `json:"session,omitzero"`
}

// session returns a name that every copy and renewal of the cookie shares. Where the cookie
// has none, the owner serves for an anonymous user, and with the time of expiry for any other.
func (s sessionCookie) session() string {
	switch {
	case s.Session != "":
		return s.Session
	case s.Expires.IsZero():
		return s.Owner
	default:
		return s.Owner + " " + s.Expires.UTC().Format(time.RFC3339Nano)
	}
}

// read returns the session's user, or nil.
func (k *cookies) read(r *http.Request) *request.Caller {
	var s sessionCookie
	found := k.get(r, k.name, &s)
	if !found || s.Owner == "" || !s.Expires.IsZero() && time.Now().After(s.Expires) {
		return nil
	}
	return &request.Caller{
		User:      engine.User{Owner: s.Owner, Claims: s.Claims, PartialClaims: s.Partial},
		Anonymous: strings.HasPrefix(s.Owner, owners.AnonymousPrefix), Expires: s.Expires, Session: s.session(),
	}
}
