package lti

import (
	"context"
	"crypto/rsa"
	"encoding/json"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/go-jose/go-jose/v4"
)

const (
	// keySetLife is how long a key that a platform has withdrawn is still believed.
	keySetLife = time.Hour
	// refetchPause keeps tokens with made-up key ids from flooding a platform.
	refetchPause = 10 * time.Second
)

// keySets caches the keys of registered platforms.
type keySets struct {
	byPlatform sync.Map
	// log hears of each failed fetch, and not of each launch that it fails, which anybody can send.
	log func(error)
}

type keySet struct {
	mu             sync.Mutex // is held during a fetch, so that launches share one
	address        string
	keys           []jose.JSONWebKey
	fetched, tried time.Time
	err            error // of the last try
}

// find returns the platform's keys that have an id, or all of them for the id "".
func (c *keySets) find(ctx context.Context, p Platform, id string, now func() time.Time) ([]jose.JSONWebKey, error) {
	entry, _ := c.byPlatform.LoadOrStore(p.ID, new(keySet))
	set := entry.(*keySet)
	set.mu.Lock()
	defer set.mu.Unlock()
	matching := func() []jose.JSONWebKey {
		if set.address != p.KeysURL || now().Sub(set.fetched) > keySetLife {
			return nil
		}
		return slices.DeleteFunc(slices.Clone(set.keys), func(k jose.JSONWebKey) bool { return id != "" && k.KeyID != id })
	}
	if keys := matching(); len(keys) > 0 {
		return keys, nil
	}
	if now().Sub(set.tried) >= refetchPause {
		// A client that hangs up must not spend the try that others are waiting for.
		keys, err := fetchKeys(context.WithoutCancel(ctx), p)
		set.tried, set.err = now(), err
		if err == nil {
			set.address, set.keys, set.fetched = p.KeysURL, keys, now()
		} else {
			c.log(fmt.Errorf("the keys of platform %s cannot be fetched: %w", p.ID, err))
		}
	}
	return matching(), set.err
}

// fetchKeys passes over the keys that cannot verify RS256. Not every platform states alg or use.
func fetchKeys(ctx context.Context, p Platform) ([]jose.JSONWebKey, error) {
	var set struct{ Keys []json.RawMessage }
	if err := fetch(ctx, p.Origins, request{url: p.KeysURL}, &set); err != nil {
		return nil, err
	}
	var keys []jose.JSONWebKey
	for _, text := range set.Keys {
		var key jose.JSONWebKey
		if key.UnmarshalJSON(text) != nil {
			continue
		}
		public, ok := key.Key.(*rsa.PublicKey)
		if ok && public.N.BitLen() >= keyBits &&
			(key.Use == "" || key.Use == "sig") && (key.Algorithm == "" || key.Algorithm == string(jose.RS256)) {
			keys = append(keys, key)
		}
	}
	return keys, nil
}
