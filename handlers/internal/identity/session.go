package identity

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"

	"github.com/labstack/echo/v4"

	"github.com/errand-chat/errand/handlers/internal/reply"
	"github.com/errand-chat/errand/handlers/internal/request"
	"github.com/errand-chat/errand/internal/shared/owners"
)

// Routes adds the routes of sessions, or says what is wrong with the OpenID Connect options.
func (s *Service) Routes(e *echo.Echo) error {
	e.POST("/api/session", s.newSession)
	e.POST("/api/signout", s.signOut)
	e.GET("/api/me", s.me, s.Require)
	if s.OIDC == nil {
		return nil
	}
	return s.signInRoutes(e)
}

// Visit is for a page to call as it is served. It gives a visitor an anonymous
// session, or renews theirs, where that is how they are known. A frame gets none.
func (s *Service) Visit(c echo.Context) error {
	r := c.Request()
	if !s.Site.Anonymous || s.OIDC != nil || r.Header.Get("Sec-Fetch-Dest") == "iframe" || c.QueryParams().Has("embed") {
		return nil
	}
	// During an outage the cookie is left alone: a new one would cost the visitor their threads.
	known, err := s.cookieCaller(r)
	if err != nil {
		return err
	}
	session := sessionCookie{Owner: owners.AnonymousPrefix + rand.Text()}
	if known != nil {
		session.Owner = known.Owner
	} else if err := s.Limiter.AddressSessions.Spend(request.Network(c), 1); err != nil {
		return err
	}
	return s.cookies.put(c, "", s.cookies.name, session, anonymousCookieLife)
}

func (s *Service) newSession(c echo.Context) error {
	token, err := s.newAnonymousToken(c)
	if err != nil {
		return err
	}
	return reply.JSON(c, map[string]string{"token": token})
}

func (s *Service) newAnonymousToken(c echo.Context) (string, error) {
	if !s.Site.Anonymous {
		return "", s.offerSignIn(c, errNoAnonymous)
	}
	if err := s.Limiter.AddressSessions.Spend(request.Network(c), 1); err != nil {
		return "", err
	}
	return s.tokens.newAnonymous(), nil
}

// BeginSession is middleware that makes an anonymous session, and gives the request its token as the bearer token.
func (s *Service) BeginSession(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		token, err := s.newAnonymousToken(c)
		if err != nil {
			return err
		}
		c.SetRequest(request.WithBearer(c.Request(), token))
		return next(c)
	}
}

// Me is what a user is told about themselves.
type Me struct {
	ID        string    `json:"id"`
	Anonymous bool      `json:"anonymous"`
	Agents    []meAgent `json:"agents"`
}

type meAgent struct {
	Slug        string `json:"slug"`
	Name        string `json:"name"`
	Description string `json:"description,omitzero"`
}

// Describe returns who a caller is, and which agents they may use.
func (s *Service) Describe(who *request.Caller) Me {
	id := sha256.Sum256([]byte(who.Owner))
	me := Me{ID: hex.EncodeToString(id[:12]), Anonymous: who.Anonymous}
	for _, a := range s.Engine.Agents(who.User) {
		me.Agents = append(me.Agents, meAgent{Slug: a.Slug, Name: cmp.Or(a.Name, a.Slug), Description: a.Description})
	}
	return me
}

func (s *Service) me(c echo.Context) error { return reply.JSON(c, s.Describe(request.CallerOf(c))) }
