package handlers

import (
	"fmt"
	"net"
	"net/netip"

	"github.com/labstack/echo/v4"
)

// network names the client's address; for IPv6 its /64, which one client can fill.
func network(c echo.Context) string {
	address := c.RealIP()
	if ip, err := netip.ParseAddr(address); err == nil && ip.Unmap().Is6() {
		return netip.PrefixFrom(ip, 64).Masked().String()
	}
	return address
}

// addressFinder reads X-Forwarded-For from the right, for as long as the hops are trusted.
func addressFinder(proxies []string) (echo.IPExtractor, error) {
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
