package identity

import (
	"context"
	"errors"
	"maps"
	"strings"

	"golang.org/x/oauth2"

	"github.com/errand-chat/errand/internal/shared/jsonvalue"
	"github.com/errand-chat/errand/internal/shared/shorten"
)

// userInfo returns the claims at the provider's UserInfo endpoint. By the standard, even the name and email may be
// only there. Some providers offer the endpoint and refuse every request to it, so a failure is only logged.
func (s *signIn) userInfo(ctx context.Context, token *oauth2.Token, subject string) map[string]any {
	provider := s.found.Load()
	if provider.UserInfoEndpoint() == "" {
		return nil
	}
	var claims jsonvalue.Exact
	info, err := provider.UserInfo(ctx, oauth2.StaticTokenSource(token))
	switch {
	case err != nil:
	case info.Subject != subject:
		err = errors.New("it is about another subject")
	default:
		err = info.Claims(&claims)
	}
	if err != nil {
		// The error quotes the reply, which may be a whole page.
		cause := shorten.Text(strings.ReplaceAll(err.Error(), token.AccessToken, "[token]"), 300)
		s.Log.Warn("the provider's UserInfo could not be read; the user has only the claims of the ID token", "error", cause)
		return nil
	}
	return claims
}

// withUserInfo returns an ID token's claims, and those of UserInfo that say nothing about them.
func withUserInfo(ofToken, ofInfo map[string]any) map[string]any {
	all := maps.Clone(ofToken)
	for name, value := range ofInfo {
		if !answersFor(ofToken, name) && !verifiesAnother(ofToken, ofInfo, name) {
			all[name] = value
		}
	}
	return all
}

// answersFor reports whether the claims have that name, or an object that the name is a path into.
func answersFor(claims map[string]any, name string) bool {
	for known, value := range claims {
		_, isObject := value.(map[string]any)
		if known == name || isObject && strings.HasPrefix(name, known+".") {
			return true
		}
	}
	return false
}

// verifiesAnother reports whether a claim such as email_verified is about another address than the ID token has.
func verifiesAnother(ofToken, ofInfo map[string]any, name string) bool {
	subject, isVerdict := strings.CutSuffix(name, "_verified")
	value, inToken := ofToken[subject].(string)
	return isVerdict && inToken && ofInfo[subject] != value
}
