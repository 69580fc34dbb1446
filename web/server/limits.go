package server

import (
	"cmp"
	"context"
	"net/http"
	"net/netip"
	"strings"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"
)

const (
	// DefaultRate lets each of 300 people behind one address store five links at
	// once, or one of the largest.
	DefaultRate = 1500
	// BytesPerUnit makes what is large count as several units of an allowance.
	BytesPerUnit = 64 << 10
	// refillTime is how long a spent allowance takes to come back whole.
	refillTime = 10 * time.Minute
	// maxClients bounds the table of allowances to a few megabytes.
	maxClients = 1 << 14
	// patience is how long a request waits for a slot.
	patience = 10 * time.Second
)

// Peer returns the address at the other end of the connection.
func Peer(r *http.Request) string { return r.RemoteAddr }

// FromHeader returns the client's address as a proxy reports it in the named
// header. Only the last entry is the proxy's own; the client wrote the others.
func FromHeader(name string) func(*http.Request) string {
	return func(r *http.Request) string {
		list := strings.Join(r.Header.Values(name), ",")
		return cmp.Or(strings.TrimSpace(list[strings.LastIndexByte(list, ',')+1:]), Peer(r))
	}
}

// network drops the port, and the half of an IPv6 address that its owner may
// choose. All that is not an address counts as one client.
func network(client string) netip.Prefix {
	address, err := netip.ParseAddr(client)
	if err != nil {
		withPort, _ := netip.ParseAddrPort(client)
		address = withPort.Addr()
	}
	address = address.Unmap()
	prefix, _ := address.Prefix(min(64, address.BitLen()))
	return prefix
}

type clientKey struct{}

// ClientOf names the network on whose behalf [Store.Put] is called.
func ClientOf(ctx context.Context) string {
	client, _ := ctx.Value(clientKey{}).(string)
	return network(client).String()
}

// quotaSpent answers [ErrQuota], which lasts until midnight UTC.
func quotaSpent() *Refusal {
	const day = 24 * time.Hour
	refused := Refuse(http.StatusTooManyRequests,
		"Your network has made all its short links for today. Use the long link, or try again tomorrow.")
	refused.wait = time.Until(time.Now().Truncate(day).Add(day))
	return refused
}

// allowances holds a token bucket for each recent client.
type allowances struct {
	burst   int
	buckets *lru.Cache[netip.Prefix, *rate.Limiter]
}

func newAllowances(burst int) *allowances {
	buckets, _ := lru.New[netip.Prefix, *rate.Limiter](maxClients) // The size is positive.
	return &allowances{cmp.Or(burst, DefaultRate), buckets}
}

func (a *allowances) spend(client string, units int) error {
	key := network(client)
	bucket, known := a.buckets.Get(key)
	if !known {
		bucket = rate.NewLimiter(rate.Limit(float64(a.burst)/refillTime.Seconds()), a.burst)
		if earlier, raced, _ := a.buckets.PeekOrAdd(key, bucket); raced {
			bucket = earlier
		}
	}
	if !bucket.AllowN(time.Now(), min(units, a.burst)) {
		return Refuse(http.StatusTooManyRequests, "Too many requests have come from your network. Try again in a minute.")
	}
	return nil
}

// slots bounds how many requests do something at once.
type slots chan struct{}

func (s slots) take(ctx context.Context) error {
	select {
	case s <- struct{}{}:
		return nil
	default:
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	select {
	case s <- struct{}{}:
		return nil
	case <-ctx.Done():
		return Refuse(http.StatusServiceUnavailable, "The server is busy. Try again in a minute.")
	}
}

func (s slots) release() { <-s }
