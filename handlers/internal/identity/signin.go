package identity

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/labstack/echo/v4"
	"golang.org/x/oauth2"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/shared/jsonvalue"
	"github.com/errand-chat/errand/internal/shared/owners"
	"github.com/errand-chat/errand/views"
)

// OIDC is the public package's type of that name.
type OIDC struct {
	Issuer, ClientID, ClientSecret string
	Scopes                         []string
}

const (
	// signedInLife is how long a sign-in lasts, and so how long the provider's word goes unchecked.
	signedInLife = 12 * time.Hour
	attemptLife  = 15 * time.Minute
)

// signIn serves the routes of a sign-in with OpenID Connect.
type signIn struct {
	*Service
	scopes []string
	client *http.Client
	// found is set by the first sign-in, so that a provider's outage does not stop the server from starting.
	found atomic.Pointer[oidc.Provider]
}

func (s *Service) signInRoutes(e *echo.Echo) error {
	if err := checkProviderURL(s.OIDC.Issuer); err != nil {
		return fmt.Errorf("oidc.issuer: %w", err)
	}
	if s.OIDC.ClientID == "" {
		return errors.New("oidc.client_id is missing")
	}
	scopes := s.OIDC.Scopes
	if scopes == nil {
		scopes = []string{"profile", "email"}
	}
	if !slices.Contains(scopes, oidc.ScopeOpenID) {
		scopes = append([]string{oidc.ScopeOpenID}, scopes...)
	}
	flow := &signIn{Service: s, scopes: scopes, client: &http.Client{Timeout: providerTimeout}}
	e.GET("/auth/signin", flow.begin, flow.explainFailure)
	e.GET("/auth/callback", flow.finish, flow.explainFailure)
	return nil
}

// attempt is a sign-in under way. Each has its own cookie, so several tabs can sign in at once.
type attempt struct {
	Nonce, Verifier, Return string
}

func (s *signIn) oauth(c echo.Context) (context.Context, *oauth2.Config, error) {
	ctx := oidc.ClientContext(c.Request().Context(), s.client)
	if s.found.Load() == nil {
		found, err := oidc.NewProvider(ctx, s.OIDC.Issuer)
		if err != nil {
			s.Log.Error("OpenID Connect discovery failed", "error", err)
			return nil, nil, signInFailure{reason: views.SignInUnavailable}
		}
		s.found.Store(found)
	}
	origin := cmp.Or(s.Site.Origin, "http://"+c.Request().Host)
	return ctx, &oauth2.Config{
		ClientID: s.OIDC.ClientID, ClientSecret: s.OIDC.ClientSecret, Scopes: s.scopes,
		Endpoint: s.found.Load().Endpoint(), RedirectURL: origin + s.Site.Base(c) + "auth/callback",
	}, nil
}

func (s *signIn) begin(c echo.Context) error {
	state, a := rand.Text(), attempt{Nonce: rand.Text(), Verifier: oauth2.GenerateVerifier(), Return: s.Site.Base(c)}
	// Only a chat page of ours, or the sign-in would be an open redirect.
	if to, err := url.Parse(c.QueryParam("return")); err == nil && strings.HasPrefix(to.Path, a.Return+"chat/") && len(to.Path) < 1024 && !strings.Contains(to.Path, "..") {
		a.Return = to.EscapedPath()
	}
	c.Set(returnKey, a.Return)
	_, config, err := s.oauth(c)
	if err != nil {
		return err
	}
	if err := s.cookies.put(c, authFolder, s.cookies.attemptName(state), a, attemptLife); err != nil {
		return err
	}
	options := []oauth2.AuthCodeOption{oidc.Nonce(a.Nonce), oauth2.S256ChallengeOption(a.Verifier)}
	signedOut := s.cookies.get(c.Request(), s.cookies.signedOutName(), new(bool))
	if signedOut {
		options = append(options, oauth2.SetAuthURLParam("prompt", "login"))
	}
	return c.Redirect(http.StatusFound, config.AuthCodeURL(state, options...))
}

func (s *signIn) finish(c echo.Context) error {
	jar, name := s.cookies, s.cookies.attemptName(c.QueryParam("state"))
	var a attempt
	found := jar.get(c.Request(), name, &a)
	if !found {
		return signInFailure{reason: views.SignInExpired}
	}
	c.Set(returnKey, a.Return)
	if err := jar.remove(c, authFolder, name); err != nil {
		return err
	}
	if refusal := c.QueryParam("error"); refusal != "" {
		return providerRefusal(refusal, c.QueryParam("error_description"))
	}
	user, ofToken, err := s.redeem(c, a)
	if err != nil {
		return err
	}
	sessionName, err := s.continueSession(c.Request(), user.Owner)
	if err != nil {
		return err
	}
	if err := jar.remove(c, authFolder, jar.signedOutName()); err != nil {
		return err
	}
	session := sessionCookie{Owner: user.Owner, Expires: time.Now().Add(signedInLife), Session: sessionName}
	if err := s.keepSession(c, session, user, ofToken); err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, a.Return)
}

