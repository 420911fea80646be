package engine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/errand-chat/errand/engine/internal/state"
	"github.com/errand-chat/errand/internal/shared/jsonvalue"
)

// Allows reports whether the user has the claims that the agent requires.
func (a *Agent) Allows(u User) bool {
	for name, want := range a.RequireClaims {
		if !hasClaim(u.Claims, name, want) {
			return false
		}
	}
	return true
}

// MetRequirements returns the RequireClaims of each agent that allows the user, internal
// agents included. Do not change them.
func (e *Engine) MetRequirements(u User) (met []map[string]string) {
	for _, a := range e.current().ordered {
		if a.Allows(u) {
			met = append(met, a.RequireClaims)
		}
	}
	return met
}

// ToldClaims returns those of the user's claims that some agent's model is told, by their names in [Agent.UserClaims].
func (e *Engine) ToldClaims(u User) map[string]any {
	told := map[string]any{}
	for _, a := range e.current().ordered {
		for _, name := range a.UserClaims {
			if value := state.FindClaim(u.Claims, name); value != nil {
				told[name] = value
			}
		}
	}
	return told
}

func hasClaim(claims map[string]any, name, want string) bool {
	values := claimValues(state.FindClaim(claims, name))
	if slices.Contains(values, want) {
		return true
	}
	// Only OAuth's scopes are lists in one string. In any other claim a space is part of the value.
	if name != "scope" && name != "scp" {
		return false
	}
	granted := strings.Fields(strings.Join(values, " "))
	wanted := strings.Fields(want)
	for _, scope := range wanted {
		if !slices.Contains(granted, scope) {
			return false
		}
	}
	return len(wanted) > 0
}

// claimValues returns a claim's value, or each item of a list, as text.
func claimValues(claim any) []string {
	switch claim := claim.(type) {
	case nil, map[string]any:
		return nil
	case []string:
		return claim
	case []any:
		var values []string
		for _, item := range claim {
			values = append(values, claimValues(item)...)
		}
		return values
	case float64:
		if jsonvalue.IsLarge(claim) {
			return nil // it may have been rounded from a neighbour's id
		}
		return []string{strconv.FormatFloat(claim, 'f', -1, 64)}
	default:
		return []string{fmt.Sprint(claim)}
	}
}

// firstBarred returns the first of the agents that does not allow the user, or "".
func (c *catalog) firstBarred(u User, slugs []string) string {
	for _, slug := range slugs {
		if a := c.agents[slug]; a != nil && !a.Allows(u) {
			return slug
		}
	}
	return ""
}

// noAccess is why a call is refused once a new config has barred its user.
const noAccess = "the user no longer has access to this agent"

// barsCall reports whether an open call's user lacks the claims that its agent, or one above it, requires today.
func (c *catalog) barsCall(t *state.Thread, o *state.OpenCall) bool {
	switch {
	case o.View != nil:
		return c.firstBarred(User{Claims: o.View.Claims}, []string{t.Agent, o.Call.Lane}) != ""
	case o.Call.IsSide():
		return false // each of its commands is checked against the caller's own claims
	default:
		return c.firstBarred(userOf(t), t.AgentsOf(o.Call.Parent)) != ""
	}
}
