package engine_test

import (
	"encoding/json"
	"testing"

	"github.com/errand-chat/errand/engine"
)

func TestRequiredClaimsInProvidersShapes(t *testing.T) {
	var user engine.User
	err := json.Unmarshal([]byte(`{
		"realm_access": {"roles": ["staff"]},
		"resource_access": {"shop.example.com": {"roles": ["buyer"]}},
		"https://example.com/roles": ["editor"],
		"https://example.com/app": {"plan": "pro", "seats": 12000000},
		"cognito:groups": ["Finance Admin"],
		"o": {"rol": "admin"},
		"o.rol": "member",
		"scope": "openid chat:read chat:write",
		"scp": ["Files.Read", "Mail.Send"],
		"rounded": 9007199254740993,
		"name": "Eve admin"
	}`), &user.Claims)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		name, value string
		allowed     bool
	}{
		{"realm_access.roles", "staff", true},
		{"realm_access.roles", "buyer", false},
		{"realm_access", "staff", false},
		{"realm_access.roles.staff", "staff", false},
		{"resource_access.shop.example.com.roles", "buyer", true},
		{"https://example.com/roles", "editor", true},
		{"https://example.com/app.plan", "pro", true},
		{"https://example.com/app.seats", "12000000", true},
		{"cognito:groups", "Finance Admin", true},
		{"cognito:groups", "Admin", false},
		{"o.rol", "member", true},
		{"o.rol", "admin", false},
		{"scope", "chat:read", true},
		{"scope", "chat:write openid", true},
		{"scope", "chat:write admin", false},
		{"scope", "chat", false},
		{"scope", "", false},
		{"scp", "Mail.Send Files.Read", true},
		{"name", "admin", false},
		{"rounded", "9007199254740992", false},
		{"missing", "", false},
	} {
		agent := engine.Agent{RequireClaims: map[string]string{c.name: c.value}}
		if got := agent.Allows(user); got != c.allowed {
			t.Errorf("%s: %q allows the user: %v", c.name, c.value, got)
		}
	}
}