// continueSession names the session of a sign-in. The cookie that it replaces must not outlive the
// next sign-out, so the same user's session goes on under its name, and another user's ends here.
func (s *signIn) continueSession(r *http.Request, owner string) (string, error) {
	last, err := s.cookieCaller(r)
	switch {
	case err != nil:
		return "", err
	case last == nil:
		return rand.Text(), nil
	case last.Owner == owner:
		return last.Session, nil
	default:
		return rand.Text(), s.revokeCookie(r.Context(), last)
	}
}

// redeem trades the provider's code for the user whom it vouches for. ofToken are those of their claims that the ID token has.
func (s *signIn) redeem(c echo.Context, a attempt) (user engine.User, ofToken map[string]any, err error) {
	ctx, config, err := s.oauth(c)
	if err != nil {
		return user, nil, err
	}
	refuse := func(err error) error {
		s.Log.Warn("a sign-in failed", "error", err)
		return signInFailure{reason: views.SignInUnverified}
	}
	token, err := config.Exchange(ctx, c.QueryParam("code"), oauth2.VerifierOption(a.Verifier))
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		return engine.User{}, nil, refuse(fmt.Errorf("the token endpoint answered %s %s", refusal.Response.Status, refusal.ErrorCode))
	} else if err != nil {
		return engine.User{}, nil, refuse(err)
	}
	raw, _ := token.Extra("id_token").(string)
	id, err := s.found.Load().Verifier(&oidc.Config{ClientID: config.ClientID}).Verify(ctx, raw)
	if err != nil {
		return engine.User{}, nil, refuse(err)
	}
	user.Owner = owners.OfProvider(id.Issuer, id.Subject)
	if id.Nonce != a.Nonce || id.Subject == "" || len(user.Owner) > engine.MaxOwnerBytes {
		return engine.User{}, nil, refuse(errors.New("the ID token has the wrong nonce, or no usable subject"))
	}
	if err := id.Claims((*jsonvalue.Exact)(&ofToken)); err != nil {
		return engine.User{}, nil, refuse(err)
	}
	info := s.userInfo(ctx, token, id.Subject)
	for _, name := range []string{"aud", "exp", "iat", "nbf", "nonce", "at_hash", "c_hash", "jti"} {
		delete(ofToken, name)
		delete(info, name)
	}
	user.Claims = withUserInfo(ofToken, info)
	return user, ofToken, nil
}

// keepSession sets the cookie with as many of the claims as fit, which a long list of groups does not.
func (s *signIn) keepSession(c echo.Context, session sessionCookie, user engine.User, ofToken map[string]any) (err error) {
	told := s.essentialAndToldClaims(user)
	// What UserInfo adds must not push the ID token's own claims out.
	toldAndToken := maps.Clone(told)
	maps.Copy(toldAndToken, ofToken)
	for i, claims := range []map[string]any{user.Claims, toldAndToken, told, s.essentialClaims(user)} {
		session.Claims, session.Partial = claims, i > 0
		err = s.cookies.put(c, "", s.cookies.name, session, signedInLife)
		if err == nil {
			break
		}
	}
	return err
}

// essentialAndToldClaims adds the short ones of the claims that models are told.
func (s *signIn) essentialAndToldClaims(user engine.User) map[string]any {
	const shortBytes = 300
	kept := s.essentialClaims(user)
	for name, value := range s.Engine.ToldClaims(user) {
		if len(fmt.Sprint(value)) <= shortBytes {
			kept[name] = value
		}
	}
	return kept
}

// essentialClaims keeps who the user is, and what lets them use their agents, delegates and modules.
func (s *signIn) essentialClaims(user engine.User) map[string]any {
	met := s.Engine.MetRequirements(user)
	for _, required := range s.ModuleClaims {
		gate := engine.Agent{RequireClaims: required}
		if gate.Allows(user) {
			met = append(met, required)
		}
	}
	kept := map[string]any{}
	for _, required := range met {
		// A path is kept as one name, which matches just as well.
		for name, value := range required {
			values, _ := kept[name].([]string)
			if !slices.Contains(values, value) {
				kept[name] = append(values, value)
			}
		}
	}
	for _, name := range []string{"iss", "sub", "name", "email"} {
		if value, ok := user.Claims[name]; ok {
			kept[name] = value
		}
	}
	return kept
}
