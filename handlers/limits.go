package handlers

import (
	"cmp"
	"fmt"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"github.com/labstack/echo/v4"
	"golang.org/x/time/rate"

	"github.com/errand-chat/errand/engine"
)

// Limits bound how much one client can ask of one node. A zero field has its
// default; a negative one is no limit. A rate may be spent in one burst.
type Limits struct {
	OwnerMessages   int // runs begun by one owner per minute; 60
	AddressMessages int // runs begun by anonymous owners at one address per minute; 300
	AddressSessions int // new anonymous owners at one address per minute; 60
	OwnerStreams    int // one owner's open streams; 100
	Streams         int // all open streams; 20,000

	// For these two, anonymous owners at one address count as one.
	OwnerUploadBytes   int // one owner's messages and results per day; 1 GiB
	OwnerTransferBytes int // one owner's large bodies and answers under way; 64 MiB
	TransferBytes      int // all large bodies and answers under way; 256 MiB
}

type limiter struct {
	ownerMessages, addressMessages, addressSessions, uploads *rates

	transfers transfers

	maxOwnerStreams, maxStreams int
	mu                          sync.Mutex
	ownerStreams                map[string]int
	streams                     int
}

func newLimiter(l Limits) *limiter {
	return &limiter{
		ownerMessages:   newRates(cmp.Or(l.OwnerMessages, 60), time.Minute, "messages", "owner_messages"),
		addressMessages: newRates(cmp.Or(l.AddressMessages, 300), time.Minute, "messages from your network", "address_messages"),
		addressSessions: newRates(cmp.Or(l.AddressSessions, 60), time.Minute, "new visitors from your network", "address_sessions"),
		uploads:         newRates(cmp.Or(l.OwnerUploadBytes, 1<<30), day, "bytes sent", "owner_upload_bytes"),
		transfers:       transfers{maxOwn: cmp.Or(l.OwnerTransferBytes, 64<<20), maxAll: cmp.Or(l.TransferBytes, 256<<20), own: map[string]int{}},
		maxOwnerStreams: cmp.Or(l.OwnerStreams, 100),
		maxStreams:      cmp.Or(l.Streams, 20_000),
		ownerStreams:    map[string]int{},
	}
}

// countMessage is for a route to call before it begins a run.
func (s *server) countMessage(c echo.Context) error {
	who := s.caller(c)
	if err := s.limiter.ownerMessages.take(who.Owner, 1); err != nil || !who.anonymous {
		return err
	}
	return s.limiter.addressMessages.take(network(c), 1)
}

// streaming is middleware, after signedIn, that counts a request as an open stream.
func (s *server) streaming(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if s.open.Err() != nil {
			return errClosing
		}
		owner := s.user(c).Owner
		if err := s.limiter.openStream(owner); err != nil {
			return retryLater{err, 5 * time.Second}
		}
		defer s.limiter.closeStream(owner)
		err := next(c)
		if c.Response().Committed {
			return nil // a stream's end is no failure, and its client will reconnect
		}
		return err
	}
}

func (l *limiter) openStream(owner string) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case l.maxOwnerStreams > 0 && l.ownerStreams[owner] >= l.maxOwnerStreams:
		return engine.Errorf(engine.ErrLimited, "you have %d streams open; close some tabs (limits.owner_streams)", l.maxOwnerStreams)
	case l.maxStreams > 0 && l.streams >= l.maxStreams:
		return engine.Errorf(engine.ErrLimited, "the server has %d streams open; try again shortly (limits.streams)", l.maxStreams)
	}
	l.ownerStreams[owner]++
	l.streams++
	return nil
}

func (l *limiter) closeStream(owner string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.streams--
	if l.ownerStreams[owner]--; l.ownerStreams[owner] == 0 {
		delete(l.ownerStreams, owner)
	}
}

func (l *limiter) openStreams() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.streams
}

// maxRateKeys bounds the memory of a rate. The key that is forgotten is the one idle longest.
const maxRateKeys = 20_000

const day = 24 * time.Hour

// rates holds a token bucket for each key. A nil one allows everything.
type rates struct {
	limit         int
	period        time.Duration
	what, setting string
	mu            sync.Mutex
	buckets       *simplelru.LRU[string, *rate.Limiter]
}

func newRates(limit int, period time.Duration, what, setting string) *rates {
	if limit < 0 {
		return nil
	}
	buckets, _ := simplelru.NewLRU[string, *rate.Limiter](maxRateKeys, nil) // fails only for a size below 1
	return &rates{limit: limit, period: period, what: what, setting: setting, buckets: buckets}
}

func (r *rates) take(key string, n int) error {
	if r == nil {
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	bucket, ok := r.buckets.Get(key)
	if !ok {
		bucket = rate.NewLimiter(rate.Limit(float64(r.limit)/r.period.Seconds()), r.limit)
		r.buckets.Add(key, bucket)
	}
	if bucket.AllowN(time.Now(), n) {
		return nil
	}
	period := "minute"
	if r.period == day {
		period = "day"
	}
	return retryLater{
		engine.Errorf(engine.ErrLimited, "too many %s: the limit is %d a %s (limits.%s)", r.what, r.limit, period, r.setting),
		time.Duration((float64(n) - bucket.Tokens()) / float64(bucket.Limit()) * float64(time.Second)),
	}
}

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
