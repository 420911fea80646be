// Package request reads what a request says outside its body: who sent it, from where, and its query.
package request

import (
	"cmp"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/errand-chat/errand/engine"
)

// A Caller is a user, with what their credential says beside.
type Caller struct {
	engine.User
	Anonymous bool
	// Expires is zero for a credential that does not.
	Expires time.Time
	// Session names what signing out ends. It is empty for a credential that this server did not issue.
	Session string
}

// CallerKey is where a route that needs a user has its *Caller.
const CallerKey = "caller"

// CallerOf returns who sent the request, on a route that needs a user.
func CallerOf(c echo.Context) *Caller { return c.Get(CallerKey).(*Caller) }

// User returns the user of [CallerOf].
func User(c echo.Context) engine.User { return CallerOf(c).User }

// Bearer returns the request's bearer token, or "".
func Bearer(r *http.Request) string {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}

// WithBearer returns a copy of a request that has this bearer token. An empty one changes nothing.
func WithBearer(r *http.Request, token string) *http.Request {
	r = r.Clone(r.Context())
	if token != "" {
		r.Header.Set("Authorization", "Bearer "+token)
	}
	return r
}

// Number reads a query parameter with [ParseNumber].
func Number(c echo.Context, name string) (uint64, error) {
	return ParseNumber(name, c.QueryParam(name))
}

// ParseNumber reads an optional whole number that is not negative and fits an int.
func ParseNumber(name, text string) (uint64, error) {
	n, err := strconv.ParseUint(cmp.Or(text, "0"), 10, 31)
	if err != nil {
		return 0, engine.Errorf(engine.ErrInvalid, "%s must be a whole number", name)
	}
	return n, nil
}

// ThreadQuery reads the query of a list of threads.
func ThreadQuery(c echo.Context) (engine.ThreadQuery, error) {
	limit, err := Number(c, "limit")
	return engine.ThreadQuery{
		Agent: c.QueryParam("agent"), Search: c.QueryParam("search"), Cursor: c.QueryParam("cursor"),
		Limit: int(limit), //nolint:gosec // it fits
	}, err
}

// Network names the client's address; for IPv6 its /64, which one client can fill.
func Network(c echo.Context) string {
	address := c.RealIP()
	if ip, err := netip.ParseAddr(address); err == nil && ip.Unmap().Is6() {
		return netip.PrefixFrom(ip, 64).Masked().String()
	}
	return address
}

// AddressFinder reads X-Forwarded-For from the right, for as long as the hops are trusted.
func AddressFinder(proxies []string) (echo.IPExtractor, error) {
	if len(proxies) == 0 {
		return echo.ExtractIPDirect(), nil
	}
	trust := []echo.TrustOption{echo.TrustLoopback(false), echo.TrustLinkLocal(false), echo.TrustPrivateNet(false)}
	for _, proxy := range proxies {
		if ip, err := netip.ParseAddr(proxy); err == nil {
			proxy = netip.PrefixFrom(ip, ip.BitLen()).String()
		}
		_, block, err := net.ParseCIDR(proxy)
		if err != nil {
			return nil, fmt.Errorf("trusted_proxies: %q is not an address or a range such as 10.0.0.0/8", proxy)
		}
		trust = append(trust, echo.TrustIPRange(block))
	}
	return echo.ExtractIPFromXFFHeader(trust...), nil
}
